import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Properties;
import java.util.TimeZone;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.OrcSerde;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat;
import org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe;
import org.apache.hadoop.hive.ql.io.sarg.ConvertAstToSearchArg;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPAnd;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqual;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNotNull;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPNull;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.avro.AvroSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hive.com.esotericsoftware.kryo.Kryo;
import org.apache.hive.com.esotericsoftware.kryo.io.Output;

/** Reads through Hive's own input formats and SerDes, with the search arguments that Hive makes of a filter. */
final class HiveReader implements OldReader {
    private static final String FILTER = "sarg.pushdown";

    private final JobConf job = new JobConf();
    private final List<String> names;
    private final List<TypeInfo> types;
    private final InputFormat<?, ?> format;
    private final AbstractSerDe serde;

    /** The arguments are the names, the types, and tables whose names end in their format. */
    public static void main(String[] args) throws Exception {
        for (int i = 2; i < args.length; i++) {
            new HiveReader(args[0], args[1], args[i]).report(Path.of(args[i]));
        }
    }

    HiveReader(String columnNames, String columnTypes, String table) throws Exception {
        names = List.of(columnNames.split(","));
        types = TypeInfoUtils.getTypeInfosFromTypeString(columnTypes);
        if (table.endsWith("orc")) {
            format = new OrcInputFormat();
            serde = new OrcSerde();
        } else if (table.endsWith("avro")) {
            format = new AvroContainerInputFormat();
            serde = new AvroSerDe();
        } else {
            format = new MapredParquetInputFormat();
            serde = new ParquetHiveSerDe();
        }
        Properties properties = new Properties();
        properties.setProperty("columns", columnNames);
        properties.setProperty("columns.types", columnTypes);
        properties.forEach((key, value) -> job.set((String) key, (String) value));
        job.set("schema.evolution.columns", columnNames);
        job.set("schema.evolution.columns.types", columnTypes);
        job.set("hive.io.file.readcolumn.names", columnNames);
        job.set("hive.io.file.readcolumn.ids", String.join(",", IntStream.range(0, names.size()).mapToObj(Integer::toString).toList()));
        job.setBoolean("hive.io.file.read.all.columns", false);
        serde.initialize(job, properties, null);
    }

    @Override
    public List<Integer> searchable() {
        return format instanceof AvroContainerInputFormat
                ? List.of()
                : IntStream.range(0, types.size()).filter(i -> types.get(i) instanceof PrimitiveTypeInfo).boxed().toList();
    }

    @Override
    public List<Row> readAll(Path file) throws Exception {
        job.unset(FILTER);
        StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
        List<Row> rows = new ArrayList<>();
        read(file, row -> rows.add(new Row(
                SerDeUtils.getJSONString(row, inspector),
                inspector.getAllStructFieldRefs().stream().map(field -> value(inspector, row, field)).toList())));
        return rows;
    }

    @Override
    public List<Object> search(Path file, int column, Object value) throws Exception {
        ExprNodeDesc input = new ExprNodeColumnDesc(types.get(column), names.get(column), "t", false);
        ExprNodeGenericFuncDesc filter = value == null
                ? call(new GenericUDFOPNull(), input)
                : call(
                        new GenericUDFOPAnd(),
                        call(new GenericUDFOPNotNull(), input),
                        call(new GenericUDFOPEqual(), input, new ExprNodeConstantDesc(types.get(column), value)));
        Output serialized = new Output(1024, -1);
        new Kryo().writeObject(serialized, searchArgument(filter, value));
        job.set(FILTER, Base64.getEncoder().encodeToString(serialized.toBytes()));
        StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
        List<Object> ids = new ArrayList<>();
        read(file, row -> ids.add(value(inspector, row, inspector.getStructFieldRef(names.getFirst()))));
        return ids;
    }

    /**
     * Hive 3.1 takes a timestamp literal to be in the JVM's zone and ORC's bounds to be in UTC, and so skips rows of its own
     * files too. Here it makes the literal in UTC, so that the bounds are still tested.
     */
    private SearchArgument searchArgument(ExprNodeGenericFuncDesc filter, Object value) {
        TimeZone zone = TimeZone.getDefault();
        if (value != null && value.getClass().getName().equals("org.apache.hadoop.hive.common.type.Timestamp")) {
            TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        }
        SearchArgument argument = ConvertAstToSearchArg.create(job, filter);
        TimeZone.setDefault(zone);
        return argument;
    }

    private static ExprNodeGenericFuncDesc call(GenericUDF function, ExprNodeDesc... arguments) {
        return new ExprNodeGenericFuncDesc(TypeInfoFactory.booleanTypeInfo, function, new ArrayList<>(List.of(arguments)));
    }

    private static Object value(StructObjectInspector inspector, Object row, StructField field) {
        return field.getFieldObjectInspector() instanceof PrimitiveObjectInspector primitive
                ? primitive.getPrimitiveJavaObject(primitive.copyObject(inspector.getStructFieldData(row, field)))
                : null;
    }

    @SuppressWarnings("unchecked")
    private void read(Path file, Consumer<Object> consumer) throws Exception {
        FileSplit split = new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), 0, Files.size(file), new String[0]);
        var reader = (RecordReader<Object, Writable>) format.getRecordReader(split, job, Reporter.NULL);
        Object key = reader.createKey();
        Writable record = reader.createValue();
        while (reader.next(key, record)) {
            consumer.accept(serde.deserialize(record));
        }
        reader.close();
    }
}
