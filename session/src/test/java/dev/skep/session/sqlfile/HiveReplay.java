package dev.skep.session.sqlfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.session.sqlfile.HiveCase.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The program behind {@code scripts/replay-on-hive}: runs SQL files on real Hive, and reports where it differs. */
final class HiveReplay {
    private static final Set<Verdict> REPORTED = Set.of(Verdict.OTHER_ROWS, Verdict.REFUSED, Verdict.NEEDLESS_MARK);
    private static final String TIMEOUT_SECONDS = "120";
    private static final ObjectMapper JSON = new ObjectMapper();

    private HiveReplay() {}

    /** Takes the folder of SQL files, a pattern that chooses among them, Hive's command, and an empty folder to work in. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path work = Path.of(arguments[3]);
        List<HiveCase> cases = new ArrayList<>();
        int marked = 0;
        for (SqlFile file : SqlFile.readAll(Path.of(arguments[0]), Pattern.compile(arguments[1]))) {
            if (file.differsFromHive()) {
                marked++;
            } else {
                cases.add(new HiveCase(file, work.resolve("file" + cases.size())));
            }
        }
        List<String> answers = record(arguments[2], cases, work);
        Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
        for (int i = 0; i < answers.size(); i++) {
            for (HiveCase.Finding finding : cases.get(i).compare(parse(answers.get(i)))) {
                counts.merge(finding.verdict(), 1, Integer::sum);
                if (REPORTED.contains(finding.verdict())) {
                    System.out.printf(
                            "%s.sql:%d: %s%n%s%s%n%n",
                            cases.get(i).name(),
                            finding.check().line,
                            label(finding.verdict()),
                            finding.check().sql,
                            finding.detail());
                }
            }
        }
        System.out.printf(
                "Hive ran %d of %d files; %d more differ on purpose.%n", answers.size(), cases.size(), marked);
        counts.forEach((verdict, count) -> System.out.printf("%6d %s%n", count, label(verdict)));
        boolean isComplete = !cases.isEmpty() && answers.size() == cases.size();
        System.exit(!isComplete ? 2 : counts.keySet().stream().anyMatch(REPORTED::contains) ? 1 : 0);
    }

    private static String label(Verdict verdict) {
        return verdict.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Returns a line of JSON for each case, as far as Hive got. */
    private static List<String> record(String hive, List<HiveCase> cases, Path work)
            throws IOException, InterruptedException {
        List<String> lines = new ArrayList<>();
        for (HiveCase each : cases) {
            lines.add(JSON.writeValueAsString(Map.of("name", each.name(), "statements", each.statements())));
        }
        Path input = Files.write(work.resolve("cases.jsonl"), lines);
        Path output = Files.createFile(work.resolve("answers.jsonl"));
        Path log = work.resolve("hive.log");
        ProcessBuilder builder = new ProcessBuilder(
                        hive, "--record", input.toString(), output.toString(), "--timeout", TIMEOUT_SECONDS)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("TZ", "UTC");
        if (!cases.isEmpty() && builder.start().waitFor() != 0) {
            System.err.println("Hive ended early; see " + log);
        }
        return Files.readAllLines(output);
    }

    private static List<HiveCase.Answer> parse(String line) throws IOException {
        List<HiveCase.Answer> answers = new ArrayList<>();
        for (JsonNode statement : JSON.readTree(line).path("statements")) {
            answers.add(new HiveCase.Answer(
                    statement.path("rows").valueStream().map(JsonNode::asText).toList(),
                    statement.path(statement.has("cause") ? "cause" : "error").textValue()));
        }
        return answers;
    }
}
