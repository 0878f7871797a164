package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputTest {
    private static final String QUERY =
            "SELECT 1 AS n, '北京' AS `城市`, array('a', 'b') AS list UNION ALL SELECT NULL, 'x\\n\"y', NULL ORDER BY n";

    @TempDir
    Path folder;

    private String printed(String... options) {
        Invocation run = Invocation.in(
                folder,
                Stream.concat(Stream.of(options), Stream.of("-S", "-e", QUERY)).toArray(String[]::new));
        assertThat(run.err()).isEmpty();
        return run.out();
    }

    @Test
    void tableCountsChineseAsTwoCells() {
        assertThat(printed("--outputformat=table")).isEqualTo("""
                +-------+--------+------------+
                | n     | 城市   | list       |
                +-------+--------+------------+
                | 1     | 北京   | ["a","b"]  |
                | NULL  | x\\n"y  | NULL       |
                +-------+--------+------------+
                """);
    }

    @Test
    void oneHugeValueDoesNotWidenTheRowsBeforeIt() {
        String query =
                "SELECT space(if(i = 900, 100000, 1)) AS s FROM (SELECT posexplode(split(space(900), ' ')) AS (i, x)) a";
        List<String> lines = Invocation.in(folder, "--outputformat", "table", "-e", query)
                .out()
                .lines()
                .toList();

        assertThat(lines).hasSize(905);
        assertThat(lines.stream().filter(line -> line.length() > 10).count()).isOne();
    }

    @Test
    void longTableStreams() {
        String out = Invocation.in(
                        folder, "--outputformat", "table", "-e", "SELECT posexplode(split(space(4999), ' '))")
                .out();
        assertThat(out.lines())
                .hasSize(5004)
                .last()
                .isEqualTo(out.lines().findFirst().orElseThrow());
    }

    private String rows(String query, String... options) {
        return Invocation.in(
                        folder,
                        Stream.concat(Stream.of("--showHeader=false", "-e", query), Stream.of(options))
                                .toArray(String[]::new))
                .out();
    }

    @Test
    void separatedValuesReadBack() {
        String query = "SELECT '\"a', 'b\"', 'c|d', 'it\\'s', NULL, '、。'";
        assertThat(rows(query, "--outputformat=csv2")).isEqualTo("\"\"\"a\",b\",c|d,it's,NULL,、。\n");
        assertThat(rows(query, "--outputformat=tsv2")).startsWith("\"\"\"a\"\t");
        assertThat(rows(query, "--outputformat=dsv", "--nullemptystring=true"))
                .isEqualTo("\"\"\"a\"|b\"|\"c|d\"|it's||、。\n");
        assertThat(rows("SELECT '、', '。'", "--outputformat=dsv", "--delimiterForDSV=、"))
                .isEqualTo("\"、\"、。\n");
        assertThat(rows(query, "--outputformat=csv")).isEqualTo("'\"a','b\"','c|d','it''s','NULL','、。'\n");
        assertThat(rows("SELECT 1, 2", "--outputformat=tsv")).isEqualTo("'1'\t'2'\n");
        assertThat(rows("SELECT ''", "--outputformat=csv2")).isEqualTo("\"\"\n");
        assertThat(rows("SELECT 'a\\nb'", "--outputformat=csv2", "--escapeCRLF"))
                .isEqualTo("a\\nb\n");
        assertThat(Invocation.in(folder, "--delimiterForDSV=||").status()).isEqualTo(2);
    }

    @Test
    void markupFormats() {
        String query = "SELECT '<\"' AS a, 1 AS `b c`";
        assertThat(rows(query, "--outputformat=jsonfile")).isEqualTo("{\"a\":\"<\\\"\",\"b c\":1}\n");
        assertThat(rows(query, "--outputformat=xmlattr"))
                .isEqualTo("<resultset>\n  <result a=\"&lt;&quot;\" b_c=\"1\"/>\n</resultset>\n");
        assertThat(rows(query, "--outputformat=xmlelements"))
                .contains("  <result>\n    <a>&lt;&quot;</a>\n    <b_c>1</b_c>\n  </result>\n");
    }

    @Test
    void otherFormats() {
        assertThat(printed("--outputformat=csv2"))
                .isEqualTo("n,城市,list\n1,北京,\"[\"\"a\"\",\"\"b\"\"]\"\nNULL,\"x\n\"\"y\",NULL\n");
        assertThat(printed("--outputformat=tsv2", "--showHeader=false")).startsWith("1\t北京\t[\"a\",\"b\"]\n");
        assertThat(printed("--outputformat=vertical"))
                .startsWith("n     1\n城市  北京\nlist  [\"a\",\"b\"]\n\nn     NULL\n");
        assertThat(printed("--outputformat=json")).isEqualTo("""
                {"resultset":[{"n":1,"城市":"北京","list":"[\\"a\\",\\"b\\"]"},{"n":null,"城市":"x\\n\\"y","list":null}]}
                """);
        assertThat(Invocation.in(folder, "--outputformat=xml").status()).isEqualTo(2);
    }
}
