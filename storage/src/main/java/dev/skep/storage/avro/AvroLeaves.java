package dev.skep.storage.avro;

import dev.skep.data.type.DataType;
import dev.skep.data.type.DecimalType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.data.vector.BytesVector;
import dev.skep.data.vector.DoubleVector;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.LongVector;
import dev.skep.data.vector.Nanos;
import dev.skep.storage.ReadWarnings;
import dev.skep.storage.binary.ByteCursor;
import dev.skep.storage.binary.Numbers;
import dev.skep.storage.cells.CellDecoder;
import dev.skep.storage.cells.Cells;
import dev.skep.storage.cells.Findings;
import dev.skep.storage.text.TextValues;
import dev.skep.storage.time.HybridCalendar;
import dev.skep.storage.time.ZoneShift;
import org.apache.avro.Schema;

/** Makes the decoders of one file's values that are not nested. */
final class AvroLeaves {
    private final TextValues text;
    private final boolean proleptic;
    private final ZoneShift zone;
    private final Findings findings;
    private final ByteCursor in;

    @FunctionalInterface
    private interface Reading {
        void read(FlatVector out, int row);
    }

    AvroLeaves(TextValues text, boolean proleptic, ZoneShift zone, Findings findings) {
        this.text = text;
        this.proleptic = proleptic;
        this.zone = zone;
        this.findings = findings;
        in = new ByteCursor(findings);
    }

    /** The schema must be {@link AvroSchemas#isReadableAs readable as} the type. */
    CellDecoder of(Schema schema, DataType type) {
        return switch (schema.getType()) {
            case BOOLEAN -> each(type, (out, row) -> ((LongVector) out).setLong(row, in.readByte() == 0 ? 0 : 1));
            case INT, LONG -> each(type, numbers(schema, type));
            case FLOAT ->
                each(
                        type,
                        (out, row) -> ((DoubleVector) out).values()[row] =
                                Float.intBitsToFloat(Integer.reverseBytes(in.readInt())));
            case DOUBLE ->
                each(
                        type,
                        (out, row) -> ((DoubleVector) out).values()[row] =
                                Double.longBitsToDouble(Long.reverseBytes(in.readBigEndian(Long.BYTES))));
            case ENUM -> symbols(schema, type);
            case FIXED -> bytes(schema, type);
            default ->
                bytes(schema, type).after((cells, row) -> {
                    in.over(cells.data(), cells.starts()[row], cells.starts()[row] + cells.lengths()[row])
                            .readZigzag();
                    cells.set(row, in.position(), in.remaining());
                });
        };
    }

    private CellDecoder each(DataType type, Reading reading) {
        return CellDecoder.ofEach(type, (data, start, length, out, row) -> {
            in.over(data, start, start + length);
            reading.read(out, row);
        });
    }

    private Reading numbers(Schema schema, DataType type) {
        return switch ((PrimitiveType) type) {
            case FLOAT -> (out, row) -> ((DoubleVector) out).values()[row] = (float) in.readZigzag();
            case DOUBLE -> (out, row) -> ((DoubleVector) out).values()[row] = (double) in.readZigzag();
            case DATE ->
                (out, row) -> {
                    int days = (int) in.readZigzag();
                    ((LongVector) out).setLong(row, proleptic ? days : HybridCalendar.toProleptic(days));
                };
            case TIMESTAMP -> timestamps(schema);
            case TINYINT -> integers(Byte.SIZE);
            case SMALLINT -> integers(Short.SIZE);
            case INT -> integers(Integer.SIZE);
            default -> integers(Long.SIZE);
        };
    }

    private Reading integers(int bits) {
        return (out, row) -> {
            long value = in.readZigzag();
            if (value >> (bits - 1) == value >> 63) {
                ((LongVector) out).setLong(row, value);
            } else {
                out.setNull(row);
                reportOverflow(out.type());
            }
        };
    }

    private void reportOverflow(DataType type) {
        if (findings.count(ReadWarnings.Cause.UNREADABLE_VALUE, 1, 0)) {
            findings.describe(
                    ReadWarnings.Cause.UNREADABLE_VALUE,
                    "a number is too large for " + type,
                    "Give the column a wider type.");
        }
    }

    private Reading timestamps(Schema schema) {
        long perSecond = AvroSchemas.unitsPerSecond(schema);
        boolean local = AvroSchemas.isLocalTime(schema);
        return (out, row) -> {
            int start = in.position();
            long units = in.readZigzag();
            // See AvroPrinters for this mark.
            boolean isSkipped = in.data()[in.position() - 1] == 0 && in.position() - start > 1;
            long stored = Math.floorDiv(units, perSecond);
            long seconds = local ? stored : isSkipped ? zone.toSkippedTime(stored) : zone.toWallClock(stored);
            long nanos = Math.floorMod(units, perSecond) * (Nanos.PER_SECOND / perSecond);
            Nanos.set((LongVector) out, row, proleptic ? seconds : HybridCalendar.secondsToProleptic(seconds), nanos);
        };
    }

    private CellDecoder bytes(Schema schema, DataType type) {
        if (!(type instanceof DecimalType)) {
            return text.decoder(type, findings);
        }
        int scale = in.below(AvroSchemas.number(schema, "scale", 0), Numbers.MAX_SCALE);
        return each(type, (out, row) -> {
            Numbers.readDecimal(in, in.remaining(), scale, out, row);
            if (out.isNull(row)) {
                reportOverflow(type);
            }
        });
    }

    private CellDecoder symbols(Schema schema, DataType type) {
        BytesVector symbols = (BytesVector) FlatVector.of(PrimitiveType.STRING, schema.getEnumSymbols());
        CellDecoder decoder = text.decoder(type, findings);
        Cells names = new Cells();
        return (cells, rows) -> {
            names.reset(symbols.data(), rows.end());
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                if (cells.lengths()[row] == Cells.ABSENT) {
                    names.setAbsent(row);
                } else {
                    in.over(cells.data(), cells.starts()[row], cells.starts()[row] + cells.lengths()[row]);
                    int symbol = in.below(in.readZigzag(), symbols.capacity());
                    names.set(row, symbols.starts()[symbol], symbols.lengths()[symbol]);
                }
            }
            return decoder.decode(names, rows);
        };
    }
}
