package dev.skep.storage.json;

import dev.skep.storage.cells.CellTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the members of each line's object into cells. Lines mostly repeat the keys of the line before, so the bytes that
 * led up to each value there, such as {@code , "name": }, are tried first, and a key is read only where they differ.
 */
final class JsonMembers {
    private static final int MAX_LEADS = 1024;
    private static final int MAX_LEAD_BYTES = 64;

    private final JsonKeys keys;
    private Lead[] leads = {};

    private static final class Lead {
        final byte[] bytes = new byte[MAX_LEAD_BYTES];
        int length;

        /** The one column that the key supplies, or -1. */
        int column;

        /** What the key supplies if that is not so simple. */
        JsonKeys.@Nullable Match match;
    }

    JsonMembers(JsonKeys keys) {
        this.keys = keys;
    }

    /** Walks the object that the cursor has entered, to its end or to the first fault. */
    void cut(byte[] data, JsonCursor cursor, CellTable table) {
        keys.beginObject();
        for (int member = 0; ; member = Math.min(member + 1, MAX_LEADS - 1)) {
            if (member == leads.length) {
                leads = Arrays.copyOf(leads, member + 1);
                leads[member] = new Lead();
            }
            Lead lead = leads[member];
            if (!(cursor.skipLead(lead.bytes, lead.length) ? cursor.enterValue() : learn(lead, data, cursor))) {
                return;
            }
            if (lead.column >= 0) {
                table.set(lead.column, cursor.valueStart(), cursor.valueStart() + cursor.valueLength());
            } else if (lead.match != null) {
                supply(lead.match, cursor, table);
            }
        }
    }

    private void supply(JsonKeys.Match first, JsonCursor cursor, CellTable table) {
        for (JsonKeys.Match match = first; match != null; match = match.next()) {
            if (keys.wins(match)) {
                table.set(match.place(), cursor.valueStart(), cursor.valueStart() + cursor.valueLength());
            }
        }
    }

    private boolean learn(Lead lead, byte[] data, JsonCursor cursor) {
        int start = cursor.position();
        if (!cursor.next()) {
            return false;
        }
        int length = cursor.valueStart() - start;
        // An = could be the first half of => on another line.
        lead.length = length <= MAX_LEAD_BYTES && data[cursor.valueStart() - 1] != '=' ? length : 0;
        System.arraycopy(data, start, lead.bytes, 0, lead.length);
        JsonKeys.Match match = keys.matchOf(data, cursor);
        lead.match = match;
        lead.column = match != null && keys.isSimple() ? match.place() : -1;
        return true;
    }
}
