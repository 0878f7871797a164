package dev.skep.functions.statistics;

import dev.skep.data.type.DataType;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Vector;
import dev.skep.expression.function.Accumulator;
import dev.skep.expression.function.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An accumulator with a summary for each group that has seen a row. The state of any other group is NULL. */
public final class Summaries<S extends Summary> implements Accumulator {
    private final List<@Nullable S> summaries = new ArrayList<>();
    private final DataType stateType;
    private final DataType resultType;
    private final Supplier<S> creator;
    private final Function<S, @Nullable Object> result;
    private long bytes;

    private Summaries(
            DataType stateType, DataType resultType, Supplier<S> creator, Function<S, @Nullable Object> result) {
        this.stateType = stateType;
        this.resultType = resultType;
        this.creator = creator;
        this.result = result;
    }

    /** A group without rows gets the result of a new summary. */
    public static <S extends Summary> Binding bind(
            List<DataType> parameters,
            DataType stateType,
            DataType resultType,
            Supplier<S> creator,
            Function<S, @Nullable Object> result) {
        return new Binding.Aggregate(
                parameters, resultType, stateType, () -> new Summaries<>(stateType, resultType, creator, result));
    }

    @Override
    public void ensureGroups(int count) {
        while (summaries.size() < count) {
            summaries.add(null);
        }
    }

    /** A group's summary, which is left out of the count of bytes until the caller has changed it. */
    private S take(int group) {
        S summary = summaries.get(group);
        if (summary == null) {
            summary = creator.get();
            summaries.set(group, summary);
        } else {
            bytes -= summary.retainedBytes();
        }
        return summary;
    }

    @Override
    public void add(Vector[] arguments, Selection rows, int[] groups) {
        Selection present = rows;
        FlatVector[] values = new FlatVector[arguments.length];
        for (int i = 0; i < values.length; i++) {
            present = arguments[i].withoutNulls(present);
            values[i] = arguments[i].flatten(present);
        }
        for (int i = 0; i < present.count(); i++) {
            S summary = take(groups[present.rows()[i]]);
            summary.add(values, present.rows()[i]);
            bytes += summary.retainedBytes();
        }
    }

    @Override
    public void merge(FlatVector states, Selection rows, int[] groups) {
        Selection present = states.withoutNulls(rows);
        for (int i = 0; i < present.count(); i++) {
            S summary = take(groups[present.rows()[i]]);
            summary.merge(states, present.rows()[i]);
            bytes += summary.retainedBytes();
        }
    }

    @Override
    public FlatVector states(int from, int count) {
        FlatVector states = FlatVector.create(stateType, count);
        for (int row = 0; row < count; row++) {
            S summary = summaries.get(from + row);
            if (summary == null) {
                states.setNull(row);
            } else {
                summary.writeState(states, row);
            }
        }
        return states;
    }

    @Override
    public FlatVector results(int from, int count) {
        FlatVector results = FlatVector.create(resultType, count);
        for (int row = 0; row < count; row++) {
            S summary = summaries.get(from + row);
            results.set(row, result.apply(summary == null ? creator.get() : summary));
        }
        return results;
    }

    @Override
    public long retainedBytes() {
        return bytes + (long) Long.BYTES * summaries.size();
    }
}
