package dev.skep.storage.cells;

import dev.skep.data.text.TextBuffer;
import dev.skep.data.vector.FlatVector;
import dev.skep.storage.ScanRequest;
import java.util.List;

/** What a SerDe knows: how a row is laid out in one record of bytes, whatever kind of file holds the records. */
public interface RowSyntax {
    Splitter splitter(ScanRequest request, Findings findings);

    /** A decoder for the cells of the layout's column at this place. */
    CellDecoder decoder(int column, Findings findings);

    /** Takes whether records will be lines, so that they must hold no line break. */
    Printer printer(boolean asLines);

    /** Cuts records into cells. For one thread. */
    @FunctionalInterface
    interface Splitter {
        /** Sets the record's cells in the table's current row, and returns false if the record stands for no row. */
        boolean split(byte[] data, int start, int end, CellTable table);
    }

    /** Writes records. For one thread. */
    @FunctionalInterface
    interface Printer {
        /** Appends the row's record, with nothing after it. A row that could not be read back is a user error. */
        void print(FlatVector[] columns, int row, TextBuffer out);

        /** What to tell the user about the records printed so far. */
        default List<String> warnings() {
            return List.of();
        }
    }
}
