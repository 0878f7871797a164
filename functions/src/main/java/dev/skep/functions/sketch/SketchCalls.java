package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.BINARY;
import static dev.skep.data.type.PrimitiveType.DOUBLE;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.data.type.ArrayType;
import dev.skep.data.type.DataType;
import dev.skep.data.vector.Binary;
import dev.skep.expression.function.Binding;
import dev.skep.expression.function.CallSite;
import dev.skep.expression.function.RowKernel;
import dev.skep.functions.Signature;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the functions that work on the sketches of one row. */
final class SketchCalls {
    static final DataType DOUBLES = new ArrayType(DOUBLE);

    /** The width of an estimate's bounds, in standard deviations. */
    static final int DEFAULT_KAPPA = 2;

    /** Gives a function's boxed result. */
    interface Body {
        @Nullable
        Object apply(SketchArguments arguments);
    }

    private SketchCalls() {}

    /** A function of one sketch and some optional arguments. */
    static Binding ofOne(CallSite call, DataType result, Body body, DataType... options) {
        return bind(call, signature(call, 1, options), result, body);
    }

    static Signature signature(CallSite call, int sketches, DataType... options) {
        return Signature.optional(
                call,
                sketches,
                Stream.concat(Collections.nCopies(sketches, BINARY).stream(), Stream.of(options))
                        .toArray(DataType[]::new));
    }

    static Binding bind(CallSite call, Signature signature, DataType result, Body body) {
        String name = call.function().name();
        return signature.returns(
                result,
                () -> RowKernel.of((in, row, out) ->
                        out.set(row, guarded(name, () -> body.apply(SketchArguments.at(in, row))))));
    }

    /** The union of two sketches, in which NULL counts as an empty one. */
    static Binding union(CallSite call, SketchBuilder.Factory factory, DataType... options) {
        return bind(call, signature(call, 2, options).seeingNulls(), BINARY, arguments -> merged(factory, arguments));
    }

    static Binary merged(SketchBuilder.Factory factory, SketchArguments arguments) {
        SketchBuilder both = factory.start(arguments.from(2));
        IntStream.range(0, 2).filter(arguments::has).forEach(i -> both.merge(arguments.sketch(i)));
        return new Binary(both.toBytes());
    }

    static List<Double> boxed(double[] values) {
        return Arrays.stream(values).boxed().toList();
    }

    static @Nullable Object guarded(String function, Supplier<@Nullable Object> work) {
        try {
            return work.get();
        } catch (RuntimeException | AssertionError e) {
            throw failure(function, e);
        }
    }

    /** The library fails in many ways on bytes that are no sketch of the expected kind, and on options out of range. */
    static SkepException failure(String function, Throwable cause) {
        return new SkepException(
                        ErrorCode.INVALID_VALUE, function + " cannot use its arguments: " + cause.getMessage(), cause)
                .withHint(
                        "A sketch must come from a function of the same family. DESCRIBE FUNCTION shows the other arguments.");
    }
}
