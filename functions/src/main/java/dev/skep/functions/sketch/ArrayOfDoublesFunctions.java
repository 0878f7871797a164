package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.BINARY;
import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.FLOAT;
import static dev.skep.data.type.PrimitiveType.INT;

import dev.skep.data.type.ArrayType;
import dev.skep.data.type.DataType;
import dev.skep.data.type.Field;
import dev.skep.data.type.StructType;
import dev.skep.data.vector.Binary;
import dev.skep.expression.function.Binding;
import dev.skep.expression.function.CallSite;
import dev.skep.expression.function.FunctionDefinition;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.datasketches.tuple.arrayofdoubles.ArrayOfDoublesSetOperationBuilder;
import org.apache.datasketches.tuple.arrayofdoubles.ArrayOfDoublesSketch;
import org.apache.datasketches.tuple.arrayofdoubles.ArrayOfDoublesUnion;
import org.apache.datasketches.tuple.arrayofdoubles.ArrayOfDoublesUpdatableSketch;
import org.apache.datasketches.tuple.arrayofdoubles.ArrayOfDoublesUpdatableSketchBuilder;
import org.jspecify.annotations.Nullable;

/** Tuple sketches that keep several sums for each sampled key. A column is one of those sums over all keys. */
final class ArrayOfDoublesFunctions implements SketchBuilder {
    private static final DataType ROWS =
            new ArrayType(new StructType(List.of(new Field("values", SketchCalls.DOUBLES))));

    private final ArrayOfDoublesUpdatableSketch values;
    private final ArrayOfDoublesUnion union;

    private ArrayOfDoublesFunctions(SketchArguments options, float probability, int width) {
        int size = options.integer(0, ThetaFunctions.DEFAULT_SIZE);
        if (width < 1 || width > Byte.MAX_VALUE) {
            throw new IllegalArgumentException("A key has 1 to " + Byte.MAX_VALUE + " values");
        }
        values = new ArrayOfDoublesUpdatableSketchBuilder()
                .setNominalEntries(size)
                .setSamplingProbability(probability)
                .setNumberOfValues(width)
                .build();
        union = new ArrayOfDoublesSetOperationBuilder()
                .setNominalEntries(size)
                .setNumberOfValues(width)
                .buildUnion();
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.aggregate(
                        "ds_tuple_arrayofdouble_sketch(key, double, ...[, size[, probability]])",
                        "A sketch of the distinct keys, each with the sums of its values.",
                        ArrayOfDoublesFunctions::bindSketch),
                FunctionDefinition.aggregate(
                        "ds_tuple_arrayofdouble_union(sketch[, size[, values]])",
                        "The union of such sketches. Give the number of values of a key if it is not 1.",
                        call -> SketchAggregate.ofSketches(
                                call,
                                options -> new ArrayOfDoublesFunctions(options, 1, options.integer(1, 1)),
                                INT,
                                INT)),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_estimate(sketch)",
                        "Estimates of the number of distinct keys, then of the sum of each value.",
                        call -> SketchCalls.ofOne(call, SketchCalls.DOUBLES, ArrayOfDoublesFunctions::estimates)),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_estimate_bounds(sketch)",
                        "The estimate of the number of distinct keys, and its lower and upper bounds at 2 standard deviations.",
                        call -> SketchCalls.ofOne(call, SketchCalls.DOUBLES, ArrayOfDoublesFunctions::bounds)),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_means(sketch)",
                        "For each value, the mean of the keys' sums.",
                        call -> SketchCalls.ofOne(
                                call, SketchCalls.DOUBLES, arguments -> ofColumns(arguments, Sample::mean))),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_variances(sketch)",
                        "For each value, the sample variance of the keys' sums.",
                        call -> SketchCalls.ofOne(
                                call, SketchCalls.DOUBLES, arguments -> ofColumns(arguments, Sample::variance))),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_n_retained(sketch)",
                        "How many keys the sketch holds.",
                        call -> SketchCalls.ofOne(call, INT, arguments ->
                                (long) read(arguments, 0).getRetainedEntries())),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_quantiles_sketch(sketch[, value[, k]])",
                        "A ds_quantile_doubles sketch of the keys' sums of one value, counted from 1.",
                        call -> SketchCalls.ofOne(call, BINARY, ArrayOfDoublesFunctions::quantiles, INT, INT)),
                FunctionDefinition.scalar(
                        "ds_tuple_arrayofdouble_ttest(a, b)",
                        "For each value, the p-value of Welch's t-test that two sketches have the same mean.",
                        call -> SketchCalls.bind(
                                call,
                                SketchCalls.signature(call, 2),
                                SketchCalls.DOUBLES,
                                ArrayOfDoublesFunctions::pValues)),
                FunctionDefinition.of(
                        FunctionDefinition.Kind.TABLE,
                        "ds_tuple_arrayofdouble_values(sketch)",
                        "A row for each key that the sketch holds, with the array of its sums.",
                        call -> SketchCalls.ofOne(call, ROWS, ArrayOfDoublesFunctions::rows)));
    }

    /** The values end where the size, an integer, begins. */
    private static Binding bindSketch(CallSite call) {
        List<DataType> data = new ArrayList<>(List.of(SketchAggregate.keyType(call), DOUBLE));
        while (data.size() < call.count() && !call.type(data.size()).isInteger()) {
            data.add(DOUBLE);
        }
        return SketchAggregate.ofValues(
                call,
                data,
                options -> new ArrayOfDoublesFunctions(options, options.probability(1), data.size() - 1),
                INT,
                FLOAT);
    }

    private static ArrayOfDoublesSketch read(SketchArguments arguments, int index) {
        return ArrayOfDoublesSketch.heapify(arguments.sketch(index));
    }

    private static List<Sample> columns(ArrayOfDoublesSketch sketch) {
        double[][] rows = sketch.getValues();
        return IntStream.range(0, sketch.getNumValues())
                .mapToObj(column ->
                        new Sample(Stream.of(rows).map(row -> row[column]).toList()))
                .toList();
    }

    private static List<Double> estimates(SketchArguments arguments) {
        ArrayOfDoublesSketch sketch = read(arguments, 0);
        return Stream.concat(
                        Stream.of(sketch.getEstimate()),
                        columns(sketch).stream().map(column -> column.stream().sum() / sketch.getTheta()))
                .toList();
    }

    private static List<Double> bounds(SketchArguments arguments) {
        ArrayOfDoublesSketch sketch = read(arguments, 0);
        return List.of(
                sketch.getEstimate(),
                sketch.getLowerBound(SketchCalls.DEFAULT_KAPPA),
                sketch.getUpperBound(SketchCalls.DEFAULT_KAPPA));
    }

    private static @Nullable List<Double> ofColumns(SketchArguments arguments, Function<Sample, Double> statistic) {
        ArrayOfDoublesSketch sketch = read(arguments, 0);
        return sketch.getRetainedEntries() == 0
                ? null
                : columns(sketch).stream().map(statistic).toList();
    }

    private static Binary quantiles(SketchArguments arguments) {
        List<Sample> columns = columns(read(arguments, 0));
        int column = arguments.integer(1, 1);
        if (column < 1 || column > columns.size()) {
            throw new IllegalArgumentException("The sketch has the values 1 to " + columns.size());
        }
        return new Binary(QuantileSketches.ofDoubles(columns.get(column - 1).stream(), arguments.integer(2, 0))
                .toByteArray(true));
    }

    private static @Nullable List<Double> pValues(SketchArguments arguments) {
        List<Sample> first = columns(read(arguments, 0));
        List<Sample> second = columns(read(arguments, 1));
        if (first.size() != second.size()) {
            throw new IllegalArgumentException("The sketches have different numbers of values");
        }
        return first.getFirst().size() < 2 || second.getFirst().size() < 2
                ? null
                : IntStream.range(0, first.size())
                        .mapToObj(i -> first.get(i).welchTest(second.get(i)))
                        .toList();
    }

    private static List<List<List<Double>>> rows(SketchArguments arguments) {
        return Stream.of(read(arguments, 0).getValues())
                .map(sums -> List.of(SketchCalls.boxed(sums)))
                .toList();
    }

    @Override
    public void add(SketchArguments row) {
        double[] sums = IntStream.rangeClosed(1, values.getNumValues())
                .mapToDouble(row::number)
                .toArray();
        row.withKey(
                key -> values.update(key, sums),
                key -> values.update(key, sums),
                key -> values.update(key, sums),
                key -> values.update(key, sums));
    }

    @Override
    public void merge(MemorySegment sketch) {
        union.union(ArrayOfDoublesSketch.heapify(sketch));
    }

    @Override
    public byte[] toBytes() {
        union.union(values);
        values.reset();
        return union.getResult().toByteArray();
    }
}
