package dev.skep.storage.json;

import dev.skep.data.Bytes;
import dev.skep.storage.cells.Cells;
import dev.skep.storage.text.Lines;

/**
 * Walks the members of one JSON object, or the elements of one array, without looking into their values. A lenient cursor
 * also takes OpenX's syntax: single quotes or none, {@code =} or {@code =>} for the colon, semicolons for commas, a comma
 * at the end, and array elements that are left out.
 */
final class JsonCursor {
    private static final int NULL_WORD = 0x6C6C756E;
    private static final int LOWER_CASE = 0x20202020;

    private final boolean lenient;
    private byte[] data = {};
    private int position;
    private int limit;
    private byte closing;
    private boolean atFirst;
    private boolean failed;
    private int keyStart;
    private int keyEnd;
    private int valueStart;

    JsonCursor(boolean lenient) {
        this.lenient = lenient;
    }

    /** Starts on a value, or returns false if it does not begin with this bracket. */
    boolean enter(byte[] text, int start, int end, char opening) {
        data = text;
        position = start;
        limit = end;
        closing = (byte) (opening == '{' ? '}' : ']');
        atFirst = true;
        failed = peek() != opening;
        position++;
        return !failed;
    }

    /** Moves to the next member or element. False after the last, or where the text is no JSON. */
    boolean next() {
        int next = peek();
        if (next == closing) {
            position++;
            return false;
        }
        if (!atFirst) {
            if (!isSeparator(next)) {
                return fail();
            }
            position++;
            next = peek();
            if (lenient && next == closing) {
                position++;
                return false;
            }
        }
        atFirst = false;
        if (closing == '}') {
            return skipKey(next) ? enterValue() : fail();
        }
        if (lenient && next == ',') {
            valueStart = position;
            return true;
        }
        return enterValue();
    }

    private boolean isSeparator(int next) {
        return next == ',' || (lenient && next == ';');
    }

    /** Passes the key and its colon. */
    private boolean skipKey(int first) {
        keyStart = position;
        if (!(isQuote(first) ? skipString() : lenient && skipBareKey())) {
            return false;
        }
        keyEnd = position;
        int colon = peek();
        position++;
        if (lenient && colon == '=') {
            position += position < limit && data[position] == '>' ? 1 : 0;
            return true;
        }
        return colon == ':';
    }

    private boolean skipBareKey() {
        int end = position;
        while (end < limit && ",:]}\"[{;=".indexOf(data[end]) < 0) {
            end++;
        }
        return moveToTrimmed(end);
    }

    private boolean isQuote(int next) {
        return next == '"' || (lenient && next == '\'');
    }

    /** If exactly these bytes come next, takes them for all that precedes a member's value, and returns true. */
    boolean skipLead(byte[] lead, int length) {
        if (length == 0 || position + length > limit || !Bytes.equal(data, position, lead, 0, length)) {
            return false;
        }
        position += length;
        atFirst = false;
        return true;
    }

    /** Finds the value that comes next, or returns false if there is none. */
    boolean enterValue() {
        int next = peek();
        valueStart = position;
        return (isQuote(next) ? skipString() : (next == '{' || next == '[') ? skipNested() : skipScalar()) || fail();
    }

    /** After the last member: whether all was well-formed, and nothing follows. */
    boolean isComplete() {
        return !failed && peek() < 0;
    }

    /** After the last member: whether all was well-formed up to the closing bracket. */
    boolean isClosed() {
        return !failed;
    }

    /** After the closing bracket: passes one comma and any white space, and returns the position after them. */
    int skipToNextValue() {
        if (isSeparator(peek())) {
            position++;
            peek();
        }
        return position;
    }

    /** Whether the value that was entered is all white space. */
    boolean isBlank() {
        return position > limit;
    }

    /** After the last value, or the opening bracket. */
    int position() {
        return position;
    }

    /** The key, with its quotes if it has any. */
    int keyStart() {
        return keyStart;
    }

    int keyLength() {
        return keyEnd - keyStart;
    }

    int valueStart() {
        return valueStart;
    }

    /** {@link Cells#ABSENT} for {@code null}. */
    int valueLength() {
        int length = position - valueStart;
        if (lenient
                && (length == 0
                        || (length == Integer.BYTES
                                && (Bytes.prefix(data, valueStart, length) | LOWER_CASE) == NULL_WORD))) {
            return Cells.ABSENT;
        }
        return data[valueStart] == 'n' && Bytes.prefix(data, valueStart, length) == NULL_WORD ? Cells.ABSENT : length;
    }

    private boolean fail() {
        failed = true;
        return false;
    }

    /** The next byte that is not white space, or -1. */
    private int peek() {
        while (position < limit) {
            int next = data[position] & 0xFF;
            if (next > ' ') {
                return next;
            }
            position++;
        }
        return -1;
    }

    private boolean skipString() {
        int end = endOfString(data, position, limit);
        position = end + 1;
        return end < limit;
    }

    /** The position of the quote that closes the one at {@code start}, or {@code limit}. */
    static int endOfString(byte[] data, int start, int limit) {
        byte quote = data[start];
        int end = Lines.indexOfEither(data, start + 1, limit, quote, (byte) '\\');
        while (end < limit && data[end] == '\\') {
            end = Lines.indexOfEither(data, end + 2, limit, quote, (byte) '\\');
        }
        return end;
    }

    private boolean skipNested() {
        int depth = 0;
        for (int i = position; i < limit; i++) {
            // Square and curly brackets differ in one bit.
            int folded = data[i] | 0x20;
            if (data[i] == '"' || (lenient && opensSingleQuotes(data, position, i))) {
                i = endOfString(data, i, limit);
            } else if (folded == '{') {
                depth++;
            } else if (folded == '}' && --depth == 0) {
                position = i + 1;
                return true;
            }
        }
        return false;
    }

    /** Whether an apostrophe stands here and begins a string. In the middle of a word without quotes, it does not. */
    static boolean opensSingleQuotes(byte[] data, int start, int position) {
        if (data[position] != '\'') {
            return false;
        }
        int before = position - 1;
        while (before > start && (data[before] & 0xFF) <= ' ') {
            before--;
        }
        return "[{,;:=>".indexOf(data[before]) >= 0;
    }

    private boolean skipScalar() {
        int end = Lines.indexOfAny(data, position, limit, (byte) ',', closing, (byte) '"');
        if (lenient) {
            end = Lines.indexOf(data, position, end, (byte) ';');
        }
        // A value with a quote in it has swallowed the next key, so a comma is missing.
        boolean hasQuote = end < limit && data[end] == '"';
        return moveToTrimmed(end) && !hasQuote;
    }

    /** Moves on to this end of a word, less the white space before it. False if that leaves nothing. */
    private boolean moveToTrimmed(int end) {
        int start = position;
        position = end;
        while (position > start && (data[position - 1] & 0xFF) <= ' ') {
            position--;
        }
        return position > start;
    }
}
