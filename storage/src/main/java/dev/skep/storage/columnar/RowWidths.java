package dev.skep.storage.columnar;

import java.util.List;

/**
 * Tells from a file's metadata how wide the rows of the requested columns are, before any of them is decoded.
 *
 * @param <P> a stripe or a row group
 */
@FunctionalInterface
public interface RowWidths<P> {
    /** About the bytes of a row, where these rows of the part are widest. It may be 0 if they are narrow. */
    long bytesPerRow(P part, long fromRow, long toRow);

    /**
     * The places of the requested columns in which, in the part last asked about, any number of rows may share a value that
     * is far wider than the average. Only decoding them tells how wide their rows are.
     */
    default List<Integer> unevenColumns() {
        return List.of();
    }
}
