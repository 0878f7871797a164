package dev.skep.storage.columnar;

/**
 * Tells from a file's metadata how wide the rows of the requested columns are, before any of them is decoded.
 *
 * @param <P> a stripe or a row group
 */
@FunctionalInterface
public interface RowWidths<P> {
    /** About the bytes of a row, where these rows of the part are widest. It may be 0 if they are narrow. */
    long bytesPerRow(P part, long fromRow, long toRow);
}
