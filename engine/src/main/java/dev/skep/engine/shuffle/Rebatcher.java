package dev.skep.engine.shuffle;

import dev.skep.data.vector.Batch;
import dev.skep.data.vector.BatchConsumer;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.RowBytes;
import dev.skep.data.vector.Selection;
import dev.skep.engine.task.RowStore;
import dev.skep.engine.task.Task;
import dev.skep.expression.Column;
import java.util.List;

/** Makes batches of slices of any length: it cuts up long ones, and puts short ones together. */
public final class Rebatcher {
    private final RowStore collected;
    private final Task task;
    private final BatchConsumer consumer;

    public Rebatcher(List<Column> layout, Task task, BatchConsumer consumer) {
        collected = new RowStore(layout);
        this.task = task;
        this.consumer = consumer;
    }

    /** Takes the rows {@code from} up to {@code to}. Returns false if no more are wanted. */
    public boolean take(FlatVector[] columns, int from, int to) {
        boolean isFull = collected.size() + to - from > task.batchRows() || collected.usedBytes() > RowBytes.MAX_BATCH;
        if (isFull && !flush()) {
            return false;
        }
        if (to - from < task.batchRows() / 2) {
            collected.addRange(columns, from, to);
            return true;
        }
        return flush()
                && task.emit(
                        to - from,
                        (start, count) -> RowStore.batch(
                                columns,
                                Selection.range(from + start, from + start + count)
                                        .rows(),
                                count),
                        consumer);
    }

    /** Passes on what is held back. Returns false if no more is wanted. */
    public boolean flush() {
        boolean wantsMore = task.emit(
                collected.size(), (_, count) -> Batch.of(collected.columns(), Selection.all(count)), consumer);
        collected.clear();
        return wantsMore;
    }
}
