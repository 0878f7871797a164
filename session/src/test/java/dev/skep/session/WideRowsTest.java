package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.SkepException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs statements in a heap that is far too small for 4,096 of their rows. */
class WideRowsTest {
    private static final long WIDTH = 64_000;
    private static final long ROWS = 2000;
    private static final long TOTAL = ROWS * WIDTH;

    /** A statement, and the one value that it gives, if any. */
    private record Case(String sql, String expected) {}

    private static final class Cases {
        final List<Case> all = new ArrayList<>();

        void run(String sql) {
            all.add(new Case(sql, "[]"));
        }

        void expect(long value, String sql) {
            all.add(new Case(sql, "[[" + value + "]]"));
        }
    }

    private static List<Case> cases() {
        Cases cases = new Cases();
        cases.run("SET skep.threads=2");
        cases.run("CREATE TABLE n AS SELECT i, 0 AS k FROM (SELECT posexplode(split(space(1999), ' ')) AS (i, x)) a");
        cases.run("CREATE TABLE one AS SELECT 0 AS k, repeat('x', 64000) AS s, split(space(7999), ' ') AS a");
        String wide = "repeat(md5(cast(i AS string)), 2000)";
        for (String format : List.of("orc", "parquet", "rcfile", "sequencefile", "avro", "textfile")) {
            cases.run("CREATE TABLE t_" + format + " STORED AS " + format + " AS SELECT i, " + wide + " AS s FROM n");
            cases.expect(TOTAL + ROWS, "SELECT sum(length(concat(s, i % 10))) FROM t_" + format);
        }
        for (String format : List.of("orc", "parquet")) {
            String stored = format + " STORED AS " + format + " AS SELECT i, ";
            cases.run("CREATE TABLE same_" + stored + "s FROM n JOIN one USING (k)");
            cases.expect(TOTAL + ROWS, "SELECT sum(length(concat(s, i % 10))) FROM same_" + format);
            cases.run("CREATE TABLE lists_" + stored + "a FROM n JOIN one USING (k)");
            cases.expect(ROWS * 8000, "SELECT sum(size(a)) FROM lists_" + format);
            cases.run("CREATE TABLE skewed_" + stored + "if(p = 100, " + wide + ", '') AS s"
                    + " FROM (SELECT posexplode(split(space(199), ' ')) AS (p, x)) e CROSS JOIN n SORT BY p");
            cases.expect(TOTAL, "SELECT sum(length(reverse(s))) FROM skewed_" + format);
        }
        // One wide value stands among many short ones in a dictionary, and half of the rows have it.
        for (String format : List.of("orc", "parquet")) {
            cases.run(
                    "CREATE TABLE mixed_" + format + " STORED AS " + format
                            + " AS SELECT i, v, array(v) AS a FROM (SELECT i, p, if(p < 2, s, concat(p, i)) AS v"
                            + " FROM n JOIN one USING (k) LATERAL VIEW posexplode(split(space(3), ' ')) e AS p, x SORT BY p DESC) a");
            cases.expect(2 * ROWS, "SELECT count(*) FROM mixed_" + format + " WHERE length(concat(v, i)) > 64000");
            cases.expect(2 * ROWS, "SELECT count(*) FROM mixed_" + format + " WHERE length(concat(a[0], i)) > 64000");
        }
        String copied = "SELECT sum(length(concat(s, i % 10))) FROM ";
        cases.expect(TOTAL + ROWS, copied + "one LATERAL VIEW posexplode(split(space(1999), ' ')) e AS i, x");
        cases.expect(TOTAL + ROWS, copied + "n LATERAL VIEW explode(array(repeat('x', 64000))) e AS s");
        cases.expect(TOTAL + ROWS, copied + "n JOIN one ON n.k = one.k");
        cases.expect(TOTAL + ROWS, copied + "one LEFT JOIN n ON n.k = one.k");
        cases.expect(TOTAL + ROWS, copied + "n CROSS JOIN one");
        cases.expect(ROWS / 10, "SELECT count(i) FROM n JOIN one ON n.k = one.k AND concat(s, i) LIKE '%7'");
        cases.expect(TOTAL, "SELECT sum(length(" + wide + ")) FROM n");
        cases.expect(TOTAL + 1999 * 1000, "SELECT sum(length(space(64000 + i))) FROM n");
        cases.expect(TOTAL, "SELECT sum(length(printf('%64000d', i))) FROM n");
        cases.expect(ROWS, "SELECT count(*) FROM n WHERE length(lpad(i, 64000, 'x')) > k");
        cases.expect(TOTAL + ROWS, "SELECT sum(length(concat(repeat('x', 64000), i % 10, substr(i, 9 + k)))) FROM n");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, s FROM t_orc DISTRIBUTE BY i SORT BY s) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, s FROM same_orc DISTRIBUTE BY i) a");
        cases.expect(300 * (WIDTH + 1), copied + "(SELECT i, s FROM t_orc ORDER BY s LIMIT 300) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT max(i) AS i, s FROM t_orc GROUP BY s) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, max(s) AS s FROM t_orc GROUP BY i) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, s FROM same_orc GROUP BY i, s WITH ROLLUP) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT row_number() OVER (ORDER BY i) AS i, s FROM t_orc) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT a.i, b.s FROM t_orc a JOIN t_parquet b ON a.s = b.s) a");
        cases.run("CREATE TABLE first AS SELECT i, k, if(i = 0, s, '') AS s FROM n JOIN one USING (k)");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, first_value(s) OVER (ORDER BY i) AS s FROM first) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, max(s) OVER (PARTITION BY k) AS s FROM first) a");
        cases.expect(TOTAL + ROWS, copied + "(SELECT i, max(s) OVER (ORDER BY i) AS s FROM first) a");
        cases.run("CREATE TABLE parts PARTITIONED BY (p) STORED AS orc AS SELECT s, i % 20 AS p FROM t_orc");
        cases.expect(TOTAL, "SELECT sum(length(s)) FROM parts");
        return cases.all;
    }

    @Test
    void onlyAFewRowsHaveToFit(@TempDir Path scratch) throws IOException, InterruptedException {
        List<String> command = ChildProcesses.command(scratch, WideRowsTest.class, scratch.resolve("home"));
        command.add(1, "-Xmx128m");
        Process child = ChildProcesses.start(command);
        List<String> lines = child.inputReader().lines().toList();

        assertThat(lines)
                .containsExactlyElementsOf(cases().stream()
                        .map(each -> each.sql() + ": " + each.expected())
                        .toList());
        assertThat(child.waitFor()).isZero();
    }

    public static void main(String[] arguments) {
        try (Session session = Home.open(Path.of(arguments[0])).newSession()) {
            for (Case each : cases()) {
                System.out.println(each.sql() + ": " + outcome(session, each.sql()));
            }
        }
    }

    private static String outcome(Session session, String sql) {
        try {
            return session.query(sql).rows().toString();
        } catch (SkepException e) {
            return e.describe();
        }
    }
}
