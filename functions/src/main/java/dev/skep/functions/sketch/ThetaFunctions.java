package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.BIGINT;
import static dev.skep.data.type.PrimitiveType.BINARY;
import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.FLOAT;
import static dev.skep.data.type.PrimitiveType.INT;

import dev.skep.data.vector.Binary;
import dev.skep.expression.function.FunctionDefinition;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.apache.datasketches.theta.ThetaIntersection;
import org.apache.datasketches.theta.ThetaSetOperationBuilder;
import org.apache.datasketches.theta.ThetaSketch;
import org.apache.datasketches.theta.ThetaUnion;

/** Theta sketches: samples of distinct values, which can also be intersected and subtracted. */
final class ThetaFunctions implements SketchBuilder {
    /** The size of theta and tuple sketches. */
    static final int DEFAULT_SIZE = 4096;

    private final long seed;
    private final ThetaUnion union;

    private ThetaFunctions(int size, float probability, long seed) {
        this.seed = seed;
        union = operations(seed).setNominalEntries(size).setP(probability).buildUnion();
    }

    static List<FunctionDefinition> definitions() {
        return List.of(
                FunctionDefinition.aggregate(
                        "ds_theta_sketch(x[, size[, probability[, seed]]])",
                        "A theta sketch of the distinct values. It is exact up to its size, which is 4096 by default.",
                        call -> SketchAggregate.ofValues(
                                call,
                                List.of(SketchAggregate.keyType(call)),
                                ThetaFunctions::forValues,
                                INT,
                                FLOAT,
                                BIGINT)),
                FunctionDefinition.aggregate(
                        "ds_theta_union(sketch[, size[, seed]])",
                        "The union of theta sketches.",
                        call -> SketchAggregate.ofSketches(call, ThetaFunctions::forSketches, INT, BIGINT)),
                FunctionDefinition.scalar(
                        "ds_theta_union_f(a, b[, size[, seed]])",
                        "The union of two theta sketches. NULL counts as an empty one.",
                        call -> SketchCalls.union(call, ThetaFunctions::forSketches, INT, BIGINT)),
                FunctionDefinition.aggregate(
                        "ds_theta_intersect(sketch[, seed])",
                        "The intersection of theta sketches.",
                        call -> SketchAggregate.ofSketches(call, Intersection::new, BIGINT)),
                FunctionDefinition.scalar(
                        "ds_theta_intersect_f(a, b[, seed])",
                        "The intersection of two theta sketches.",
                        call -> SketchCalls.bind(
                                call,
                                SketchCalls.signature(call, 2, BIGINT),
                                BINARY,
                                arguments -> SketchCalls.merged(Intersection::new, arguments))),
                FunctionDefinition.scalar(
                        "ds_theta_exclude(a, b[, seed])",
                        "A theta sketch of the values that are in a but not in b.",
                        call -> SketchCalls.bind(
                                call, SketchCalls.signature(call, 2, BIGINT), BINARY, ThetaFunctions::exclude)),
                FunctionDefinition.scalar(
                        "ds_theta_estimate(sketch[, seed])",
                        "About how many distinct values a theta sketch has seen. 0 for NULL.",
                        call -> SketchCalls.bind(
                                call,
                                SketchCalls.signature(call, 1, BIGINT).seeingNulls(),
                                DOUBLE,
                                ThetaFunctions::estimate)));
    }

    private static SketchBuilder forValues(SketchArguments options) {
        return new ThetaFunctions(options.integer(0, DEFAULT_SIZE), options.probability(1), options.seed(2));
    }

    private static SketchBuilder forSketches(SketchArguments options) {
        return new ThetaFunctions(options.integer(0, DEFAULT_SIZE), 1, options.seed(1));
    }

    private static ThetaSetOperationBuilder operations(long seed) {
        return new ThetaSetOperationBuilder().setSeed(seed);
    }

    private static double estimate(SketchArguments arguments) {
        return arguments.has(0)
                ? ThetaSketch.heapify(arguments.sketch(0), arguments.seed(1)).getEstimate()
                : 0;
    }

    private static Binary exclude(SketchArguments arguments) {
        long seed = arguments.seed(2);
        ThetaSketch kept = ThetaSketch.heapify(arguments.sketch(0), seed);
        ThetaSketch removed = ThetaSketch.heapify(arguments.sketch(1), seed);
        return new Binary(operations(seed).buildANotB().aNotB(kept, removed).toByteArray());
    }

    @Override
    public void add(SketchArguments row) {
        row.withKey(union::update, union::update, union::update, union::update);
    }

    @Override
    public void merge(MemorySegment sketch) {
        union.union(ThetaSketch.heapify(sketch, seed));
    }

    @Override
    public byte[] toBytes() {
        return union.getResult().toByteArray();
    }

    private record Intersection(ThetaIntersection common, long seed) implements SketchBuilder {
        Intersection(SketchArguments options) {
            this(operations(options.seed(0)).buildIntersection(), options.seed(0));
        }

        @Override
        public void add(SketchArguments row) {
            merge(row.sketch(0));
        }

        @Override
        public void merge(MemorySegment sketch) {
            common.intersect(ThetaSketch.heapify(sketch, seed));
        }

        @Override
        public byte[] toBytes() {
            return common.getResult().toByteArray();
        }
    }
}
