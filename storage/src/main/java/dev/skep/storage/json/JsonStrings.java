package dev.skep.storage.json;

import dev.skep.storage.cells.TextCheck;
import dev.skep.storage.text.Lines;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;

/** Turns JSON text into the text that it stands for. All is done in place, and never makes the text longer. */
final class JsonStrings {
    private static final int UNICODE_ESCAPE_BYTES = 6;

    // The letters after a backslash, and the characters that they stand for.
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String LENIENT_ESCAPES = ESCAPES + "'av";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t'\007\013";

    private JsonStrings() {}

    static boolean isQuote(byte first, boolean lenient) {
        return first == '"' || (lenient && first == '\'');
    }

    /** The text of a key or a string, with or without quotes. The data is left as it is. */
    static String textOf(byte[] data, int start, int length, boolean lenient) {
        if (!isQuote(data[start], lenient)) {
            return new String(data, start, length, StandardCharsets.UTF_8);
        }
        byte[] copy = Arrays.copyOfRange(data, start + 1, start + length - 1);
        return new String(copy, 0, unescape(copy, 0, copy.length, lenient), StandardCharsets.UTF_8);
    }

    /** Rewrites a string's contents in place, which never makes them longer, and returns their new end. */
    static int unescape(byte[] data, int start, int end, boolean lenient) {
        String escapes = lenient ? LENIENT_ESCAPES : ESCAPES;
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
            } else if (data[position] == '\\' && position + 1 < end && escapes.indexOf(data[position + 1]) >= 0) {
                data[written++] = (byte) ESCAPED.charAt(escapes.indexOf(data[position + 1]));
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

    /** An object or array in a string column is its own text, which Hive gives without white space. Returns its new end. */
    static int compact(byte[] data, int start, int end, JsonOptions options) {
        int written = start;
        int lastString = -1;
        for (int position = start; position < end; ) {
            int next = position + 1;
            if ((data[position] & 0xFF) > ' ') {
                data[written] = data[position];
                boolean isString = data[written] == '"'
                        || (options.openX() && written > start && JsonCursor.opensSingleQuotes(data, start, written));
                if (isString) {
                    next = Math.min(end, JsonCursor.endOfString(data, position, end) + 1);
                    System.arraycopy(data, position, data, written, next - position);
                    useDoubleQuotes(data, written, written + next - position);
                } else if (data[written] == ':' && lastString >= 0 && options.lowersKeys()) {
                    toLowerCase(data, lastString, written);
                }
                lastString = isString ? written : -1;
                written += next - position;
            }
            position = next;
        }
        return written;
    }

    /** Lets the JSON functions read a string in single quotes, unless it would need other escapes. */
    private static void useDoubleQuotes(byte[] data, int start, int end) {
        if (data[start] == '\'' && Lines.indexOfEither(data, start, end, (byte) '"', (byte) '\\') == end) {
            data[start] = '"';
            data[end - 1] = '"';
        }
    }

    /** The few letters whose lower case takes another number of bytes stay as they are. */
    static void toLowerCase(byte[] data, int start, int end) {
        for (int position = start; position < end; ) {
            int length = Math.max(1, TextCheck.sequenceLength(data, position, end));
            if (length > 1) {
                byte[] lower = new String(data, position, length, StandardCharsets.UTF_8)
                        .toLowerCase(Locale.ROOT)
                        .getBytes(StandardCharsets.UTF_8);
                System.arraycopy(lower, 0, data, position, lower.length == length ? length : 0);
            } else if (data[position] >= 'A' && data[position] <= 'Z') {
                data[position] = (byte) Character.toLowerCase(data[position]);
            }
            position += length;
        }
    }
}
