import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** Reads with ORC's own library, and prints rows in Hive's JSON. */
record OrcReader(Configuration settings, TypeDescription schema) implements OldReader {
    /** The arguments are as for {@code HiveReader}. The files say what their columns are. */
    public static void main(String[] args) throws Exception {
        Configuration settings = new Configuration();
        for (int i = 2; i < args.length; i++) {
            Path table = Path.of(args[i]);
            new OrcReader(settings, open(table.resolve("000000_0"), settings).getSchema()).report(table);
        }
    }

    private static Reader open(Path file, Configuration settings) throws Exception {
        return OrcFile.createReader(new org.apache.hadoop.fs.Path(file.toUri()), OrcFile.readerOptions(settings));
    }

    @Override
    public List<Integer> searchable() {
        return IntStream.range(0, schema.getChildren().size()).filter(i -> leafType(i) != null).boxed().toList();
    }

    private PredicateLeaf.Type leafType(int column) {
        return switch (schema.getChildren().get(column).getCategory()) {
            case BOOLEAN -> PredicateLeaf.Type.BOOLEAN;
            case BYTE, SHORT, INT, LONG -> PredicateLeaf.Type.LONG;
            case FLOAT, DOUBLE -> PredicateLeaf.Type.FLOAT;
            case STRING, CHAR, VARCHAR -> PredicateLeaf.Type.STRING;
            case DECIMAL -> PredicateLeaf.Type.DECIMAL;
            case DATE -> PredicateLeaf.Type.DATE;
            case TIMESTAMP -> PredicateLeaf.Type.TIMESTAMP;
            default -> null;
        };
    }

    @Override
    public List<Row> readAll(Path file) throws Exception {
        return read(file, null);
    }

    @Override
    public List<Object> search(Path file, int column, Object value) throws Exception {
        String name = schema.getFieldNames().get(column);
        PredicateLeaf.Type type = leafType(column);
        SearchArgument.Builder filter = SearchArgumentFactory.newBuilder().startAnd();
        if (value == null) {
            filter.isNull(name, type);
        } else {
            filter.startNot().isNull(name, type).end().equals(name, type, literal(schema.getChildren().get(column), value));
        }
        return read(file, filter.end().build()).stream().map(row -> row.values().getFirst()).toList();
    }

    private static Object literal(TypeDescription type, Object value) {
        return switch (value) {
            case Integer number -> number.longValue();
            case Float number -> number.doubleValue();
            case String text when type.getCategory() == TypeDescription.Category.CHAR -> padded(type, text);
            default -> value;
        };
    }

    private List<Row> read(Path file, SearchArgument filter) throws Exception {
        List<Row> rows = new ArrayList<>();
        try (Reader reader = open(file, settings);
                RecordReader batches = reader.rows(reader.options().searchArgument(filter, null))) {
            VectorizedRowBatch batch = schema.createRowBatch();
            while (batches.nextBatch(batch)) {
                StructColumnVector all = new StructColumnVector(batch.size, batch.cols);
                for (int row = 0; row < batch.size; row++) {
                    List<Object> values = new ArrayList<>();
                    for (int column = 0; column < (filter == null ? batch.cols.length : 1); column++) {
                        values.add(value(schema.getChildren().get(column), batch.cols[column], row));
                    }
                    rows.add(new Row(filter == null ? json(schema, all, row) : "", values));
                }
            }
        }
        return rows;
    }

    /** Null for NULL, and the vector itself for a nested value. */
    private static Object value(TypeDescription type, ColumnVector vector, int place) {
        int row = vector.isRepeating ? 0 : place;
        if (!vector.noNulls && vector.isNull[row]) {
            return null;
        }
        return switch (type.getCategory()) {
            case BOOLEAN -> ((LongColumnVector) vector).vector[row] != 0;
            case BYTE, SHORT, INT, LONG -> ((LongColumnVector) vector).vector[row];
            case FLOAT -> (float) ((DoubleColumnVector) vector).vector[row];
            case DOUBLE -> ((DoubleColumnVector) vector).vector[row];
            case STRING, CHAR, VARCHAR, BINARY -> ((BytesColumnVector) vector).toString(row);
            case DECIMAL -> new HiveDecimalWritable(((DecimalColumnVector) vector).vector[row]);
            case DATE -> {
                Date midnightInUtc = new Date(((LongColumnVector) vector).vector[row] * 86_400_000);
                yield Date.valueOf(midnightInUtc.toLocalDate());
            }
            case TIMESTAMP -> ((TimestampColumnVector) vector).asScratchTimestamp(row).clone();
            default -> vector;
        };
    }

    private static String json(TypeDescription type, ColumnVector vector, int row) {
        List<TypeDescription> parts = type.getChildren();
        return switch (value(type, vector, row)) {
            case null -> "null";
            case StructColumnVector struct ->
                IntStream.range(0, parts.size())
                        .mapToObj(i -> '"' + type.getFieldNames().get(i) + "\":" + json(parts.get(i), struct.fields[i], row))
                        .collect(Collectors.joining(",", "{", "}"));
            case ListColumnVector list ->
                elements(list, row).mapToObj(i -> json(parts.getFirst(), list.child, i)).collect(Collectors.joining(",", "[", "]"));
            case MapColumnVector map ->
                elements(map, row)
                        .mapToObj(i -> json(parts.get(0), map.keys, i) + ":" + json(parts.get(1), map.values, i))
                        .collect(Collectors.joining(",", "{", "}"));
            case String text when type.getCategory() == TypeDescription.Category.BINARY -> text;
            case String text -> '"' + (type.getCategory() == TypeDescription.Category.CHAR ? padded(type, text) : text) + '"';
            case Date date -> "\"" + date + '"';
            case Timestamp time -> '"' + time.toString().replaceFirst("\\.0$", "") + '"';
            case Object other -> other.toString();
        };
    }

    private static IntStream elements(MultiValuedColumnVector lists, int place) {
        int row = lists.isRepeating ? 0 : place;
        return IntStream.range((int) lists.offsets[row], (int) (lists.offsets[row] + lists.lengths[row]));
    }

    private static String padded(TypeDescription type, String text) {
        return text + " ".repeat(type.getMaxLength() - text.codePointCount(0, text.length()));
    }
}
