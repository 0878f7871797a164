package dev.skep.storage.text;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.data.time.ParsedTimes;
import dev.skep.data.vector.FlatVector;
import java.nio.charset.StandardCharsets;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The SerDe property {@code timestamp.formats}: patterns, separated by commas, that are tried in turn. */
final class TimestampFormats {
    private static final Pattern MILLISECONDS = Pattern.compile("(-?\\d{1,15})(\\.\\d*)?");

    private final List<DateTimeFormatter> patterns = new ArrayList<>();
    private final boolean toUtc;
    private boolean milliseconds;

    /** With {@code toUtc}, a time that has a zone is shifted to UTC. Otherwise its zone is dropped, as in Hive. */
    TimestampFormats(String property, boolean toUtc) {
        this.toUtc = toUtc;
        for (String escaped : property.split("(?<!\\\\),")) {
            String pattern = escaped.replace("\\,", ",");
            try {
                switch (pattern.strip().toLowerCase(Locale.ROOT)) {
                    case "millis" -> milliseconds = true;
                    case "iso8601" -> patterns.add(DateTimeFormatter.ISO_DATE_TIME);
                    case "rfc1123" -> patterns.add(DateTimeFormatter.RFC_1123_DATE_TIME);
                    default -> patterns.add(DateTimeFormatter.ofPattern(withAnyFraction(pattern), Locale.US));
                }
            } catch (IllegalArgumentException e) {
                throw new SkepException(
                        ErrorCode.INVALID_VALUE,
                        "'" + pattern + "' in timestamp.formats is no pattern: " + e.getMessage(),
                        e);
            }
        }
    }

    /** Hive's patterns are Joda's, in which {@code SSS} also reads fewer digits. */
    private static String withAnyFraction(String pattern) {
        return Pattern.compile("(?<=s[.,])S+").matcher(pattern).replaceAll(digits -> {
            StringBuilder choices = new StringBuilder();
            for (int count = digits.group().length(); count > 0; count--) {
                choices.append('[').repeat('S', count).append(']');
            }
            return choices.toString();
        });
    }

    /** Writes the timestamp to the row, or returns false if no pattern fits. */
    boolean parse(byte[] data, int start, int length, FlatVector out, int row) {
        String text = new String(data, start, length, StandardCharsets.UTF_8).strip();
        for (DateTimeFormatter pattern : patterns) {
            LocalDateTime time = parse(pattern, text);
            if (time != null) {
                out.set(row, time);
                return true;
            }
        }
        Matcher number = MILLISECONDS.matcher(text);
        if (milliseconds && number.matches()) {
            out.set(
                    row,
                    Instant.ofEpochMilli(Long.parseLong(number.group(1)))
                            .atOffset(ZoneOffset.UTC)
                            .toLocalDateTime());
            return true;
        }
        return false;
    }

    private @Nullable LocalDateTime parse(DateTimeFormatter pattern, String text) {
        // Trying without an exception first keeps a table with several patterns fast.
        ParsePosition position = new ParsePosition(0);
        if (pattern.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
            return null;
        }
        try {
            TemporalAccessor fields = pattern.parse(text);
            if (toUtc && fields.isSupported(ChronoField.INSTANT_SECONDS)) {
                return LocalDateTime.ofInstant(Instant.from(fields), ZoneOffset.UTC);
            }
            LocalDate date = fields.query(TemporalQueries.localDate());
            return date == null ? null : date.atTime(ParsedTimes.timeOfDay(fields));
        } catch (DateTimeException e) {
            return null;
        }
    }
}
