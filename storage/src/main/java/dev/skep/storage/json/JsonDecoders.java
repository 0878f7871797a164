package dev.skep.storage.json;

import dev.skep.data.type.ArrayType;
import dev.skep.data.type.DataType;
import dev.skep.data.type.Field;
import dev.skep.data.type.MapType;
import dev.skep.data.type.StructType;
import dev.skep.data.type.UnionType;
import dev.skep.storage.cells.CellDecoder;
import dev.skep.storage.cells.Cells;
import dev.skep.storage.cells.Findings;
import dev.skep.storage.cells.NestedDecoder;
import dev.skep.storage.text.Lines;
import dev.skep.storage.text.TextValues;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes the decoders of cells that hold JSON values.
 *
 * @param properties the SerDe's
 */
public record JsonDecoders(TextValues values, Map<String, String> properties, Findings findings) {
    private static final int UNICODE_ESCAPE_BYTES = 6;

    public CellDecoder of(DataType type) {
        if (!type.isNested()) {
            CellDecoder decoder = values.decoder(type, findings).after(JsonDecoders::unwrap);
            return findings.looksForLosses() ? decoder.after(new JsonLosses(findings)::checkScalar) : decoder;
        }
        return new NestedDecoder(
                        type,
                        cutter(type),
                        NestedDecoder.partsOf(type).stream().map(this::of).toList())
                .reportingTo(findings);
    }

    private NestedDecoder.Cutter cutter(DataType type) {
        JsonCursor cursor = new JsonCursor();
        JsonKeys keys = new JsonKeys(fieldsOf(type), properties);
        JsonLosses losses = new JsonLosses(findings);
        return (data, start, end, row, parts) -> {
            if (!cursor.enter(data, start, end, type instanceof ArrayType ? '[' : '{')) {
                TextValues.reject(type, data, start, end, findings);
                return NestedDecoder.NULL;
            }
            if (type instanceof StructType || type instanceof UnionType) {
                losses.checkKeys(keys, data, start, end);
            }
            int tag = type instanceof UnionType ? NestedDecoder.NULL : 0;
            while (cursor.next()) {
                if (type instanceof ArrayType) {
                    parts[0].add(cursor.valueStart(), cursor.valueLength());
                } else if (type instanceof MapType) {
                    parts[0].add(cursor.keyStart(), cursor.keyLength());
                    parts[1].add(cursor.valueStart(), cursor.valueLength());
                } else {
                    int place = keys.placeOf(data, cursor);
                    if (place >= 0 && (type instanceof StructType || tag == NestedDecoder.NULL)) {
                        parts[place].set(row, cursor.valueStart(), cursor.valueLength());
                        tag = type instanceof UnionType ? place : 0;
                    }
                }
            }
            if (!cursor.isComplete()) {
                throw findings.malformed(start, Findings.show(data, start, end) + " is not valid JSON");
            }
            return tag;
        };
    }

    /** A union is an object with one member, whose key is the tag. */
    private static List<Field> fieldsOf(DataType type) {
        if (type instanceof UnionType union) {
            return IntStream.range(0, union.alternatives().size())
                    .mapToObj(tag -> new Field(
                            Integer.toString(tag), union.alternatives().get(tag)))
                    .toList();
        }
        return type instanceof StructType struct ? struct.fields() : List.of();
    }

    private static void unwrap(Cells cells, int row) {
        byte[] data = cells.data();
        int start = cells.starts()[row];
        int end = start + cells.lengths()[row];
        if (data[start] == '"') {
            cells.set(row, start + 1, unescape(data, start + 1, end - 1) - start - 1);
        } else if (data[start] == '{' || data[start] == '[') {
            cells.set(row, start, removeSpaces(data, start, end) - start);
        }
    }

    /** Rewrites a string's contents in place, which never makes them longer, and returns their new end. */
    static int unescape(byte[] data, int start, int end) {
        int written = Lines.indexOf(data, start, end, (byte) '\\');
        int position = written;
        while (position < end) {
            int unit = codeUnit(data, position, end);
            if (unit >= 0) {
                position += UNICODE_ESCAPE_BYTES;
                int low = Character.isHighSurrogate((char) unit) ? codeUnit(data, position, end) : -1;
                if (low >= 0 && Character.isLowSurrogate((char) low)) {
                    unit = Character.toCodePoint((char) unit, (char) low);
                    position += UNICODE_ESCAPE_BYTES;
                }
                written = putUtf8(unit, data, written);
            } else if (data[position] == '\\' && position + 1 < end && "\"\\/bfnrt".indexOf(data[position + 1]) >= 0) {
                data[written++] = (byte) "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(data[position + 1]));
                position += 2;
            } else {
                data[written++] = data[position++];
            }
        }
        return written;
    }

    /** The number in the Unicode escape at this position, or -1 if there is none. */
    private static int codeUnit(byte[] data, int position, int end) {
        if (position + UNICODE_ESCAPE_BYTES > end || data[position] != '\\' || data[position + 1] != 'u') {
            return -1;
        }
        int unit = 0;
        for (int i = 2; i < UNICODE_ESCAPE_BYTES && unit >= 0; i++) {
            unit = HexFormat.isHexDigit(data[position + i])
                    ? unit << 4 | HexFormat.fromHexDigit(data[position + i])
                    : -1;
        }
        return unit;
    }

    /** Half a surrogate pair becomes a question mark, as in Java's own encoder. */
    private static int putUtf8(int codePoint, byte[] data, int position) {
        boolean half = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        if (codePoint < 0x80 || half) {
            data[position] = (byte) (half ? '?' : codePoint);
            return position + 1;
        }
        int length = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        data[position] = (byte) ((0xFF00 >> length) | (codePoint >> (6 * (length - 1))));
        for (int i = 1; i < length; i++) {
            data[position + i] = (byte) (0x80 | ((codePoint >> (6 * (length - 1 - i))) & 0x3F));
        }
        return position + length;
    }

    /** An object or array in a string column is its own text, which Hive gives without white space. */
    private static int removeSpaces(byte[] data, int start, int end) {
        int written = start;
        for (int position = start; position < end; ) {
            int next = data[position] == '"'
                    ? Math.min(end, JsonCursor.endOfString(data, position, end) + 1)
                    : position + 1;
            if ((data[position] & 0xFF) > ' ') {
                System.arraycopy(data, position, data, written, next - position);
                written += next - position;
            }
            position = next;
        }
        return written;
    }
}
