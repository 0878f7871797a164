package dev.skep.storage.text;

import dev.skep.data.type.Field;
import dev.skep.storage.FileLayout;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's {@link DelimiterForm} from its first records. Values may hold the other form's bytes, so the field
 * delimiter is the one that more records have equally often. If that does not tell, the nested values do.
 */
final class DelimiterSample {
    private static final int SAMPLE_RECORDS = 500;

    private final List<Field> columns;
    private final Map<DelimiterForm, Delimiters> delimiters = new EnumMap<>(DelimiterForm.class);

    /** For each form, the number of records that have each count of field delimiters above zero. */
    private final Map<DelimiterForm, Map<Integer, Integer>> shapes = new EnumMap<>(DelimiterForm.class);

    private final Delimiters characters;
    private final Delimiters loneBytes;
    private int records;
    private boolean hasCharacter;
    private boolean hasByte;
    private boolean hasUnusualByte;

    private DelimiterSample(FileLayout layout) {
        columns = layout.columns();
        characters = new Delimiters(layout, DelimiterForm.CHARACTER);
        loneBytes = new Delimiters(layout, DelimiterForm.LONE_BYTE);
        if (characters.isWide(0)) {
            for (DelimiterForm form : DelimiterForm.values()) {
                delimiters.put(form, new Delimiters(layout, form));
            }
        }
    }

    /** Null if nothing in the file tells. */
    static @Nullable DelimiterForm formOf(FileLayout layout, TextRange file) {
        DelimiterSample sample = new DelimiterSample(layout);
        file.visitRecords((data, start, end, _) -> sample.add(data, start, end));
        return sample.form();
    }

    /** Returns whether more records are needed. */
    private boolean add(byte[] data, int start, int end) {
        delimiters.forEach((form, each) -> {
            int count = countFields(each, data, start, end) - 1;
            if (count > 0) {
                shapes.computeIfAbsent(form, _ -> new HashMap<>()).merge(count, 1, Integer::sum);
            }
        });
        boolean valuesCanTell = characters.hasWideInValues();
        if (valuesCanTell) {
            inspectValues(data, start, end);
        }
        return ++records < SAMPLE_RECORDS || (valuesCanTell && form() == null);
    }

    private static int countFields(Delimiters form, byte[] data, int start, int end) {
        Separator separator = form.separator(0);
        int count = 0;
        for (int from = start; from <= end; from = form.next(separator, data, from, end) + separator.length()) {
            count++;
        }
        return count;
    }

    private void inspectValues(byte[] data, int start, int end) {
        Separator fields = characters.separator(0);
        int from = start;
        for (int column = 0; column < columns.size() && from <= end; column++) {
            int to = characters.next(fields, data, from, end);
            int depth = Delimiters.depth(columns.get(column).type());
            for (int level = 1; level <= depth; level++) {
                if (characters.isWide(level)) {
                    hasCharacter |= characters.next(characters.separator(level), data, from, to) < to;
                    noteByte(
                            loneBytes.separator(level),
                            loneBytes.next(loneBytes.separator(level), data, from, to) < to);
                }
            }
            from = to + fields.length();
        }
        if (characters.hasWideEscape()) {
            for (int position = start; position < end; position++) {
                hasCharacter |= characters.escape().isAt(data, start, position, end);
                noteByte(loneBytes.escape(), loneBytes.escape().isAt(data, start, position, end));
            }
        }
    }

    private void noteByte(Separator separator, boolean found) {
        hasByte |= found;
        hasUnusualByte |= found && characters.isUnusual(separator.first());
    }

    private int score(DelimiterForm form) {
        return shapes.getOrDefault(form, Map.of()).values().stream().reduce(0, Math::max);
    }

    private @Nullable DelimiterForm form() {
        int whole = score(DelimiterForm.CHARACTER);
        int lone = score(DelimiterForm.LONE_BYTE);
        if (lone > whole
                || (lone > 0
                        && lone == whole
                        && characters.isUnusual(loneBytes.separator(0).first()))) {
            // Values that are not UTF-8 can end with a byte that makes a character of the delimiter.
            return score(DelimiterForm.BYTE) > lone ? DelimiterForm.BYTE : DelimiterForm.LONE_BYTE;
        }
        if (whole > 0 || (hasCharacter && !hasUnusualByte)) {
            return DelimiterForm.CHARACTER;
        }
        return hasByte ? DelimiterForm.LONE_BYTE : null;
    }
}
