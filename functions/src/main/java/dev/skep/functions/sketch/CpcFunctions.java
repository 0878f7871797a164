package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.BIGINT;
import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.INT;
import static dev.skep.data.type.PrimitiveType.STRING;

import dev.skep.expression.function.FunctionDefinition;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;

/** Compressed probabilistic counting: sketches of distinct values that are smaller than HyperLogLog's. */
final class CpcFunctions implements SketchBuilder {
    private final long seed;
    private final CpcSketch values;
    private final CpcUnion union;

    private CpcFunctions(SketchArguments options) {
        seed = options.seed(1);
        values = new CpcSketch(options.integer(0, CpcSketch.DEFAULT_LG_K), seed);
        union = new CpcUnion(values.getLgK(), seed);
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.aggregate(
                        "ds_cpc_sketch(x[, lg_k[, seed]])",
                        "A CPC sketch of the distinct values. lg_k is 4 to 26, and 11 by default.",
                        call -> SketchAggregate.ofValues(
                                call, List.of(SketchAggregate.keyType(call)), CpcFunctions::new, INT, BIGINT)),
                FunctionDefinition.aggregate(
                        "ds_cpc_union(sketch[, lg_k[, seed]])",
                        "The union of CPC sketches.",
                        call -> SketchAggregate.ofSketches(call, CpcFunctions::new, INT, BIGINT)),
                FunctionDefinition.scalar(
                        "ds_cpc_union_f(a, b[, lg_k[, seed]])",
                        "The union of two CPC sketches. NULL counts as an empty one.",
                        call -> SketchCalls.union(call, CpcFunctions::new, INT, BIGINT)),
                FunctionDefinition.scalar(
                        "ds_cpc_estimate(sketch[, seed])",
                        "About how many distinct values a CPC sketch has seen.",
                        call -> SketchCalls.ofOne(
                                call, DOUBLE, arguments -> read(arguments, 1).getEstimate(), BIGINT)),
                FunctionDefinition.scalar(
                        "ds_cpc_estimate_bounds(sketch[, kappa[, seed]])",
                        "The estimate, and its lower and upper bounds at 1, 2 (the default) or 3 standard deviations.",
                        call -> SketchCalls.ofOne(call, SketchCalls.DOUBLES, CpcFunctions::bounds, INT, BIGINT)),
                FunctionDefinition.scalar(
                        "ds_cpc_stringify(sketch[, seed])",
                        "A summary of a CPC sketch.",
                        call -> SketchCalls.ofOne(
                                call, STRING, arguments -> read(arguments, 1).toString(), BIGINT)));
    }

    private static CpcSketch read(SketchArguments arguments, int seedIndex) {
        return CpcSketch.heapify(arguments.sketch(0), arguments.seed(seedIndex));
    }

    private static List<Double> bounds(SketchArguments arguments) {
        CpcSketch sketch = read(arguments, 2);
        int kappa = arguments.integer(1, SketchCalls.DEFAULT_KAPPA);
        return List.of(sketch.getEstimate(), sketch.getLowerBound(kappa), sketch.getUpperBound(kappa));
    }

    /** Hive hashes a string as UTF-16 here. */
    @Override
    public void add(SketchArguments row) {
        row.withKey(values::update, values::update, text -> values.update(text.toCharArray()), values::update);
    }

    @Override
    public void merge(MemorySegment sketch) {
        union.update(CpcSketch.heapify(sketch, seed));
    }

    @Override
    public byte[] toBytes() {
        // To merge the same values again changes nothing.
        union.update(values);
        return union.getResult().toByteArray();
    }
}
