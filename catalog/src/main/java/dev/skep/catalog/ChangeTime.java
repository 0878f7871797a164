package dev.skep.catalog;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * The time at which a table's or a partition's definition or files last changed. Metastores store it among the
 * properties, but a {@link Table} or a {@link Partition} is read without it: it changes with every write, and writers
 * would take that for a changed definition. The catalog gives it on request.
 */
public final class ChangeTime {
    /** Holds seconds since 1970. */
    public static final String PROPERTY = "transient_lastDdlTime";

    private ChangeTime() {}

    /** The time in stored properties, or the fallback if they have none. */
    public static long in(Map<String, String> stored, long fallback) {
        String seconds = stored.getOrDefault(PROPERTY, "");
        return seconds.matches("\\d{1,18}") ? Long.parseLong(seconds) : fallback;
    }

    public static Map<String, String> with(Map<String, String> properties, long seconds) {
        Map<String, String> stored = new HashMap<>(properties);
        stored.put(PROPERTY, Long.toString(seconds));
        return stored;
    }

    public static Map<String, String> withNow(Map<String, String> properties) {
        return with(properties, Instant.now().getEpochSecond());
    }

    public static Map<String, String> without(Map<String, String> stored) {
        Map<String, String> properties = new HashMap<>(stored);
        properties.remove(PROPERTY);
        return properties;
    }
}
