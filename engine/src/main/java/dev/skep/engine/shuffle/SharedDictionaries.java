package dev.skep.engine.shuffle;

import dev.skep.data.type.DataType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.data.vector.Batch;
import dev.skep.data.vector.Dictionary;
import dev.skep.data.vector.DictionaryVector;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.LongVector;
import dev.skep.data.vector.RowBytes;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Vector;
import dev.skep.engine.hash.KeyTable;
import dev.skep.engine.hash.Numbering;
import dev.skep.engine.hash.ValueIds;
import dev.skep.expression.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lets the text columns of a shuffle stay dictionaries while they have few values. Writers store each value's number, which is
 * the same for all of them, and readers get one dictionary for the column. Safe for many threads.
 */
final class SharedDictionaries {
    private static final int MAX_VALUES = 1 << 12;
    private static final int MAX_BYTES = 128 << 10;

    /** The values of one column. */
    private static final class Entries implements Numbering {
        private final KeyTable table;
        private @Nullable Dictionary snapshot;
        private volatile boolean isFull;

        Entries(DataType type) {
            table = KeyTable.create(List.of(type));
        }

        @Override
        public synchronized void add(FlatVector[] keys, Selection rows, int[] ids) {
            table.add(keys, rows, ids);
            // Pages of numbers are bounded by rows, so the values must be narrow.
            isFull |= table.size() > MAX_VALUES
                    || table.keys()[0].retainedBytes() > MAX_BYTES
                    || RowBytes.widest(keys[0], rows) > RowBytes.NARROW;
        }

        /** The values so far, which later ones leave untouched. */
        synchronized Dictionary dictionary() {
            if (snapshot == null || snapshot.size() < table.size()) {
                Selection all = Selection.all(table.size());
                snapshot = new Dictionary(table.keys()[0].gather(all.rows(), all), table.size());
            }
            return snapshot;
        }
    }

    private final List<Column> columns;
    private final Map<Integer, Entries> entries = new ConcurrentHashMap<>();

    SharedDictionaries(List<Column> columns) {
        this.columns = columns;
    }

    private Entries entriesOf(int column) {
        return entries.computeIfAbsent(
                column, _ -> new Entries(columns.get(column).type()));
    }

    /** Which of these stored columns hold numbers in the place of text. */
    BitSet numbered(FlatVector[] stored) {
        BitSet numbered = new BitSet();
        for (int column = 0; column < stored.length; column++) {
            numbered.set(
                    column,
                    stored[column] instanceof LongVector
                            && columns.get(column).type().isText());
        }
        return numbered;
    }

    /** The columns as they are stored. */
    List<Column> layout(BitSet numbered) {
        List<Column> layout = new ArrayList<>(columns);
        numbered.stream()
                .forEach(i -> layout.set(
                        i, new Column(columns.get(i).id(), columns.get(i).name(), PrimitiveType.INT)));
        return layout;
    }

    /** The rows with text in the place of numbers. It takes the stored batch's place. */
    Batch decode(Batch stored, BitSet numbered) {
        return numbered.isEmpty()
                ? stored
                : new Batch(columns.size(), stored.rows(), (column, rows) -> {
                    stored.keep(rows);
                    Vector values = stored.column(column);
                    return numbered.get(column)
                            ? new DictionaryVector(
                                    entriesOf(column).dictionary(), narrow(((LongVector) values).values(), rows.end()))
                            : values;
                });
    }

    private static int[] narrow(long[] numbers, int count) {
        int[] ids = new int[count];
        for (int row = 0; row < count; row++) {
            ids[row] = (int) numbers[row];
        }
        return ids;
    }

    /** One writer's side. It numbers a column until that comes flat, or has too many values. */
    final class Numberer {
        private final BitSet numbered = new BitSet();
        private final Map<Integer, ValueIds> valueIds = new HashMap<>();
        private int[] ids = {};

        Numberer(boolean numbersText) {
            for (int column = 0; column < columns.size(); column++) {
                numbered.set(column, numbersText && columns.get(column).type().isText());
            }
        }

        /** Which columns of the last batch were numbered. */
        BitSet numbered() {
            return numbered;
        }

        Vector[] encode(Batch batch) {
            Vector[] values = batch.columns();
            for (int column = numbered.nextSetBit(0); column >= 0; column = numbered.nextSetBit(column + 1)) {
                if (values[column] instanceof FlatVector || entriesOf(column).isFull) {
                    numbered.clear(column);
                } else {
                    values[column] = number(column, values[column], batch.rows());
                }
            }
            return values;
        }

        private LongVector number(int column, Vector values, Selection rows) {
            if (ids.length < rows.end()) {
                ids = new int[rows.end()];
            }
            valueIds.computeIfAbsent(column, _ -> new ValueIds(entriesOf(column)))
                    .number(values, rows, ids);
            long[] numbers = new long[rows.end()];
            for (int row = 0; row < numbers.length; row++) {
                numbers[row] = ids[row];
            }
            return new LongVector(PrimitiveType.INT, numbers);
        }
    }
}
