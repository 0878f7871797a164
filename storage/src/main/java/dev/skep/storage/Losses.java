package dev.skep.storage;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hears of everything in a file that its rows do not show, and that writing those rows back would therefore erase. */
@FunctionalInterface
public interface Losses {
    /** The offset of a loss that belongs to no single row. */
    long NO_ROW = -1;

    /**
     * @param offset in a text file, a position within the row's record
     * @param column the table's column whose value is affected, or null if the loss lies outside the columns
     * @param description says where and what, and may be costly; it is valid only during this call
     */
    void report(long offset, @Nullable String column, Supplier<String> description);

    /** Reports a loss that declaring a column does not prevent. The remedy completes "To keep the data, ...". */
    default void report(long offset, @Nullable String column, Supplier<String> description, String remedy) {
        report(offset, column, description);
    }
}
