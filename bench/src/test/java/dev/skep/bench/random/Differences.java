package dev.skep.bench.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.bench.DuckDb;
import dev.skep.bench.Rows;
import dev.skep.session.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs queries on Skep and on DuckDB, and collects those whose rows differ. */
final class Differences {
    private static final int SHOWN_FAILURES = 8;
    private static final int SHOWN_ROWS = 20;

    private final List<String> failures = new ArrayList<>();
    private int asked;
    private int answered;

    /**
     * Returns DuckDB's rows. A query that DuckDB cannot run has none, and says nothing about Skep.
     *
     * @param settings statements for Skep to run first
     * @param query with {@link Spellings} for both engines
     */
    List<List<@Nullable Object>> compare(long seed, String settings, String query, Session skep, DuckDb duckDb) {
        asked++;
        List<List<@Nullable Object>> expected;
        try {
            expected = duckDb.query(Spellings.forDuckDb(query));
        } catch (IllegalStateException e) {
            return List.of();
        }
        answered++;
        String sql = Spellings.forSkep(query);
        String difference;
        try {
            List<List<@Nullable Object>> rows = skep.query(settings + sql).rows();
            difference = Rows.difference(rows, expected);
            if (difference != null && rows.size() + expected.size() <= SHOWN_ROWS) {
                difference = rows + " against " + expected;
            }
        } catch (RuntimeException e) {
            difference = e + " at " + Arrays.stream(e.getStackTrace()).limit(3).toList();
        }
        if (difference != null) {
            failures.add("seed " + seed + ": " + difference + "\n    " + settings + "\n    " + sql);
        }
        return expected;
    }

    void assertNone() {
        List<String> shortest = failures.stream()
                .sorted(Comparator.comparingInt(String::length))
                .limit(SHOWN_FAILURES)
                .toList();
        assertThat(failures.size())
                .withFailMessage("%d queries differ. The shortest:%n%s", failures.size(), String.join("\n", shortest))
                .isZero();
        assertThat(answered).as("queries that DuckDB answers").isGreaterThanOrEqualTo(asked * 9 / 10);
    }
}
