package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.INT;
import static dev.skep.data.type.PrimitiveType.STRING;

import dev.skep.expression.function.FunctionDefinition;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;

/** HyperLogLog sketches, which count distinct values. */
final class HllFunctions implements SketchBuilder {
    private final HllUnion union;
    private final TgtHllType type;

    private HllFunctions(SketchArguments options) {
        union = new HllUnion(options.integer(0, HllSketch.DEFAULT_LG_K));
        type = TgtHllType.valueOf(options.text(1, HllSketch.DEFAULT_HLL_TYPE.name()));
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.aggregate(
                        "ds_hll_sketch(x[, lg_k[, type]])",
                        "A HyperLogLog sketch of the distinct values. lg_k is 4 to 21, and 12 by default; the type is 'HLL_4', 'HLL_6' or 'HLL_8'.",
                        call -> SketchAggregate.ofValues(
                                call, List.of(SketchAggregate.keyType(call)), HllFunctions::new, INT, STRING)),
                FunctionDefinition.aggregate(
                        "ds_hll_union(sketch[, lg_k[, type]])",
                        "The union of HyperLogLog sketches.",
                        call -> SketchAggregate.ofSketches(call, HllFunctions::new, INT, STRING)),
                FunctionDefinition.scalar(
                        "ds_hll_union_f(a, b[, lg_k[, type]])",
                        "The union of two HyperLogLog sketches. NULL counts as an empty one.",
                        call -> SketchCalls.union(call, HllFunctions::new, INT, STRING)),
                FunctionDefinition.scalar(
                        "ds_hll_estimate(sketch)",
                        "About how many distinct values a HyperLogLog sketch has seen.",
                        call -> SketchCalls.ofOne(
                                call, DOUBLE, arguments -> read(arguments).getEstimate())),
                FunctionDefinition.scalar(
                        "ds_hll_estimate_bounds(sketch[, kappa])",
                        "The estimate, and its lower and upper bounds at 1, 2 (the default) or 3 standard deviations.",
                        call -> SketchCalls.ofOne(call, SketchCalls.DOUBLES, HllFunctions::bounds, INT)),
                FunctionDefinition.scalar(
                        "ds_hll_stringify(sketch)",
                        "A summary of a HyperLogLog sketch.",
                        call -> SketchCalls.ofOne(
                                call, STRING, arguments -> read(arguments).toString())));
    }

    private static HllSketch read(SketchArguments arguments) {
        return HllSketch.heapify(arguments.sketch(0));
    }

    private static List<Double> bounds(SketchArguments arguments) {
        HllSketch sketch = read(arguments);
        int kappa = arguments.integer(1, SketchCalls.DEFAULT_KAPPA);
        return List.of(sketch.getEstimate(), sketch.getLowerBound(kappa), sketch.getUpperBound(kappa));
    }

    /** Hive hashes a string as UTF-16 here. */
    @Override
    public void add(SketchArguments row) {
        row.withKey(union::update, union::update, text -> union.update(text.toCharArray()), union::update);
    }

    @Override
    public void merge(MemorySegment sketch) {
        union.update(HllSketch.heapify(sketch));
    }

    @Override
    public byte[] toBytes() {
        return union.getResult(type).toCompactByteArray();
    }
}
