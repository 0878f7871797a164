package dev.skep.storage.text;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.storage.Container;
import dev.skep.storage.DataFile;
import dev.skep.storage.FileInput;
import dev.skep.storage.FileLayout;
import dev.skep.storage.StorageFormat;
import org.jspecify.annotations.Nullable;

/**
 * How a text file holds the delimiters that are declared as characters outside ASCII. Other programs write the whole
 * character. Hive reads and writes only the low byte of its code: 0xA7 for §, and 0x0C for the full-width comma.
 */
public enum DelimiterForm {
    CHARACTER,
    /** The low byte, wherever it stands. */
    BYTE,
    /** The low byte, except inside a UTF-8 character such as ç, which Hive would cut. */
    LONE_BYTE;

    /** The table property that chooses the form of new files. */
    public static final String PROPERTY = "skep.delimiter.form";

    static DelimiterForm forWriting(StorageFormat format) {
        String word = format.property(PROPERTY, CHARACTER.name()).strip();
        for (DelimiterForm form : values()) {
            if (form.name().equalsIgnoreCase(word)) {
                return form;
            }
        }
        throw new SkepException(
                ErrorCode.INVALID_VALUE, PROPERTY + " must be character, byte or lone_byte, not '" + word + "'");
    }

    /** Whether files of this layout can have more than one form. */
    public static boolean appliesTo(FileLayout layout) {
        return Container.of(layout.format()) == Container.TEXTFILE && Delimiters.declaresWide(layout.format());
    }

    /** The form of a file, or null if it has no delimiter that tells. */
    public static @Nullable DelimiterForm of(FileLayout layout, DataFile file) {
        try (FileInput input = FileInput.open(file)) {
            TextRange range =
                    TextRange.whole(input, TextOptions.of(layout.format()), RecordDelimiter.forWriting(layout));
            return DelimiterSample.formOf(layout, range);
        }
    }
}
