package dev.skep.storage.avro;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.data.text.TextBuffer;
import dev.skep.data.type.ArrayType;
import dev.skep.data.type.DataType;
import dev.skep.data.type.DecimalType;
import dev.skep.data.type.Field;
import dev.skep.data.type.MapType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.data.type.StructType;
import dev.skep.data.type.UnionType;
import dev.skep.data.vector.BytesVector;
import dev.skep.data.vector.DoubleVector;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.ListVector;
import dev.skep.data.vector.LongVector;
import dev.skep.data.vector.Nanos;
import dev.skep.data.vector.StructVector;
import dev.skep.storage.binary.Numbers;
import dev.skep.storage.cells.CellPrinter;
import dev.skep.storage.cells.Findings;
import dev.skep.storage.cells.RowSyntax;
import dev.skep.storage.time.HybridCalendar;
import dev.skep.storage.time.ZoneShift;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Makes printers that write a table's values in a schema. Fields and the alternatives of unions match by position.
 *
 * @param proleptic whether days are counted in the Gregorian calendar before 1582 too
 * @param zone in which timestamps become instants
 */
record AvroPrinters(boolean proleptic, ZoneShift zone) {
    static void appendBytes(TextBuffer out, byte[] bytes) {
        Numbers.appendZigzag(out, bytes.length);
        out.append(bytes);
    }

    RowSyntax.Printer record(Schema schema, List<Field> fields) {
        if (schema.getFields().size() != fields.size()) {
            throw new SkepException(
                    ErrorCode.TYPE_MISMATCH,
                    "The Avro record " + schema.getName() + " has "
                            + schema.getFields().size() + " fields for " + fields.size() + " columns");
        }
        CellPrinter[] printers = new CellPrinter[fields.size()];
        Arrays.setAll(printers, i -> of(schema.getFields().get(i).schema(), fields.get(i)));
        return (columns, row, out) -> {
            for (int i = 0; i < printers.length; i++) {
                printers[i].print(columns[i], row, out);
            }
        };
    }

    private CellPrinter of(Schema schema, Field field) {
        List<Schema> branches = AvroSchemas.branches(schema);
        List<DataType> types = field.type() instanceof UnionType union ? union.alternatives() : List.of(field.type());
        if (field.type() == PrimitiveType.VOID) {
            return (_, _, out) -> printNull(schema, field, out);
        }
        if (branches.size() != types.size()) {
            throw mismatch(schema, field);
        }
        CellPrinter[] printers = new CellPrinter[types.size()];
        Arrays.setAll(printers, tag -> ofBranch(branches.get(tag), new Field(field.name(), types.get(tag))));
        int[] indexes = branches.stream()
                .mapToInt(branch -> schema.isUnion() ? schema.getTypes().indexOf(branch) : -1)
                .toArray();
        boolean tagged = field.type() instanceof UnionType;
        return (vector, row, out) -> {
            int tag = tagged && !vector.isNull(row) ? CellPrinter.tagOf((StructVector) vector, row) : 0;
            FlatVector value = tagged && !vector.isNull(row) ? ((StructVector) vector).field(tag + 1) : vector;
            if (value.isNull(row)) {
                printNull(schema, field, out);
                return;
            }
            if (indexes[tag] >= 0) {
                Numbers.appendZigzag(out, indexes[tag]);
            }
            printers[tag].print(value, row, out);
        };
    }

    private static void printNull(Schema schema, Field field, TextBuffer out) {
        Integer index = schema.isUnion() ? schema.getIndexNamed("null") : null;
        if (index != null) {
            Numbers.appendZigzag(out, index);
        } else if (schema.getType() != Schema.Type.NULL) {
            throw new SkepException(ErrorCode.CONSTRAINT_VIOLATED, "The Avro schema allows no NULL in " + field.name())
                    .withHint("Give the field the type [\"null\", ...] in the schema.");
        }
    }

    private static SkepException mismatch(Schema schema, Field field) {
        return new SkepException(
                ErrorCode.TYPE_MISMATCH,
                field.name() + " is of the type " + field.type() + ", but the Avro schema has " + schema);
    }

    private CellPrinter ofBranch(Schema schema, Field field) {
        DataType type = field.type();
        boolean narrowed = (type.isFloatingPoint() || type == PrimitiveType.BIGINT)
                && !AvroSchemas.typeOf(schema).equals(type);
        if (narrowed || schema.getType() == Schema.Type.NULL || !AvroSchemas.isReadableAs(schema, type)) {
            throw mismatch(schema, field);
        }
        return switch (type) {
            case ArrayType array -> items(of(schema.getElementType(), new Field(field.name(), array.element())));
            case MapType map -> items(entries(schema, field.name(), map));
            case StructType struct -> CellPrinter.ofFields(struct, record(schema, struct.fields()));
            case DecimalType decimal -> decimals(schema, field, decimal);
            case PrimitiveType.BOOLEAN -> (vector, row, out) -> out.append((byte) number(vector, row));
            case PrimitiveType.FLOAT ->
                (vector, row, out) -> Numbers.appendLittleEndian(
                        out, Float.floatToIntBits((float) ((DoubleVector) vector).values()[row]), Float.BYTES);
            case PrimitiveType.DOUBLE ->
                (vector, row, out) -> Numbers.appendLittleEndian(
                        out, Double.doubleToLongBits(((DoubleVector) vector).values()[row]), Double.BYTES);
            case PrimitiveType.DATE ->
                (vector, row, out) -> Numbers.appendZigzag(
                        out, proleptic ? number(vector, row) : HybridCalendar.toHybrid(number(vector, row)));
            case PrimitiveType.TIMESTAMP -> timestamps(schema, field);
            default ->
                type.isInteger()
                        ? (vector, row, out) -> Numbers.appendZigzag(out, number(vector, row))
                        : strings(schema, field);
        };
    }

    private static long number(FlatVector vector, int row) {
        return ((LongVector) vector).values()[row];
    }

    private static CellPrinter items(CellPrinter item) {
        return (vector, row, out) -> {
            ListVector list = (ListVector) vector;
            if (list.lengths()[row] > 0) {
                Numbers.appendZigzag(out, list.lengths()[row]);
            }
            for (int i = 0; i < list.lengths()[row]; i++) {
                item.print(list.elements(), list.starts()[row] + i, out);
            }
            Numbers.appendZigzag(out, 0);
        };
    }

    private CellPrinter entries(Schema schema, String name, MapType type) {
        CellPrinter key = of(Schema.create(Schema.Type.STRING), new Field("the keys of " + name, type.key()));
        CellPrinter value = of(schema.getValueType(), new Field(name, type.value()));
        return (vector, row, out) -> {
            key.print(((StructVector) vector).field(0), row, out);
            value.print(((StructVector) vector).field(1), row, out);
        };
    }

    /**
     * A time that the clocks skip has the instant of a later one. To tell them apart, its number gets a needless last byte of
     * zero, which changes nothing for other readers.
     */
    private CellPrinter timestamps(Schema schema, Field field) {
        boolean shifts = !zone.isUtc() && !AvroSchemas.isLocalTime(schema);
        long perSecond = AvroSchemas.unitsPerSecond(schema);
        return (vector, row, out) -> {
            long seconds = Nanos.seconds((LongVector) vector, row);
            if (Math.abs(seconds) >= Long.MAX_VALUE / perSecond) {
                throw doesNotFit(vector, row, schema, field);
            }
            long fraction = Nanos.fraction((LongVector) vector, row) / (Nanos.PER_SECOND / perSecond);
            long wallClock = proleptic ? seconds : HybridCalendar.secondsToHybrid(seconds);
            long stored = shifts ? zone.toInstant(wallClock) : wallClock;
            Numbers.appendZigzag(out, stored * perSecond + fraction);
            if (shifts && zone.toWallClock(stored) != wallClock) {
                out.data()[out.length() - 1] |= (byte) 0x80;
                out.append((byte) 0);
            }
        };
    }

    private static CellPrinter decimals(Schema schema, Field field, DecimalType type) {
        if (AvroSchemas.number(schema, "scale", 0) != type.scale()) {
            throw mismatch(schema, field);
        }
        return (vector, row, out) -> {
            byte[] unscaled = ((LongVector) vector).bigInteger(row).toByteArray();
            if (schema.getType() == Schema.Type.BYTES) {
                appendBytes(out, unscaled);
            } else if (unscaled.length <= schema.getFixedSize()) {
                out.repeat(unscaled[0] < 0 ? '\u00FF' : '\0', schema.getFixedSize() - unscaled.length)
                        .append(unscaled);
            } else {
                throw doesNotFit(vector, row, schema, field);
            }
        };
    }

    private static CellPrinter strings(Schema schema, Field field) {
        return (vector, row, out) -> {
            BytesVector strings = (BytesVector) vector;
            int length = strings.lengths()[row];
            if (schema.getType() == Schema.Type.ENUM) {
                if (!schema.hasEnumSymbol(strings.string(row))) {
                    throw doesNotFit(vector, row, schema, field);
                }
                Numbers.appendZigzag(out, schema.getEnumOrdinal(strings.string(row)));
                return;
            }
            if (schema.getType() != Schema.Type.FIXED) {
                Numbers.appendZigzag(out, length);
            } else if (length != schema.getFixedSize()) {
                throw doesNotFit(vector, row, schema, field);
            }
            out.append(strings.data(), strings.starts()[row], length);
        };
    }

    private static SkepException doesNotFit(FlatVector vector, int row, Schema schema, Field field) {
        return new SkepException(
                ErrorCode.INVALID_VALUE,
                "The value " + Findings.show(String.valueOf(vector.get(row))) + " of " + field.name()
                        + " does not fit the Avro type " + schema);
    }
}
