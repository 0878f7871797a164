package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.data.SkepException;
import dev.skep.storage.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs in a child process, which has small file systems of its own where {@code unshare} may mount them. */
class SmallDiskTest {
    private static final int MEGABYTE = 1 << 20;

    @Test
    void theTrashAndMovesWorkOnSmallDisks(@TempDir Path scratch) throws Exception {
        Files.createDirectory(scratch.resolve("small"));
        Files.createDirectory(scratch.resolve("other"));
        Files.createDirectories(scratch.resolve("a table/p=1/q=1"));
        List<String> mounted = List.of("sh", "-c", """
                unshare -rm sh -c 'mount -t tmpfs -o size=20m none "$0/small" &&
                  mount -t tmpfs -o size=1m none "$0/a table/p=1/q=1" &&
                  mount -t tmpfs -o size=4m none "$0/other" && exec "$@"' "$@"
                """, "sh", scratch.toString());
        assumeTrue(run(mounted, List.of("true")) == 0);
        assertThat(run(mounted, ChildProcesses.command(scratch, SmallDiskTest.class, scratch)))
                .isZero();
    }

    private static int run(List<String> prefix, List<String> command) throws Exception {
        return ChildProcesses.start(
                        Stream.concat(prefix.stream(), command.stream()).toList())
                .waitFor();
    }

    public static void main(String[] arguments) throws Exception {
        Path scratch = Path.of(arguments[0]);
        Path home = scratch.resolve("small/home");
        onlyReplacedFilesGoEarly(home);
        aFullDiskCanBeEmptied(home);
        directoriesMoveBetweenDisks(home, scratch.resolve("other"));
        earlierTrashOutlivesItsDirectory(home, scratch.resolve("other"));
        aTableAtAMountPointIsDropped(home, scratch.resolve("other"));
        aMountPointInADroppedTableStays(home, scratch.resolve("a table"));
        aCopyKnowsAnOriginalThatItCannotWrite(home, scratch);
    }

    private static void aCopyKnowsAnOriginalThatItCannotWrite(Path home, Path scratch) throws Exception {
        Path data = scratch.resolve("data");
        Writes.run(home, "CREATE TABLE outside LOCATION '" + data + "' AS SELECT 1 AS n");
        Path copy = Writes.copy(home, scratch.resolve("copy"));
        assertThat(run(List.of("mount", "--bind", "-o", "ro"), List.of(home.toString(), home.toString())))
                .isZero();
        Writes.run(copy, "DROP TABLE outside PURGE");
        assertThat(data.resolve("000000_0")).hasContent("1");
    }

    private static void aMountPointInADroppedTableStays(Path home, Path table) {
        Writes.run(home, """
                CREATE TABLE nested (n int) PARTITIONED BY (p int, q int) LOCATION '%s';
                INSERT INTO nested VALUES (1, 1, 1); INSERT INTO nested VALUES (2, 2, 2); DROP TABLE nested""".formatted(table));
        assertThat(table.resolve("p=1/q=1")).isDirectory();
        assertThat(table.resolve("p=2")).doesNotExist();
        assertThat(Writes.rows(home, "RESTORE TABLE nested; SELECT n FROM nested"))
                .containsExactlyInAnyOrder("1", "2");
        Writes.run(home, "DROP TABLE nested; EMPTY TRASH");
        assertThat(table.resolve("p=1/q=1")).isEmptyDirectory();
    }

    private static String megabytes(int count) {
        return "SELECT repeat('x', " + count * MEGABYTE + ") AS s";
    }

    private static List<String> trashed(Path home) {
        return Writes.rows(home, "SHOW TRASH").stream()
                .map(row -> row.split("\\|")[4])
                .toList();
    }

    private static void onlyReplacedFilesGoEarly(Path home) {
        assertThat(Writes.warnings(home, """
                CREATE TABLE dropped AS BIG; DROP TABLE dropped;
                CREATE TABLE a AS BIG; INSERT OVERWRITE TABLE a SELECT 'small';
                CREATE TABLE b AS BIG; INSERT OVERWRITE TABLE b BIG""".replace("BIG", megabytes(3)))).isEmpty();

        assertThat(Writes.warnings(home, "INSERT OVERWRITE TABLE b " + megabytes(4)))
                .singleElement()
                .asString()
                .contains("is nearly full")
                .endsWith("undone: INSERT OVERWRITE a.");
        assertThat(trashed(home)).containsExactly("INSERT OVERWRITE b", "INSERT OVERWRITE b", "DROP default.dropped");

        for (int night = 0; night < 4; night++) {
            Writes.run(home, "INSERT OVERWRITE TABLE b " + megabytes(4));
        }
        assertThat(trashed(home)).contains("DROP default.dropped");
    }

    private static void aFullDiskCanBeEmptied(Path home) throws IOException {
        Writes.run(home, "EMPTY TRASH FOR TABLE b; DROP TABLE b");
        assertThatThrownBy(() -> Writes.run(home, "CREATE TABLE huge AS " + megabytes(15)))
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.describe()).contains("No space", "EMPTY TRASH"));

        Path filler = home.resolveSibling("filler");
        Files.write(filler, new byte[(int) Files.getFileStore(home).getUsableSpace()]);
        assertThatThrownBy(() -> Writes.run(home, "INSERT INTO a VALUES ('more')"))
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.describe()).contains("EMPTY TRASH"));
        assertThat(trashed(home)).containsExactly("DROP default.b", "DROP default.dropped");
        Writes.run(home, "EMPTY TRASH");
        assertThat(Files.getFileStore(home).getUsableSpace()).isGreaterThan(6 * MEGABYTE);
        Files.delete(filler);
    }

    private static void directoriesMoveBetweenDisks(Path home, Path other) throws IOException {
        Writes.run(home, """
                CREATE DATABASE far LOCATION '%s/far'; CREATE TABLE t (n int) PARTITIONED BY (p int);
                CREATE TABLE far.u LIKE t; INSERT INTO t VALUES (1, 1), (2, 2)""".formatted(other));
        Files.setPosixFilePermissions(home.resolve("warehouse/t/p=2"), PosixFilePermissions.fromString("rwx------"));
        assertThat(Writes.rows(home, """
                ALTER TABLE far.u EXCHANGE PARTITION (p=1) WITH TABLE t; ALTER TABLE t RENAME TO far.t;
                SELECT n, INPUT__FILE__NAME FROM far.u UNION ALL SELECT n, INPUT__FILE__NAME FROM far.t"""))
                .containsExactlyInAnyOrder(
                        "1|file://" + other + "/far/u/p=1/000000_0", "2|file://" + other + "/far/t/p=2/000000_0");
        assertThat(home.resolve("warehouse/t")).doesNotExist();
        assertThat(Files.getPosixFilePermissions(other.resolve("far/t/p=2"))).hasSize(3);

        assertThat(Writes.rows(
                        home, "RESTORE TABLE far.t; RESTORE TABLE t; SELECT n FROM t UNION ALL SELECT -n FROM far.u"))
                .containsExactlyInAnyOrder("1", "2");
        Writes.run(
                home,
                "ALTER TABLE t SET TBLPROPERTIES ('auto.purge'='true'); EMPTY TRASH; ALTER TABLE t RENAME TO far.t");
        assertThat(trashed(home)).isEmpty();
        Writes.run(home, "DROP DATABASE far CASCADE; EMPTY TRASH");
    }

    private static void earlierTrashOutlivesItsDirectory(Path home, Path other) throws IOException {
        Path outer = other.resolve("far/outer");
        for (String removal : List.of(
                "INSERT OVERWRITE DIRECTORY '" + outer + "' SELECT 1; EMPTY TRASH FOR TABLE around",
                "DROP TABLE around PURGE",
                "ALTER TABLE around RENAME TO near; DROP TABLE near PURGE")) {
            Files.createDirectories(outer.resolve("deep"));
            assertThat(Writes.rows(home, """
                    CREATE TABLE lower LOCATION '%1$s/deep/lower' AS SELECT 4 AS n; DROP TABLE lower;
                    CREATE TABLE around (n int) LOCATION '%1$s'; %2$s;
                    RESTORE TABLE lower; SELECT n FROM lower""".formatted(outer, removal)))
                    .as(removal)
                    .containsExactly("4");
            Writes.run(home, "DROP TABLE lower PURGE; DROP TABLE IF EXISTS around PURGE; EMPTY TRASH");
        }
    }

    private static void aTableAtAMountPointIsDropped(Path home, Path other) throws IOException {
        FileTrees.delete(other.resolve("far"));
        assertThat(Writes.rows(home, """
                CREATE TABLE top (n int) LOCATION '%s'; INSERT INTO top VALUES (7); DROP TABLE top; RESTORE TABLE top;
                SELECT n FROM top""".formatted(other))).containsExactly("7");
        Writes.run(home, "DROP TABLE top PURGE");
        assertThat(other).isEmptyDirectory();
    }
}
