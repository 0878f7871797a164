package dev.skep.session.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.session.Home;
import dev.skep.session.Session;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeTimeTest {
    private static long lastChanged(Session session, String object) {
        return session.query("DESCRIBE FORMATTED " + object).rows().stream()
                .filter(row -> String.valueOf(row.get(1)).strip().equals("transient_lastDdlTime"))
                .mapToLong(row -> Long.parseLong(String.valueOf(row.get(2)).strip()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void eachChangeMovesTheTimeOfItsOwnTableOrPartition(@TempDir Path home) throws InterruptedException {
        try (Session session = Home.open(home).newSession()) {
            long start = Instant.now().getEpochSecond();
            session.query("""
                    CREATE TABLE idle (n int) TBLPROPERTIES ('transient_lastDdlTime' = '5');
                    CREATE TABLE written (n int); CREATE TABLE altered (n int); CREATE TABLE touched (n int);
                    CREATE TABLE emptied AS SELECT 1 n;
                    CREATE VIEW seen AS SELECT 1 n;
                    CREATE TABLE parts (n int) PARTITIONED BY (p int);
                    INSERT INTO parts VALUES (1, 1), (2, 2), (3, 3), (4, 4);
                    """);
            long made = Instant.now().getEpochSecond();
            while (Instant.now().getEpochSecond() == made) {
                Thread.sleep(20);
            }
            session.query("""
                    SELECT * FROM idle;
                    INSERT INTO written VALUES (1);
                    ALTER TABLE altered ADD COLUMNS (m int);
                    ALTER TABLE touched TOUCH;
                    TRUNCATE TABLE emptied;
                    ALTER VIEW seen AS SELECT 2 n;
                    INSERT OVERWRITE TABLE parts PARTITION (p=2) VALUES (5);
                    ALTER TABLE parts TOUCH PARTITION (p=3);
                    UPDATE parts SET n = 0 WHERE p = 4;
                    """);
            for (String same : List.of("idle", "parts", "parts PARTITION (p=1)")) {
                assertThat(lastChanged(session, same)).as(same).isBetween(start, made);
            }
            for (String changed : List.of(
                    "written",
                    "altered",
                    "touched",
                    "emptied",
                    "seen",
                    "parts PARTITION (p=2)",
                    "parts PARTITION (p=3)",
                    "parts PARTITION (p=4)")) {
                assertThat(lastChanged(session, changed)).as(changed).isGreaterThan(made);
            }
        }
    }
}
