package dev.skep.functions.sketch;

import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.FLOAT;
import static dev.skep.data.type.PrimitiveType.STRING;

import dev.skep.expression.function.FunctionDefinition;
import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.datasketches.common.ArrayOfStringsSerDe;
import org.apache.datasketches.kll.KllFloatsSketch;
import org.apache.datasketches.kll.KllSketch;
import org.apache.datasketches.quantiles.QuantilesDoublesSketch;
import org.apache.datasketches.quantiles.QuantilesDoublesUnion;
import org.apache.datasketches.quantiles.QuantilesItemsSketch;
import org.apache.datasketches.quantiles.QuantilesItemsUnion;

/** The three kinds of quantile sketch: KLL over floats, and the classic one over doubles and over strings. */
final class QuantileSketches {
    private static final int CLASSIC_K = 128;

    private QuantileSketches() {}

    static List<FunctionDefinition> definitions() {
        QuantileFamily kll = new QuantileFamily("ds_kll", FLOAT, Floats::new, Floats::read);
        QuantileFamily doubles = new QuantileFamily("ds_quantile_doubles", DOUBLE, Doubles::new, Doubles::read);
        QuantileFamily strings = new QuantileFamily("ds_quantile_strings", STRING, Strings::new, Strings::read);
        return Stream.of(
                        kll.definitions(),
                        doubles.definitions(),
                        strings.definitions(),
                        List.of(kll.rank(), doubles.k(), strings.k()))
                .flatMap(List::stream)
                .toList();
    }

    /** @param k 0 for the default */
    static QuantilesDoublesSketch ofDoubles(DoubleStream values, int k) {
        QuantilesDoublesUnion union = Doubles.start(k);
        values.forEach(union::update);
        return union.getResult();
    }

    /** In each kind, a sketch without a k of its own takes that of the first sketch that is merged into it. */
    private static final class Floats implements SketchBuilder {
        private final boolean hasK;
        private KllFloatsSketch sketch;

        Floats(SketchArguments options) {
            hasK = options.has(0);
            sketch = KllFloatsSketch.newHeapInstance(options.integer(0, KllSketch.DEFAULT_K));
        }

        static QuantileFamily.Reader read(MemorySegment bytes) {
            KllFloatsSketch sketch = KllFloatsSketch.heapify(bytes);
            return new QuantileFamily.Reader(
                    sketch, (rank, criteria) -> (double) sketch.getQuantile(rank, criteria), (points, criteria) -> {
                        float[] floats = new float[points.size()];
                        for (int i = 0; i < floats.length; i++) {
                            floats[i] = ((Double) points.get(i)).floatValue();
                        }
                        return sketch.getCDF(floats, criteria);
                    });
        }

        @Override
        public void add(SketchArguments row) {
            sketch.update((float) row.number(0));
        }

        @Override
        public void merge(MemorySegment bytes) {
            KllFloatsSketch other = KllFloatsSketch.heapify(bytes);
            if (sketch.isEmpty() && !hasK) {
                sketch = other;
            } else {
                sketch.merge(other);
            }
        }

        @Override
        public byte[] toBytes() {
            return sketch.toByteArray();
        }
    }

    private static final class Doubles implements SketchBuilder {
        private final int k;
        private QuantilesDoublesUnion union;

        Doubles(SketchArguments options) {
            k = options.integer(0, 0);
            union = start(k);
        }

        static QuantilesDoublesUnion start(int k) {
            return QuantilesDoublesUnion.builder()
                    .setMaxK(k > 0 ? k : CLASSIC_K)
                    .build();
        }

        static QuantileFamily.Reader read(MemorySegment bytes) {
            QuantilesDoublesSketch sketch = QuantilesDoublesSketch.heapify(bytes);
            return new QuantileFamily.Reader(
                    sketch,
                    sketch::getQuantile,
                    (points, criteria) -> sketch.getCDF(
                            points.stream().mapToDouble(Double.class::cast).toArray(), criteria));
        }

        @Override
        public void add(SketchArguments row) {
            union.update(row.number(0));
        }

        @Override
        public void merge(MemorySegment bytes) {
            QuantilesDoublesSketch other = QuantilesDoublesSketch.heapify(bytes);
            if (union.isEmpty() && k <= 0) {
                union = start(other.getK());
            }
            union.union(other);
        }

        @Override
        public byte[] toBytes() {
            return union.getResult().toByteArray(true);
        }
    }

    private static final class Strings implements SketchBuilder {
        private final int k;
        private QuantilesItemsUnion<String> union;

        Strings(SketchArguments options) {
            k = options.integer(0, 0);
            union = start(k > 0 ? k : CLASSIC_K);
        }

        private static QuantilesItemsUnion<String> start(int k) {
            return QuantilesItemsUnion.getInstance(String.class, k, Comparator.naturalOrder());
        }

        private static QuantilesItemsSketch<String> parse(MemorySegment bytes) {
            return QuantilesItemsSketch.heapify(
                    String.class, bytes, Comparator.naturalOrder(), new ArrayOfStringsSerDe());
        }

        static QuantileFamily.Reader read(MemorySegment bytes) {
            QuantilesItemsSketch<String> sketch = parse(bytes);
            return new QuantileFamily.Reader(
                    sketch,
                    sketch::getQuantile,
                    (points, criteria) -> sketch.getCDF(
                            points.stream().map(String.class::cast).toArray(String[]::new), criteria));
        }

        @Override
        public void add(SketchArguments row) {
            union.update((String) row.get(0));
        }

        @Override
        public void merge(MemorySegment bytes) {
            QuantilesItemsSketch<String> other = parse(bytes);
            if (union.isEmpty() && k <= 0) {
                union = start(other.getK());
            }
            union.union(other);
        }

        @Override
        public byte[] toBytes() {
            return union.toByteArray(new ArrayOfStringsSerDe());
        }
    }
}
