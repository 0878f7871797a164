package dev.skep.storage.rewrite;

import dev.skep.data.type.Field;
import dev.skep.data.vector.Batch;
import dev.skep.data.vector.Vector;
import dev.skep.storage.Container;
import dev.skep.storage.FileFormats;
import dev.skep.storage.FileLayout;
import dev.skep.storage.Losses;
import dev.skep.storage.columnar.FieldNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Checks an ORC, Parquet or Avro file against its own schema. A column with the table's name and type needs no reading. Any
 * other is read both ways, so the check holds however the reader matches and converts columns.
 */
final class StoredTypes {
    private final FileRows rows;
    private final FileLayout layout;
    private final FileLayout own;
    private final Losses losses;

    StoredTypes(FileRows rows, FileLayout layout, Losses losses) {
        this.rows = rows;
        this.layout = layout;
        this.losses = losses;
        own = new FileLayout(
                Container.ofInputFormat(layout.format().inputFormat()).format(),
                FileFormats.of(layout.format()).columnsOf(rows.file(), rows.context()));
    }

    void check() {
        int[] places = FieldNames.match(own.columns().stream().map(Field::name).toList(), layout.columns(), false);
        List<Integer> doubtful =
                new ArrayList<>(IntStream.range(0, own.columns().size()).boxed().toList());
        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0
                    && own.columns()
                            .get(places[i])
                            .type()
                            .equals(layout.columns().get(i).type())) {
                doubtful.remove(Integer.valueOf(places[i]));
            }
        }
        doubtful.forEach(this::compare);
    }

    private void compare(int column) {
        Field stored = own.columns().get(column);
        List<Integer> places = NestedValues.counterparts(stored, own.columns(), layout.columns());
        String description = "the column " + stored.name() + " is not declared";
        if (places.isEmpty() && hasValues(column)) {
            losses.report(Losses.NO_ROW, null, () -> description);
        }
        for (int place : places) {
            String loss = firstLoss(column, place);
            if (loss.isEmpty()) {
                return;
            }
            if (NestedValues.placeOf(stored, layout.columns()) >= 0) {
                String name = layout.columns().get(place).name();
                losses.report(Losses.NO_ROW, name, () -> "column " + name + ": " + loss);
            } else if (place == places.getLast()) {
                losses.report(
                        Losses.NO_ROW, null, () -> description + ", or has values that do not fit the declared type");
            }
        }
    }

    private boolean hasValues(int column) {
        boolean[] found = {false};
        rows.scan(own, List.of(column), batch -> {
            found[0] = !batch.column(0).withoutNulls(batch.rows()).isEmpty();
            return !found[0];
        });
        return found[0];
    }

    /** Empty if the table's column at this place has all the values of the file's column. */
    private String firstLoss(int column, int place) {
        StringBuilder loss = new StringBuilder();
        try (ColumnValues read = new ColumnValues(rows, layout, place)) {
            rows.scan(
                    own,
                    List.of(column),
                    batch -> compare(batch, read, layout.columns().get(place), loss));
        }
        return loss.toString();
    }

    private static boolean compare(Batch batch, ColumnValues read, Field wanted, StringBuilder loss) {
        Vector stored = batch.column(0);
        for (int i = 0; i < batch.rows().count(); i++) {
            String found = NestedValues.firstLoss(
                    stored.get(batch.rows().rows()[i]), stored.type(), read.next(), wanted.type());
            if (found != null) {
                loss.append(found);
                return false;
            }
        }
        return true;
    }
}
