package dev.skep.expression.cast;

import dev.skep.data.type.ArrayType;
import dev.skep.data.type.CharType;
import dev.skep.data.type.DataType;
import dev.skep.data.type.DecimalType;
import dev.skep.data.type.MapType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.data.type.StructType;
import dev.skep.data.type.UnionType;
import dev.skep.data.type.VarcharType;
import dev.skep.data.vector.ListVector;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.StructVector;
import dev.skep.expression.function.Kernel;
import java.util.Arrays;
import java.util.function.BiFunction;

/** Casts between nested types of one shape: element by element, and field by field in order. */
final class NestedCasts {
    private NestedCasts() {}

    /** {@code parts} gives the cast of an element or a field. */
    static Kernel kernel(DataType from, DataType to, BiFunction<DataType, DataType, Kernel> parts) {
        return switch (from) {
            case ArrayType array -> elements(parts.apply(array.element(), ((ArrayType) to).element()));
            case MapType map -> elements(fields(map.entry(), ((MapType) to).entry(), parts));
            case StructType struct -> fields(struct, (StructType) to, parts);
            case UnionType union -> fields(union.asStruct(), ((UnionType) to).asStruct(), parts);
            case PrimitiveType _, DecimalType _, CharType _, VarcharType _ -> throw Casts.noSuchCast(from, to);
        };
    }

    private static Kernel elements(Kernel cast) {
        return (arguments, rows, result) -> {
            ListVector source = (ListVector) arguments[0];
            ListVector target = (ListVector) result;
            int total = 0;
            for (int i = 0; i < rows.count(); i++) {
                total = Math.addExact(total, source.lengths()[rows.rows()[i]]);
            }
            int[] sourceRows = new int[total];
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                int first = target.allocate(row, source.lengths()[row]);
                for (int j = 0; j < source.lengths()[row]; j++) {
                    sourceRows[first + j] = source.starts()[row] + j;
                }
            }
            Selection all = Selection.all(total);
            Casts.apply(cast, source.elements().gather(sourceRows, all), all, target.elements());
        };
    }

    private static Kernel fields(StructType from, StructType to, BiFunction<DataType, DataType, Kernel> parts) {
        Kernel[] casts = new Kernel[from.fields().size()];
        Arrays.setAll(
                casts,
                i -> parts.apply(from.fields().get(i).type(), to.fields().get(i).type()));
        return (arguments, rows, result) -> {
            for (int i = 0; i < casts.length; i++) {
                Casts.apply(casts[i], ((StructVector) arguments[0]).field(i), rows, ((StructVector) result).field(i));
            }
        };
    }
}
