package dev.skep.catalog;

import dev.skep.data.type.ArrayType;
import dev.skep.data.type.DataType;
import dev.skep.data.type.Field;
import dev.skep.data.type.MapType;
import dev.skep.data.type.StructType;
import dev.skep.data.type.UnionType;
import dev.skep.storage.ColumnHistory;
import dev.skep.storage.SerDe;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Says under which name and type each of a table's columns is read in a partition that was made before the columns changed.
 * The scan then casts the values to the table's types.
 *
 * @param byName whether the partition's files name their columns
 */
record PartitionColumns(boolean byName) {
    private static final Set<SerDe> NAMING_SERDES = Set.of(SerDe.PARQUET, SerDe.ORC, SerDe.AVRO, SerDe.JSON);

    /** A field for each of the table's columns, at its place. Where columns go by position, the partition's others follow. */
    static List<Field> of(Table table, Storage partition) {
        List<Field> stored = TableColumn.fields(partition.columns());
        List<Field> wanted = TableColumn.fields(table.columns());
        if (stored.equals(wanted)) {
            return wanted;
        }
        PartitionColumns matching = new PartitionColumns(
                NAMING_SERDES.contains(SerDe.named(partition.format().serde())));
        ColumnHistory history = ColumnHistory.of(table.properties());
        if (matching.byName && !(history.isEmpty() && areInPlace(stored, wanted))) {
            return withUnrecordedRenames(stored, wanted, history);
        }
        List<Field> fields = matching.byPosition(stored, wanted);
        fields.addAll(stored.subList(Math.min(stored.size(), wanted.size()), stored.size()));
        return fields;
    }

    /** Whether no name has moved, so that two names at one place may stand for a renamed column. */
    private static boolean areInPlace(List<Field> stored, List<Field> wanted) {
        return IntStream.range(0, stored.size()).allMatch(i -> {
            int place = Field.indexOf(wanted, stored.get(i).name());
            return place < 0 || place == i;
        });
    }

    /** The table's columns. One that was renamed before the history began keeps the name that the partition has for it. */
    private static List<Field> withUnrecordedRenames(List<Field> stored, List<Field> wanted, ColumnHistory history) {
        List<String> oldest = history.oldestNames();
        List<String> current = history.currentNames(oldest, ColumnHistory.Origin.UNKNOWN, wanted);
        List<Field> fields = new ArrayList<>(wanted);
        for (int i = 0; i < Math.min(stored.size(), oldest.size()); i++) {
            String name = stored.get(i).name();
            if (name.equals(oldest.get(i))) {
                continue;
            }
            if (history.mentions(name) || Field.indexOf(wanted, name) >= 0) {
                return wanted;
            }
            int place = Field.indexOf(wanted, current.get(i));
            if (place >= 0) {
                fields.set(place, new Field(name, wanted.get(place).type()));
            }
        }
        return fields;
    }

    /** As many fields as are wanted: the stored ones, then those that were added since. */
    private List<Field> byPosition(List<Field> stored, List<Field> wanted) {
        List<Field> fields = new ArrayList<>(wanted);
        for (int i = 0; i < Math.min(stored.size(), wanted.size()); i++) {
            fields.set(
                    i,
                    new Field(
                            stored.get(i).name(),
                            shaped(stored.get(i).type(), wanted.get(i).type())));
        }
        return fields;
    }

    /** The stored type with as many fields at each depth as the wanted one has, since a cast needs that. */
    private DataType shaped(DataType stored, DataType wanted) {
        return switch (stored) {
            case ArrayType from
            when wanted instanceof ArrayType to -> new ArrayType(shaped(from.element(), to.element()));
            case MapType from
            when wanted instanceof MapType to ->
                new MapType(shaped(from.key(), to.key()), shaped(from.value(), to.value()));
            case StructType from
            when wanted instanceof StructType to ->
                !byName || (from.fields().size() == to.fields().size() && areInPlace(from.fields(), to.fields()))
                        ? new StructType(byPosition(from.fields(), to.fields()))
                        : to;
            case UnionType from
            when wanted instanceof UnionType to -> new UnionType(shaped(from.alternatives(), to.alternatives()));
            default -> stored;
        };
    }

    private List<DataType> shaped(List<DataType> stored, List<DataType> wanted) {
        return IntStream.range(0, wanted.size())
                .mapToObj(i -> i < stored.size() ? shaped(stored.get(i), wanted.get(i)) : wanted.get(i))
                .toList();
    }
}
