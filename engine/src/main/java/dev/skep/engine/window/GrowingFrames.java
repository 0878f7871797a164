package dev.skep.engine.window;

import dev.skep.data.vector.BytesVector;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.Selection;
import dev.skep.engine.hash.KeyTable;
import dev.skep.engine.task.Reservation;
import dev.skep.engine.task.Task;
import dev.skep.expression.function.Accumulator;
import dev.skep.expression.function.Binding;
import dev.skep.plan.logical.WindowCall;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over frames that start where the one before did and end no earlier: each row is added once, and
 * each result taken by itself. Any other frame starts afresh, which is slow but works for DISTINCT too.
 */
final class GrowingFrames {
    /** A new accumulator after this many groups keeps it small. */
    private static final int MAX_GROUPS = 1024;

    /** Memory is counted once for this many answers. */
    private static final int ANSWERS_PER_COUNT = 64;

    /** Where the arguments are. */
    interface Source {
        /** Hands over the rows from {@code from} to {@code to} of a frame, without those that DISTINCT leaves out. */
        void read(int frameStart, int from, int to, BiConsumer<FlatVector[], Selection> consumer);
    }

    private final Binding.Aggregate binding;
    private final Source source;
    private final Task task;
    private final Reservation memory;
    private final BiConsumer<FlatVector[], Selection> adder = this::add;
    private Accumulator accumulator;
    private int group = -1;
    private int start = -1;
    private int end = -1;
    private @Nullable FlatVector answer;

    GrowingFrames(Binding.Aggregate binding, Source source, Task task, Reservation memory) {
        this.binding = binding;
        this.source = source;
        this.task = task;
        this.memory = memory;
        accumulator = binding.accumulator().get();
    }

    static boolean suits(WindowCall call) {
        return call.distinct() || call.frame().start() == null;
    }

    static Source held(FlatVector[] arguments, int rowCount, boolean distinct) {
        if (!distinct) {
            return (_, from, to, consumer) -> consumer.accept(arguments, Selection.range(from, to));
        }
        int[] earlierEquals = earlierEquals(arguments, rowCount);
        return (frameStart, from, to, consumer) -> {
            int[] rows = new int[to - from];
            int count = 0;
            for (int row = from; row < to; row++) {
                rows[count] = row;
                count += earlierEquals[row] < frameStart ? 1 : 0;
            }
            consumer.accept(arguments, new Selection(rows, count));
        };
    }

    /** For each row, the last one before it that has the same arguments, or -1. */
    private static int[] earlierEquals(FlatVector[] arguments, int count) {
        KeyTable values =
                KeyTable.create(Arrays.stream(arguments).map(FlatVector::type).toList());
        int[] earlier = new int[count];
        values.add(arguments, Selection.all(count), earlier);
        int[] last = new int[values.size()];
        for (int row = 0; row < count; row++) {
            int value = earlier[row];
            earlier[row] = last[value] - 1;
            last[value] = row + 1;
        }
        return earlier;
    }

    /** The results for these frames, which go on from those of the last call. */
    FlatVector evaluate(int[] starts, int[] ends, int count) {
        FlatVector answers = FlatVector.create(binding.resultType(), 0);
        int[] answerOfRow = new int[count];
        int answerCount = 0;
        for (int row = 0; row < count; row++) {
            FlatVector current = answer;
            boolean isNew = starts[row] != start || ends[row] != end;
            if (isNew || current == null) {
                current = moveTo(starts[row], ends[row]);
            }
            // A running maximum may be the same long string in every row.
            if (row == 0
                    || (isNew
                            && !(current instanceof BytesVector
                                    && current.compare(0, answers, answerCount - 1) == 0))) {
                answers.ensureCapacity(answerCount + 1);
                answers.copy(answerCount, current, 0);
                if (answerCount++ % ANSWERS_PER_COUNT == 0) {
                    task.execution().checkCancelled();
                    memory.resize(accumulator.retainedBytes() + answers.retainedBytes());
                }
            }
            answerOfRow[row] = answerCount - 1;
        }
        return answers.gather(answerOfRow, Selection.all(count));
    }

    private FlatVector moveTo(int newStart, int newEnd) {
        if (newStart != start || newEnd < end) {
            startGroup();
            end = newStart;
        }
        source.read(newStart, end, newEnd, adder);
        start = newStart;
        end = newEnd;
        answer = accumulator.results(group, 1);
        return answer;
    }

    private void startGroup() {
        if (++group == MAX_GROUPS) {
            accumulator = binding.accumulator().get();
            group = 0;
        }
        accumulator.ensureGroups(group + 1);
    }

    private void add(FlatVector[] arguments, Selection rows) {
        if (rows.isEmpty()) {
            return;
        }
        // An accumulator may take time for each row number up to the last, so a few late rows are numbered from 0.
        Selection renumbered = Selection.all(rows.count());
        FlatVector[] values = new FlatVector[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = rows.isDense() ? arguments[i] : arguments[i].gather(rows.rows(), renumbered);
        }
        accumulator.addToOne(values, renumbered, group);
        if (rows.count() >= ANSWERS_PER_COUNT) {
            memory.resize(accumulator.retainedBytes());
        }
    }
}
