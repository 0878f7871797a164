package dev.skep.session.sqlfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.session.sqlfile.HiveCase.Answer;
import dev.skep.session.sqlfile.HiveCase.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveCaseTest {
    @TempDir
    Path folder;

    private HiveCase parse(String text) throws IOException {
        return new HiveCase(SqlFile.parse("example", text.lines().toList()), folder);
    }

    @Test
    void judgesEachStatement() throws IOException {
        HiveCase replay = parse("""
                SELECT 1, 2;
                --> 1|2
                SELECT 3;
                --> 3
                SELECT 4;
                -- differs: an example
                --> 4
                SELECT 'none' WHERE false;
                -- differs: an example
                EXPLAIN SELECT 5;
                -- contains: Stage
                RESTORE TABLE t;
                SELECT 6;
                --> 6
                """);
        Map<String, Answer> answers = Map.of(
                "SELECT 1, 2", new Answer(List.of("1\t2"), null), "RESTORE TABLE t", new Answer(List.of(), "FAILED"));

        assertThat(replay.compare(replay.statements().stream()
                        .map(sql -> answers.getOrDefault(sql, new Answer(List.of(), null)))
                        .toList()))
                .extracting(HiveCase.Finding::verdict)
                .containsExactly(
                        Verdict.SAME,
                        Verdict.OTHER_ROWS,
                        Verdict.ON_PURPOSE,
                        Verdict.NEEDLESS_MARK,
                        Verdict.SKIPPED,
                        Verdict.REFUSED,
                        Verdict.OUT_OF_STEP);
    }

    @Test
    void keepsHiveInsideTheScratchFolder() throws IOException {
        HiveCase replay = parse("""
                INSERT OVERWRITE DIRECTORY '/data' SELECT 1;
                INSERT OVERWRITE DIRECTORY '${dir}/../..' SELECT 1;
                CREATE TABLE t (i int) LOCATION 'hdfs://elsewhere/t';
                dfs -rm -r ${dir}/a /data;
                !rm data;
                SET fs.defaultFS=hdfs://elsewhere;
                DROP TABLE guarded;
                -- error: refused
                dfs -rm -r ${dir}/a;
                INSERT OVERWRITE DIRECTORY '${dir}/out' SELECT 1;
                """);
        Path scratch = folder.resolve("scratch");

        assertThat(replay.statements())
                .filteredOn(sql -> !sql.startsWith("SET hive."))
                .containsExactly(
                        "dfs -rm -r " + scratch + "/a", "INSERT OVERWRITE DIRECTORY '" + scratch + "/out' SELECT 1");
    }
}
