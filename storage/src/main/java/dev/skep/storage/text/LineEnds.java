package dev.skep.storage.text;

/** LF, CRLF and CR each end a record. */
final class LineEnds implements RecordEnds {
    @Override
    public int end(byte[] data, int from, int limit) {
        return Lines.end(data, from, limit);
    }

    @Override
    public int after(byte[] data, int end, int limit) {
        return Lines.after(data, end, limit);
    }

    @Override
    public int afterLast(byte[] data, int from, int limit) {
        // A CR at the very end may be the first half of a CRLF.
        return Lines.lastStart(data, from, limit > from && data[limit - 1] == '\r' ? limit - 1 : limit);
    }

    @Override
    public int startOfLast(int count, byte[] data, int from, int limit) {
        return Lines.startOfLast(count, data, from, limit);
    }

    @Override
    public byte[] terminator() {
        return new byte[] {'\n'};
    }
}
