package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.storage.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No write opens a table's rows to users who could not read them before. */
class PrivateFilesTest {
    @TempDir
    Path scratch;

    private Path home;
    private Path data;

    @BeforeEach
    void createTable() throws IOException {
        home = scratch.resolve("home");
        data = Files.createDirectory(scratch.resolve("data"));
        Files.writeString(data.resolve("a"), "1\n2\n");
        Files.writeString(scratch.resolve("loaded"), "3\n");
        Writes.run(home, "CREATE TABLE t (n int) LOCATION '" + data + "'");
        chmod(home.resolve("work"), "rwxr-xr-x");
    }

    private static void chmod(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static List<String> modesIn(Path directory) {
        try {
            List<String> modes = new ArrayList<>();
            for (Path child : FileTrees.children(directory)) {
                modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(child)));
            }
            return modes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t VALUES (3); INSERT INTO t VALUES (4); ALTER TABLE t CONCATENATE",
                "INSERT OVERWRITE TABLE t VALUES (3)",
                "INSERT OVERWRITE DIRECTORY '${home}/../data' SELECT 3",
                "LOAD DATA LOCAL INPATH '${home}/../loaded' INTO TABLE t",
                "LOAD DATA INPATH '${home}/../loaded' OVERWRITE INTO TABLE t",
                "UPDATE t SET n = 3 WHERE n = 1",
                "DELETE FROM t WHERE n = 1",
                "TRUNCATE TABLE t; INSERT INTO t VALUES (3)",
                "TRUNCATE TABLE t; EMPTY TRASH; TRUNCATE TABLE t; INSERT OVERWRITE TABLE t VALUES (3)",
                "DELETE FROM t; LOAD DATA LOCAL INPATH '${home}/../loaded' INTO TABLE t",
                "DELETE FROM t WHERE n > 0; INSERT INTO t VALUES (3)",
                "INSERT OVERWRITE TABLE t SELECT 1 WHERE false; INSERT INTO t VALUES (3)"
            })
    void newFilesAreAsPrivateAsTheOldOnes(String write) throws IOException {
        chmod(data.resolve("a"), "rw-------");
        Writes.run(home, write);
        assertThat(modesIn(data)).containsOnly("rw-------");
    }

    @Test
    void aPrivateSubdirectoryCountsForTheFilesInIt() throws IOException {
        Path hidden = Files.createDirectory(data.resolve("sub"));
        Files.move(data.resolve("a"), hidden.resolve("a"));
        chmod(hidden, "rwx------");
        Writes.run(home, "INSERT OVERWRITE TABLE t SELECT n FROM t");
        assertThat(modesIn(data)).containsOnly("rw-------");
    }

    @Test
    void aNewPartitionIsAsPrivateAsAllTheOthers() throws IOException {
        Writes.run(
                home,
                "CREATE TABLE parts (n int) PARTITIONED BY (p int, q int); INSERT INTO parts VALUES (0, 1, 1), (0, 2, 1)");
        Path parts = home.resolve("warehouse/parts");
        List<String> usual = modesIn(parts.resolve("p=2/q=1"));
        chmod(parts.resolve("p=1"), "rwx------");
        Writes.run(home, "INSERT INTO parts VALUES (0, 3, 1)");
        assertThat(modesIn(parts.resolve("p=3/q=1"))).isEqualTo(usual);

        chmod(parts.resolve("p=2/q=1"), "rwx------");
        chmod(parts.resolve("p=3/q=1/000000_0"), "rw-------");
        Writes.run(home, """
                ALTER TABLE parts ADD PARTITION (p=4, q=1); INSERT INTO parts VALUES (0, 4, 1), (0, 3, 2);
                LOAD DATA LOCAL INPATH '${home}/../loaded' OVERWRITE INTO TABLE parts PARTITION (p=5, q=1)""");
        for (String partition : List.of("p=3/q=2", "p=4/q=1", "p=5/q=1")) {
            assertThat(modesIn(parts.resolve(partition))).as(partition).containsExactly("rw-------");
        }
    }

    @Test
    void anEmptiedTableStaysPrivateUntilItsFilesAreOpened() throws IOException {
        Writes.run(home, "CREATE TABLE first AS SELECT 1 AS n");
        List<String> usual = modesIn(home.resolve("warehouse/first"));
        chmod(home.resolve("warehouse/first/000000_0"), "rw-------");
        Writes.run(home, "TRUNCATE TABLE first; ALTER TABLE first RENAME TO second");
        Writes.run(home, "INSERT INTO second VALUES (2)");
        Path second = home.resolve("warehouse/second");
        assertThat(modesIn(second)).containsExactly("rw-------");

        chmod(second.resolve("000000_0"), usual.getFirst());
        Writes.run(home, "TRUNCATE TABLE second; INSERT INTO second VALUES (3)");
        assertThat(modesIn(second)).isEqualTo(usual);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TRUNCATE TABLE parts", "DELETE FROM parts", "ALTER TABLE parts DROP PARTITION (p > 0)"})
    void emptiedPartitionsStayAsPrivateAsEachWas(String emptying) throws IOException {
        Writes.run(home, "CREATE TABLE parts (n int) PARTITIONED BY (p int); INSERT INTO parts VALUES (0, 1), (0, 2)");
        Path parts = home.resolve("warehouse/parts");
        List<String> usual = modesIn(parts.resolve("p=2"));
        chmod(parts.resolve("p=1/000000_0"), "rw-------");
        Writes.run(home, emptying + "; INSERT INTO parts VALUES (0, 1), (0, 2)");
        assertThat(modesIn(parts.resolve("p=1"))).containsExactly("rw-------");
        assertThat(modesIn(parts.resolve("p=2"))).isEqualTo(usual);

        chmod(parts.resolve("p=2"), "rwx------");
        Writes.run(home, emptying + "; INSERT INTO parts VALUES (0, 3)");
        assertThat(modesIn(parts.resolve("p=3"))).containsExactly("rw-------");
    }

    @Test
    void aFileThatOnlyItsGroupReadsKeepsThatGroup() throws IOException {
        chmod(data.resolve("a"), "rw-r-----");
        assumeTrue(System.getProperty("user.name").equals("root"));
        Files.setAttribute(data.resolve("a"), "unix:gid", 4242);
        Writes.run(home, "DELETE FROM t WHERE n = 1");
        assertThat(Files.getAttribute(FileTrees.children(data).getFirst(), "unix:gid"))
                .isEqualTo(4242);
        assertThat(modesIn(data)).allMatch(mode -> mode.endsWith("-----"));
    }

    @Test
    void stagingTemporaryTablesAndTheTrashAreClosed() {
        Set<String> seen = new HashSet<>();
        try (Session session = Writes.session(home, () -> seen.addAll(modesIn(home.resolve("work"))))) {
            session.query(
                    "CREATE TEMPORARY TABLE copy AS SELECT * FROM t; INSERT OVERWRITE TABLE t VALUES (3); DROP TABLE t");
        }
        assertThat(seen).containsExactly("rwx------");
    }

    @Test
    void aGroupThatSharesTheHomeGetsTheTrashOfWhatItCouldRead() throws IOException {
        chmod(home.resolve("work"), "rwxrwxr-x");
        chmod(data, "rwxrwx---");
        Writes.run(home, "INSERT OVERWRITE TABLE t VALUES (3)");
        assertThat(modesIn(home.resolve("work"))).containsExactly("rwxrwx---");

        chmod(data, "rwx------");
        Writes.run(home, "EMPTY TRASH; INSERT OVERWRITE TABLE t VALUES (4)");
        assertThat(modesIn(home.resolve("work"))).containsExactly("rwx------");
    }
}
