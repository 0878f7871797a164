package dev.skep.expression.cast;

import dev.skep.data.type.DataType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.data.vector.Selection;
import dev.skep.expression.Overflow;
import dev.skep.expression.function.Kernel;
import dev.skep.expression.function.Kernels;

/** Casts among booleans, integers and floating-point numbers. As in Hive these are Java's, so integers wrap around. */
final class NumberCasts {
    private NumberCasts() {}

    static Kernel kernel(PrimitiveType from, PrimitiveType to) {
        boolean single = to == PrimitiveType.FLOAT;
        if (from.isFloatingPoint()) {
            return to.isFloatingPoint()
                    ? (in, rows, out) -> betweenFloating(Kernels.doubles(in[0]), rows, single, Kernels.doubles(out))
                    : (in, rows, out) -> fromFloating(Kernels.doubles(in[0]), rows, to, Kernels.longs(out));
        }
        return to.isFloatingPoint()
                ? (in, rows, out) -> toFloating(Kernels.longs(in[0]), rows, single, Kernels.doubles(out))
                : (in, rows, out) -> betweenIntegers(Kernels.longs(in[0]), rows, to, Kernels.longs(out));
    }

    /** A cast to an integer type that gives NULL where Hive's wraps around. */
    static Kernel toIntegerOrNull(DataType from, PrimitiveType to) {
        if (!from.isFloatingPoint()) {
            return DecimalCasts::toInteger;
        }
        return (arguments, rows, result) -> {
            double[] values = Kernels.doubles(arguments[0]);
            long[] wholes = Kernels.longs(result);
            int[] selected = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                int row = selected[i];
                wholes[row] = (long) values[row];
                if (!Overflow.fits(values[row], to)) {
                    result.setNull(row);
                }
            }
        };
    }

    private static void betweenIntegers(long[] values, Selection rows, PrimitiveType to, long[] result) {
        int unused = Long.SIZE - to.bits();
        int[] selected = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = selected[i];
            result[row] = to == PrimitiveType.BOOLEAN ? (values[row] == 0 ? 0 : 1) : values[row] << unused >> unused;
        }
    }

    private static void toFloating(long[] values, Selection rows, boolean single, double[] result) {
        int[] selected = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = selected[i];
            result[row] = single ? (float) values[row] : (double) values[row];
        }
    }

    private static void fromFloating(double[] values, Selection rows, PrimitiveType to, long[] result) {
        int unused = Long.SIZE - to.bits();
        int[] selected = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = selected[i];
            if (to == PrimitiveType.BOOLEAN) {
                result[row] = values[row] == 0 ? 0 : 1;
            } else {
                long whole = unused == 0 ? (long) values[row] : (int) values[row];
                result[row] = whole << unused >> unused;
            }
        }
    }

    private static void betweenFloating(double[] values, Selection rows, boolean single, double[] result) {
        int[] selected = rows.rows();
        for (int i = 0; i < rows.count(); i++) {
            int row = selected[i];
            result[row] = single ? (float) values[row] : values[row];
        }
    }
}
