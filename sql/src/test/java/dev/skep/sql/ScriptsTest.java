package dev.skep.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.data.Position;
import dev.skep.data.SkepException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScriptsTest {
    private static List<String> texts(String script) {
        return Scripts.split(script).stream().map(StatementText::text).toList();
    }

    @Test
    void splitsOnlyOutsideQuotesAndComments() {
        assertThat(texts("select 'a;\\';', `b;` -- it's; here\n, 2 /* ; \" */ ;; -- last; one\nselect 3"))
                .containsExactly("select 'a;\\';', `b;` -- it's; here\n, 2", "select 3");
    }

    @Test
    void commandsKeepGlobsAndLoneQuotes() {
        assertThat(texts("dfs -ls /a/*/b;\nset who=it's -- why; not\n;\nset x=a\\;b--c; select 1 /* x */;"))
                .containsExactly("dfs -ls /a/*/b", "set who=it's", "set x=a;b--c", "select 1");
    }

    @Test
    void aShellCommandEndsWithItsLine() {
        assertThat(texts("!echo it's\r\nselect a > b;!echo a \\\n b; select 1\n!= 2"))
                .containsExactly("!echo it's", "select a > b", "!echo a  b", "select 1\n!= 2");
    }

    @Test
    void dfsDoesNotTakeTheNextStatementForPaths() {
        assertThat(texts("dfs -rm -f a\n  select.txt\n-- next\nSELECT * FROM t; dfs -ls a\n!ls"))
                .containsExactly("dfs -rm -f a\n  select.txt", "SELECT * FROM t", "dfs -ls a", "!ls");
        for (String next : List.of("(SELECT * FROM t)", "select* from t", "RESTORE TABLE t", "EMPTY TRASH", "exit")) {
            assertThat(texts("dfs -rm -r a\n" + next + ";")).containsExactly("dfs -rm -r a", next);
        }
    }

    @Test
    void beelineHasHashCommentsAndCommandsOfAWholeLine() {
        String script = "# it's; one\n!connect a;b=c\nselect '\n# kept',\n  # it's; two\n1; !set a b; !sql select\n2;";
        assertThat(Scripts.beeline(script, () -> ";").statements().map(StatementText::text))
                .containsExactly("!connect a;b=c", "select '\n# kept',\n  \n1", "!set a b", "select\n2");
    }

    @Test
    void positionsReferToTheScript() {
        StatementText second =
                Scripts.split("\uFEFFselect 1;\r\n-- note\r\n  select\r\n 1 +;").get(1);
        assertThat(second.start()).isEqualTo(new Position(3, 3));
        assertThatThrownBy(() -> SqlParser.statement(second.text(), second.start()))
                .isInstanceOfSatisfying(
                        SkepException.class, e -> assertThat(e.position()).isEqualTo(new Position(4, 5)));
    }

    @Test
    void knowsWhenAStatementIsUnfinished() {
        assertThat(List.of("", "select 1; -- done", "set a=b;", "!ls"))
                .allMatch(text -> Scripts.hive(text).isComplete());
        assertThat(List.of("select 1", "select ';", "select 1 /* ;", "select 1 -- ;"))
                .noneMatch(text -> Scripts.hive(text).isComplete());
    }

    @Test
    void substitutesNestedVariablesAndLeavesUnknownOnes() {
        Map<String, String> values = Map.of("n", "1", "day1", "${hivevar:d}", "hivevar:d", "$5\\", "loop", "${loop}");
        assertThat(Variables.substitute("'${day${n}}' ${other} ${", values::get))
                .isEqualTo("'$5\\' ${other} ${");
        assertThatThrownBy(() -> Variables.substitute("${loop}", values::get)).hasMessageContaining("nested more than");
    }
}
