package dev.skep.functions.sketch;

import static java.util.Objects.requireNonNull;

import dev.skep.data.type.CharType;
import dev.skep.data.vector.Binary;
import dev.skep.data.vector.FlatVector;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The boxed values of some arguments of one call. An optional one that is absent or NULL has its default. */
record SketchArguments(List<@Nullable Object> values) {
    /** DataSketches' own default, which Hive uses too. */
    private static final long DEFAULT_SEED = 9001;

    static SketchArguments at(FlatVector[] vectors, int row) {
        List<@Nullable Object> values = new ArrayList<>(vectors.length);
        for (FlatVector vector : vectors) {
            Object value = vector.get(row);
            // Hive hashes a CHAR with its padding.
            values.add(
                    value instanceof String text && vector.type() instanceof CharType(int length)
                            ? text + " ".repeat(length - text.codePointCount(0, text.length()))
                            : value);
        }
        return new SketchArguments(values);
    }

    boolean has(int index) {
        return index < values.size() && values.get(index) != null;
    }

    Object get(int index) {
        return requireNonNull(values.get(index));
    }

    SketchArguments from(int first) {
        return new SketchArguments(values.subList(first, values.size()));
    }

    MemorySegment sketch(int index) {
        return MemorySegment.ofArray(((Binary) get(index)).bytes());
    }

    double number(int index) {
        return ((Number) get(index)).doubleValue();
    }

    int integer(int index, int fallback) {
        return has(index) ? (int) number(index) : fallback;
    }

    String text(int index, String fallback) {
        return has(index) ? (String) get(index) : fallback;
    }

    /** The share of values that a sketch looks at. */
    float probability(int index) {
        return has(index) ? (float) number(index) : 1;
    }

    long seed(int index) {
        return has(index) ? (Long) get(index) : DEFAULT_SEED;
    }

    /** Gives the first value, which is to be counted, to the consumer for its class. */
    void withKey(LongConsumer integers, DoubleConsumer fractions, Consumer<String> strings, Consumer<byte[]> bytes) {
        switch (get(0)) {
            case Long number -> integers.accept(number);
            case Double number -> fractions.accept(number);
            case String text -> strings.accept(text);
            case Object binary -> bytes.accept(((Binary) binary).bytes());
        }
    }
}
