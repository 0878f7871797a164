package dev.skep.session.sqlfile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An SQL file as the statements that Hive is given, and what Hive's answers to them amount to. */
final class HiveCase {
    /** Skep's defaults where Hive 4 is stricter. */
    private static final List<String> SETTINGS = List.of(
            "SET hive.strict.checks.type.safety=false",
            "SET hive.strict.timestamp.conversion=false",
            "SET hive.exec.dynamic.partition.mode=nonstrict");

    private static final Pattern QUERY =
            Pattern.compile("(?is)\\(*(?:select|with|from|values|show|desc|describe|explain)\\b(?!.*\\binsert\\b).*");

    /** Skep guards paths that Hive would overwrite, so Hive gets no shell command and no place outside the scratch folder. */
    private static final Pattern LEAVES_SCRATCH = Pattern.compile("""
            (?isx) ^(?: ! | source\\b | quit\\b | exit\\b )
            | \\b(?: location | directory | inpath | jar ) \\s* ['"] (?! \\$\\{dir} )
            | ^add \\s+ \\w+ \\s+ (?! \\s | \\$\\{dir} )
            | ^dfs \\b .* \\s (?! \\s | - | \\d | \\$\\{dir} | $ )
            | ^set \\s+ (?: fs\\. | [\\w.]*uris\\b | [\\w.]*dir \\s* = (?! \\$\\{dir} ) )
            | \\$\\{dir}/\\.\\.""");

    enum Verdict {
        /** Hive gives the expected rows. */
        SAME,
        /** Hive gives other rows. */
        OTHER_ROWS,
        /** The statement fails in Hive. */
        REFUSED,
        /** Hive differs, but lacks the effect of an earlier statement that it refused or was not given. */
        OUT_OF_STEP,
        /** Hive differs, and the file says so. */
        ON_PURPOSE,
        /** The file says that Hive differs, and it does not. */
        NEEDLESS_MARK,
        /** There are no rows to compare, or the statement is not safe to run in Hive. */
        SKIPPED
    }

    /** @param error null if the statement succeeded */
    record Answer(List<String> rows, @Nullable String error) {}

    record Finding(SqlFile.Check check, Verdict verdict, String detail) {}

    private final SqlFile file;
    private final Path scratch;
    private final List<String> statements = new ArrayList<>(SETTINGS);

    /** For each check in turn, its index among the statements, or -1. */
    private final List<Integer> places = new ArrayList<>();

    /** Hive runs all statements in one go, so each file to write is prepared now, and a {@code dfs} command puts it in place. */
    HiveCase(SqlFile file, Path folder) throws IOException {
        this.file = file;
        scratch = Files.createDirectories(folder.resolve("scratch"));
        Path latest = folder.resolve("latest");
        for (SqlFile.Step step : file.steps()) {
            switch (step) {
                case SqlFile.WriteFile write -> {
                    write.into(latest);
                    Path version = Files.copy(latest.resolve(write.path()), folder.resolve("v" + statements.size()));
                    Path target = scratch.resolve(write.path());
                    statements.add("dfs -mkdir -p " + target.getParent());
                    statements.add("dfs -cp -f " + version + " " + target);
                }
                case SqlFile.Check check -> {
                    places.add(isReplayed(check) ? statements.size() : -1);
                    if (places.getLast() >= 0) {
                        statements.add(text(check).replace("${dir}", scratch.toString()));
                    }
                }
            }
        }
    }

    private static String text(SqlFile.Check check) {
        return check.sql.strip().replaceFirst(";$", "");
    }

    private static boolean isQuery(SqlFile.Check check) {
        return QUERY.matcher(text(check)).matches();
    }

    private static boolean checksPartOfOutput(SqlFile.Check check) {
        return !check.contains.isEmpty() || !check.lacks.isEmpty();
    }

    private static boolean isReplayed(SqlFile.Check check) {
        return check.errors.isEmpty()
                && !(isQuery(check) && checksPartOfOutput(check))
                && !LEAVES_SCRATCH.matcher(text(check)).find();
    }

    String name() {
        return file.name();
    }

    List<String> statements() {
        return statements;
    }

    /** @param answers one for each of the {@link #statements} */
    List<Finding> compare(List<Answer> answers) {
        List<Finding> findings = new ArrayList<>();
        boolean isInStep = true;
        for (SqlFile.Step step : file.steps()) {
            if (step instanceof SqlFile.Check check) {
                int place = places.get(findings.size());
                Answer answer = place < 0 ? null : answers.get(place);
                findings.add(answer == null ? new Finding(check, Verdict.SKIPPED, "") : judge(check, answer, isInStep));
                boolean hasRun = answer != null && answer.error() == null;
                isInStep &= hasRun || isQuery(check) || !check.errors.isEmpty();
            }
        }
        return findings;
    }

    private Finding judge(SqlFile.Check check, Answer answer, boolean isInStep) {
        if (answer.error() == null && checksPartOfOutput(check)) {
            return new Finding(check, Verdict.SKIPPED, "");
        }
        List<String> expected = comparable(check, check.rows);
        List<String> actual = comparable(check, answer.rows());
        if (answer.error() == null && expected.equals(actual)) {
            return new Finding(check, check.differsFromHive ? Verdict.NEEDLESS_MARK : Verdict.SAME, "");
        }
        if (check.differsFromHive || !isInStep) {
            return new Finding(check, check.differsFromHive ? Verdict.ON_PURPOSE : Verdict.OUT_OF_STEP, "");
        }
        return answer.error() != null
                ? new Finding(check, Verdict.REFUSED, answer.error())
                : new Finding(
                        check,
                        Verdict.OTHER_ROWS,
                        "expected:" + SqlFile.show(expected) + "\nHive gives:" + SqlFile.show(actual));
    }

    /** Hive separates values with tabs, which cannot be told from tabs inside them. */
    private List<String> comparable(SqlFile.Check check, List<String> rows) {
        return check.comparable(rows.stream()
                .flatMap(row -> Stream.of(row.split("\n", -1)))
                .map(row -> row.replace('\t', '|').replace(scratch.toString(), "${dir}"))
                .toList());
    }
}
