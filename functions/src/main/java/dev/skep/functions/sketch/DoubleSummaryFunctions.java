package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.BINARY;
import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.FLOAT;
import static dev.skep.data.type.PrimitiveType.INT;

import dev.skep.expression.function.FunctionDefinition;
import dev.skep.functions.Signature;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.datasketches.quantiles.QuantilesDoublesSketch;
import org.apache.datasketches.tuple.TupleSketch;
import org.apache.datasketches.tuple.TupleSketchIterator;
import org.apache.datasketches.tuple.TupleUnion;
import org.apache.datasketches.tuple.UpdatableTupleSketch;
import org.apache.datasketches.tuple.UpdatableTupleSketchBuilder;
import org.apache.datasketches.tuple.adouble.DoubleSummary;
import org.apache.datasketches.tuple.adouble.DoubleSummaryDeserializer;
import org.apache.datasketches.tuple.adouble.DoubleSummaryFactory;
import org.apache.datasketches.tuple.adouble.DoubleSummarySetOperations;

/** Tuple sketches that keep one sum for each sampled key. */
final class DoubleSummaryFunctions implements SketchBuilder {
    private static final DoubleSummary.Mode SUM = DoubleSummary.Mode.Sum;
    private static final int PERCENTILE_K = 1024;

    private final UpdatableTupleSketch<Double, DoubleSummary> values;
    private final TupleUnion<DoubleSummary> union;

    private DoubleSummaryFunctions(SketchArguments options) {
        int size = options.integer(0, ThetaFunctions.DEFAULT_SIZE);
        values = new UpdatableTupleSketchBuilder<>(new DoubleSummaryFactory(SUM))
                .setNominalEntries(size)
                .setSamplingProbability(options.probability(1))
                .build();
        union = new TupleUnion<>(size, new DoubleSummarySetOperations(SUM, SUM));
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.aggregate(
                        "ds_tuple_doublesummary_sketch(key, value[, size[, probability]])",
                        "A sketch of the distinct keys, each with the sum of its values.",
                        call -> SketchAggregate.ofValues(
                                call,
                                List.of(SketchAggregate.keyType(call), DOUBLE),
                                DoubleSummaryFunctions::new,
                                INT,
                                FLOAT)),
                FunctionDefinition.aggregate(
                        "ds_tuple_doublesummary_union(sketch[, size])",
                        "The union of such sketches.",
                        call -> SketchAggregate.ofSketches(call, DoubleSummaryFunctions::new, INT)),
                FunctionDefinition.scalar(
                        "ds_tuple_doublesummary_estimate(sketch)",
                        "Estimates of the number of distinct keys and of the sum of all values.",
                        call -> SketchCalls.ofOne(call, SketchCalls.DOUBLES, DoubleSummaryFunctions::estimates)),
                FunctionDefinition.scalar(
                        "ds_tuple_doublesummary_percentile(sketch, percent)",
                        "About the percentile, from 0 to 100, of the keys' sums.",
                        call -> SketchCalls.bind(
                                call,
                                Signature.converting(call, BINARY, DOUBLE),
                                DOUBLE,
                                DoubleSummaryFunctions::percentile)));
    }

    private static TupleSketch<DoubleSummary> read(MemorySegment sketch) {
        return TupleSketch.heapifySketch(sketch, new DoubleSummaryDeserializer());
    }

    private static DoubleStream sums(TupleSketch<DoubleSummary> sketch) {
        DoubleStream.Builder sums = DoubleStream.builder();
        for (TupleSketchIterator<DoubleSummary> keys = sketch.iterator(); keys.next(); ) {
            sums.add(keys.getSummary().getValue());
        }
        return sums.build();
    }

    private static List<Double> estimates(SketchArguments arguments) {
        TupleSketch<DoubleSummary> sketch = read(arguments.sketch(0));
        return List.of(sketch.getEstimate(), sums(sketch).sum() / sketch.getTheta());
    }

    private static double percentile(SketchArguments arguments) {
        QuantilesDoublesSketch sums = QuantileSketches.ofDoubles(sums(read(arguments.sketch(0))), PERCENTILE_K);
        return sums.isEmpty() ? Double.NaN : sums.getQuantile(arguments.number(1) / 100);
    }

    @Override
    public void add(SketchArguments row) {
        Double value = row.number(1);
        row.withKey(
                key -> values.update(key, value),
                key -> values.update(key, value),
                key -> values.update(key, value),
                key -> values.update(key, value));
    }

    @Override
    public void merge(MemorySegment sketch) {
        union.union(read(sketch));
    }

    @Override
    public byte[] toBytes() {
        union.union(values);
        values.reset();
        return union.getResult().toByteArray();
    }
}
