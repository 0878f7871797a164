package dev.skep.storage;

import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Vector;
import java.util.List;

/** Writes one file, on one thread. Failures are user errors. */
public interface BatchWriter extends AutoCloseable {
    /** Writes the selected rows of borrowed vectors, one for each column of the layout and of its type. */
    void write(Vector[] columns, Selection rows);

    /** Completes the file, and returns the size of its values before encoding: Hive's {@code rawDataSize}. */
    long finish();

    /** What to tell the user about the rows written so far. */
    default List<String> warnings() {
        return List.of();
    }

    /** Lets go of the file. Without {@link #finish} before, what is left of it is rubbish for the caller to remove. */
    @Override
    void close();
}
