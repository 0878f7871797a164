package dev.skep.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.expression.function.FunctionDefinition;
import dev.skep.expression.function.FunctionRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** Checks docs/functions.md against the declarations. {@code -Dupdate.docs=true} writes it. */
class FunctionReferenceTest {
    private static final String INTRODUCTION = """
            # Functions

            This page is generated from the functions' declarations by `FunctionReferenceTest`, which fails when it is out of
            date. Run that test with `-Dupdate.docs=true` to write it anew.

            Names are in any letter case. Unless its description says otherwise, a scalar function gives NULL when an argument
            is NULL, and an aggregate skips NULLs. Every aggregate also works with OVER. A table function goes in LATERAL VIEW,
            or alone in a select list.

            Of Hive's functions, Skep lacks the geospatial ones (`st_*`) and those that Hive's own planner and tests use. `matchpath`
            goes in FROM: see [Paths](sql.md#paths).

            The `ds_*` functions make and read sketches of [Apache DataSketches](https://datasketches.apache.org). A sketch is a
            `binary` value that can be stored and merged later, also with Hive's sketches of the same family:

            ```sql
            CREATE TABLE daily AS SELECT dt, ds_hll_sketch(user_id) AS users FROM visits GROUP BY dt;
            SELECT ds_hll_estimate(ds_hll_union(users)) FROM daily WHERE dt >= '2024-01-01';
            ```
            """;

    @Test
    void pageIsUpToDate() throws IOException {
        Path page = Path.of("../docs/functions.md");
        String expected = render(BuiltinFunctions.registry());
        if (Boolean.getBoolean("update.docs")) {
            Files.writeString(page, expected);
        }
        assertThat(Files.readString(page))
                .as("docs/functions.md; write it with -Dupdate.docs=true")
                .isEqualTo(expected);
    }

    private static String render(FunctionRegistry registry) {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (FunctionDefinition.Kind kind : FunctionDefinition.Kind.values()) {
            String title = kind.name().charAt(0) + kind.name().substring(1).toLowerCase(Locale.ROOT);
            page.append("\n## ").append(title).append(" functions\n\n| Function | Description |\n| --- | --- |\n");
            for (String name : registry.names()) {
                FunctionDefinition function = registry.require(name);
                if (function.kind() == kind && function.name().equals(name)) {
                    page.append("| `%s` | %s |\n"
                            .formatted(cell(function.syntax()), cell(function.description() + aliases(function))));
                }
            }
        }
        return page.toString();
    }

    private static String aliases(FunctionDefinition function) {
        List<String> shown = function.aliases().stream()
                .filter(alias -> !alias.startsWith("$"))
                .toList();
        return shown.isEmpty() ? "" : " Also named `" + String.join("`, `", shown) + "`.";
    }

    private static String cell(String text) {
        return text.replace("|", "\\|");
    }
}
