package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code skep dfs} and the {@code dfs} statement on a stand-in folder, with no Hadoop on the class path. */
class DfsTest {
    @TempDir
    Path folder;

    private Path root;
    private String local;

    @BeforeEach
    void standIn() throws IOException {
        root = folder.resolve("root dir");
        local = Files.writeString(folder.resolve("a.txt"), "北京\n").toString();
        Files.writeString(
                folder.resolve("hive-site.xml"),
                "<configuration><property><name>skep.fs.root</name><value>root dir</value></property></configuration>");
    }

    private Invocation sql(String statements) {
        return Invocation.in(folder, "-S", "-e", statements);
    }

    private Invocation dfs(boolean asStatement, String command) {
        return asStatement ? sql("dfs " + command) : Invocation.in(folder, ("dfs " + command).split(" "));
    }

    private String succeeds(boolean asStatement, String command) {
        Invocation run = dfs(asStatement, command);
        assertThat(run.status()).as(run.err()).isZero();
        return run.out();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void commandsWorkInTheFolder(boolean asStatement) {
        succeeds(asStatement, "-mkdir -p /data/dt=1");
        succeeds(asStatement, "-put " + local + " /data/dt=1");
        assertThat(dfs(asStatement, "-put " + local + " /data/dt=1").status()).isOne();
        succeeds(asStatement, "-put -f -d -t 4 " + local + " /data/dt=1");
        succeeds(asStatement, "-cp /data/dt=1/*.txt /data/b.txt");
        succeeds(asStatement, "-mv /data/b.txt c.txt");
        assertThat(root.resolve("user/" + System.getProperty("user.name") + "/c.txt"))
                .hasContent("北京");
        assertThat(succeeds(asStatement, "-ls -C")).isEqualTo("c.txt\n");
        assertThat(succeeds(asStatement, "-cat /data/*/a.txt")).isEqualTo("北京\n");
        assertThat(succeeds(asStatement, "-ls /data")).matches("Found 1 items\nd.* /data/dt=1\n");
        assertThat(succeeds(asStatement, "-ls -C hdfs://namenode.invalid:8020/data"))
                .isEqualTo("hdfs://namenode.invalid:8020/data/dt=1\n");
        assertThat(succeeds(asStatement, "-du -s -h /data")).isEqualTo("7  7  /data\n");
        succeeds(asStatement, "-get /data/dt=1 " + folder.resolve("got"));
        assertThat(folder.resolve("got").toFile().list()).containsExactly("a.txt");
        succeeds(asStatement, "-test -d /data/dt=1");
        assertThat(dfs(asStatement, "-test -s /data").status()).isOne();
        succeeds(asStatement, "-mkdir -p /../../outside");
        assertThat(root.resolve("outside")).exists();
        assertThat(dfs(asStatement, "-ls nosuchscheme:///a").err()).contains("is not supported");
        assertThat(folder.resolve(".skep")).doesNotExist();

        assertThat(dfs(asStatement, "-rm /missing /data/dt=1/a.txt").status()).isOne();
        succeeds(asStatement, "-rmdir /data/dt=1");
        assertThat(succeeds(asStatement, "-ls /data")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void removesToTheTrash(boolean asStatement) {
        sql("dfs -mkdir /kept /gone; dfs -put " + local + " /kept; dfs -put " + local + " /gone");

        succeeds(asStatement, "-rmr /kept");
        succeeds(asStatement, "-rm -r -skipTrash /gone");

        assertThat(succeeds(asStatement, "-ls /")).isEmpty();
        List<String> entries = sql("SHOW TRASH").out().lines().toList();
        assertThat(entries).singleElement().asString().contains("dfs -rm /kept");
        assertThat(sql("RESTORE TRASH " + entries.getFirst().split("\t")[0] + "; dfs -cat /kept/*")
                        .out())
                .isEqualTo("北京\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sparesTheHome(boolean asStatement) throws IOException {
        sql("CREATE TABLE t AS SELECT 1 AS n");
        Files.createSymbolicLink(root.resolve("link"), folder.resolve(".skep"));
        Files.createDirectories(folder.resolve("copy/metastore"));
        Files.writeString(folder.resolve("copy/metastore/metastore.db"), "not a database");
        String home = "file:" + folder.resolve(".skep");

        Stream.of(
                        "-rm -r " + home,
                        "-rm -r -skipTrash file:" + folder,
                        "-rm -r -f /link/*",
                        "-rm -skipTrash /link/metastore/*",
                        "-rmr /link/work",
                        "-mv " + home + " /moved",
                        "-mv /link/metastore/locks /moved",
                        "-moveFromLocal " + folder.resolve(".skep/metastore") + " /moved",
                        "-put -f " + local + " /link/metastore/metastore.db",
                        "-cp -f file:" + folder.resolve("copy/metastore") + " /link",
                        "-appendToFile " + local + " /link/metastore/metastore.db",
                        "-getmerge /user/hive/warehouse/t " + folder.resolve(".skep/metastore/metastore.db"),
                        "-truncate 0 /link/metastore/*.db",
                        "-rm -r -skipTrash /link/metastore-backup",
                        "-get -crc -f file:" + local + " " + folder.resolve(".skep/metastore-backup/metastore.db"),
                        "-chmod 000 /link/metastore")
                .forEach(command ->
                        assertThat(dfs(asStatement, command).err()).as(command).contains("refuses to touch"));
        assertThat(dfs(asStatement, "-rm -r /").err()).contains("is the root");

        succeeds(asStatement, "-rm /link");
        assertThat(sql("SELECT * FROM t").out()).isEqualTo("1\n");
    }

    @Test
    void pathsAreReadAsHadoopReadsThem() throws IOException {
        Files.createDirectories(root.resolve("data/dt=1"));
        Files.writeString(folder.resolve("b c.txt"), "b\n");

        succeeds(false, "-put " + local + " " + folder + "/b%20c.txt /data/dt*");
        assertThat(succeeds(false, "-cat /data/{dt=1/{a,x},y}.txt /data/dt\\=1/b*"))
                .isEqualTo("北京\nb\n");
        assertThat(dfs(false, "-cp -f /data/*/a.txt /data/*/*").err()).contains("matches 2 paths");
        assertThat(dfs(false, "-mv /data/*/a.txt /none*").err()).contains("matches 0 paths");
        assertThat(dfs(false, "-put " + local + " " + folder + "/missing /new").err())
                .contains("no directory /new");
    }

    @Test
    void aMoveIntoOneOfItsSourcesTakesTheOthers() {
        sql("dfs -mkdir -p /in/archive; dfs -touchz /in/b /in/c");
        assertThat(dfs(false, "-mv /in/* /in/archive").status()).isOne();
        assertThat(root.resolve("in/archive").toFile().list()).containsExactlyInAnyOrder("b", "c");
    }

    @Test
    void aLateSkipTrashStillRemovesToTheTrash() {
        sql("dfs -mkdir /old");
        Invocation run = dfs(false, "-rm -r -f /old -skipTrash");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("to trash");
        assertThat(run.err()).contains("only before the paths");
    }

    @Test
    void checksumFilesAreHiddenAndNeverStale() throws IOException {
        Files.writeString(Files.createDirectories(root).resolve("n"), "123456789");
        Path out = Files.createDirectory(folder.resolve("out"));

        succeeds(false, "-get -crc /n " + out);
        assertThat(out.resolve(".n.crc")).hasBinaryContent(HexFormat.of().parseHex("6372630000000200cbf43926"));
        assertThat(succeeds(false, "-cat file:" + out + "/*")).isEqualTo("123456789");
        succeeds(false, "-put " + out + " /copy");
        assertThat(root.resolve("copy").toFile().list()).containsExactly("n");
        succeeds(false, "-getmerge /n /n " + out.resolve("n"));
        assertThat(out.resolve(".n.crc")).doesNotExist();
    }

    @Test
    void aFolderThatOnlyStartsLikeTheTrashIsOrdinary() {
        succeeds(false, "-mkdir -p /.skep-test/a");
        assertThat(succeeds(false, "-ls -C /")).isEqualTo("/.skep-test\n");
        assertThat(dfs(false, "-mkdir /.skep-7a3f09c2e1b4d856").err()).contains("refuses to touch");
    }

    @Test
    void hasHadoopsStreamsAndExitStatuses() {
        assertThat(Invocation.reading(
                                new ByteArrayInputStream("a\r\nb".getBytes(UTF_8)),
                                folder,
                                "dfs",
                                "-put",
                                "-",
                                "/piped")
                        .status())
                .isZero();
        assertThat(dfs(false, "-cat /piped /missing"))
                .isEqualTo(new Invocation(1, "a\r\nb", "cat: There is no file or directory /missing\n"));
        assertThat(dfs(false, "-test -e /missing")).isEqualTo(new Invocation(1, "", ""));
        assertThat(dfs(false, "-rm -x /piped").status()).isEqualTo(255);
        assertThat(dfs(false, "-rm -skipTrash /piped")).isEqualTo(new Invocation(0, "Deleted /piped\n", ""));
    }
}
