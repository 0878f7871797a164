package dev.skep.session.sqlfile;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the files under {@code src/test/resources/sql}. {@code -Dsql.files} and {@code -Dsql.modes} choose among them. */
class SqlFilesTest {
    private static final Path ROOT = Path.of("src/test/resources/sql");

    @TestFactory
    List<DynamicTest> files(@TempDir Path temporary) throws IOException {
        Predicate<String> wantedMode = Pattern.compile(
                        System.getProperty("sql.modes", ".*").replace(',', '|'))
                .asMatchPredicate();
        List<DynamicTest> tests = new ArrayList<>();
        for (SqlFile file : SqlFile.readAll(ROOT, Pattern.compile(System.getProperty("sql.files", "")))) {
            tests.add(DynamicTest.dynamicTest(file.name(), () -> run(file, wantedMode, temporary)));
        }
        assertThat(tests).as("the files that sql.files chooses").isNotEmpty();
        return tests;
    }

    /** Stops at the first mode that fails, since the later ones would mostly repeat it. */
    private static void run(SqlFile file, Predicate<String> wantedMode, Path temporary) throws IOException {
        for (Mode mode : Mode.of(file)) {
            if (wantedMode.test(mode.name())) {
                List<String> problems = new SqlFileRun(file, mode, Files.createTempDirectory(temporary, "run")).run();
                if (!problems.isEmpty()) {
                    throw new AssertionError(String.join("\n\n", problems));
                }
            }
        }
    }
}
