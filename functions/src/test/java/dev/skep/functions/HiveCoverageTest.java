package dev.skep.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.expression.function.FunctionRegistry;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the registry with what SHOW FUNCTIONS prints in Hive 4.1, less its geospatial functions. */
class HiveCoverageTest {
    private static final Map<String, String> LEFT_OUT = Map.of(
            "added to plans by Hive's planner",
            """
        $sum0 bloom_filter in_bloom_filter bucket_number cardinality_violation compute_bit_vector_fm
        compute_bit_vector_hll ndv_compute_bit_vector enforce_constraint restrict_information_schema sq_count_check
        internal_interval toarray tomap tostruct validate_acid_sort_order windowingtablefunction""",
            "for Hive's own tests",
            "assert_true_oom exception_in_vertex_udaf exception_in_vertex_udf noop noopstreaming noopwithmap noopwithmapstreaming",
            "for clients of LLAP",
            "get_llap_splits get_splits get_sql_schema",
            "syntax, which the analyzer handles",
            "grouping matchpath");

    @Test
    void onlyTheNamedGroupsAreMissing() throws IOException {
        FunctionRegistry registry = BuiltinFunctions.registry();
        try (InputStream names =
                requireNonNull(HiveCoverageTest.class.getResourceAsStream("/hive-function-names.txt"))) {
            assertThat(words(new String(names.readAllBytes(), UTF_8)).filter(name -> registry.find(name) == null))
                    .containsExactlyInAnyOrderElementsOf(LEFT_OUT.values().stream()
                            .flatMap(HiveCoverageTest::words)
                            .toList());
        }
    }

    private static Stream<String> words(String text) {
        return Arrays.stream(text.strip().split("\\s+"));
    }
}
