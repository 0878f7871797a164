package dev.skep.session.sqlfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A test file: statements, and what each must give. The format is described in docs/testing.md.
 *
 * @param name its path under the {@code sql} folder, without the extension
 * @param modes the only modes that it runs in; empty for all
 * @param formats the storage formats that it also runs with
 * @param differences the reasons, if any, for which the whole file differs from Hive on purpose
 */
record SqlFile(String name, Set<String> modes, List<String> formats, List<String> differences, List<Step> steps) {
    private static final int MAX_SHOWN_ROWS = 40;
    private static final List<String> ALL_FORMATS = List.of("orc", "parquet", "sequencefile", "rcfile");
    private static final Pattern DIRECTIVE =
            Pattern.compile("-- (?:(ordered)|(error|warning|contains|lacks|file|append|modes|formats|differs):(.*))");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-3][0-7]{2}|[trn\\\\])");

    sealed interface Step {}

    /** Writes a file in the scratch folder. */
    record WriteFile(String path, boolean append, ByteArrayOutputStream contents) implements Step {
        void into(Path scratch) throws IOException {
            Path file = scratch.resolve(path);
            Files.createDirectories(file.getParent());
            Files.write(
                    file,
                    contents.toByteArray(),
                    StandardOpenOption.CREATE,
                    append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
        }
    }

    /** A statement with its expectations, which the lines after it fill in. */
    static final class Check implements Step {
        final int line;
        final String sql;
        final List<String> rows = new ArrayList<>();
        final List<String> contains = new ArrayList<>();
        final List<String> lacks = new ArrayList<>();
        final List<String> errors = new ArrayList<>();
        final List<String> warnings = new ArrayList<>();
        boolean ordered;
        boolean differsFromHive;

        Check(int line, String sql) {
            this.line = line;
            this.sql = sql;
        }

        /** Spaces at the end of a row do not count, since editors remove them. */
        List<String> comparable(List<String> lines) {
            Stream<String> stripped = lines.stream().map(String::stripTrailing);
            return (ordered ? stripped : stripped.sorted()).toList();
        }
    }

    /** The files under the folder in whose names the pattern occurs, in order. */
    static List<SqlFile> readAll(Path root, Pattern wanted) throws IOException {
        List<SqlFile> files = new ArrayList<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.filter(each -> each.toString().endsWith(".sql"))
                    .sorted()
                    .toList()) {
                String name = root.relativize(path).toString().replaceFirst("\\.sql$", "");
                if (wanted.matcher(name).find()) {
                    files.add(parse(name, Files.readAllLines(path)));
                }
            }
        }
        return files;
    }

    /** The first rows, as a file would list them. */
    static String show(List<String> rows) {
        return rows.isEmpty()
                ? " no rows"
                : rows.stream().limit(MAX_SHOWN_ROWS).map(row -> "\n--> " + row).collect(Collectors.joining());
    }

    boolean differsFromHive() {
        return !differences.isEmpty();
    }

    static SqlFile parse(String name, List<String> lines) {
        SqlFile file = new SqlFile(name, new HashSet<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        StringBuilder sql = new StringBuilder();
        int firstLine = 0;
        for (int number = 1; number <= lines.size(); number++) {
            String line = lines.get(number - 1);
            if (sql.isEmpty() && (line.isBlank() || line.startsWith("--"))) {
                file.readComment(line, number);
                continue;
            }
            if (line.startsWith("-->")) {
                throw file.malformed(number, "the statement before this row does not end in a semicolon");
            }
            firstLine = sql.isEmpty() ? number : firstLine;
            sql.append(line).append('\n');
            if (line.stripTrailing().endsWith(";") && !line.stripLeading().startsWith("--")) {
                file.steps.add(new Check(firstLine, sql.toString()));
                sql.setLength(0);
            }
        }
        if (!sql.isEmpty()) {
            throw file.malformed(firstLine, "the statement does not end in a semicolon");
        }
        return file;
    }

    private void readComment(String line, int number) {
        Matcher directive = DIRECTIVE.matcher(line.stripTrailing());
        if (line.startsWith("-->")) {
            last(Check.class, number).rows.add(afterMarker(line));
        } else if (line.startsWith("--|")) {
            unescape(afterMarker(line) + "\n", last(WriteFile.class, number).contents());
        } else if (directive.matches() && directive.group(1) != null) {
            last(Check.class, number).ordered = true;
        } else if (directive.matches()) {
            readDirective(directive.group(2), directive.group(3).strip(), number);
        }
    }

    private void readDirective(String word, String text, int number) {
        switch (word) {
            case "error" -> last(Check.class, number).errors.add(text);
            case "warning" -> last(Check.class, number).warnings.add(text);
            case "contains" -> last(Check.class, number).contains.add(text);
            case "lacks" -> last(Check.class, number).lacks.add(text);
            case "file", "append" -> steps.add(new WriteFile(text, word.equals("append"), new ByteArrayOutputStream()));
            case "differs" -> {
                if (steps.isEmpty()) {
                    differences.add(text);
                } else {
                    last(Check.class, number).differsFromHive = true;
                }
            }
            case "modes" -> modes.addAll(words(text));
            default -> formats.addAll(text.equals("all") ? ALL_FORMATS : words(text));
        }
    }

    private static List<String> words(String text) {
        return List.of(text.split("[,\\s]+"));
    }

    private static String afterMarker(String line) {
        return line.substring(Math.min(line.length(), "--> ".length()));
    }

    private static void unescape(String text, ByteArrayOutputStream bytes) {
        Matcher escape = ESCAPE.matcher(text);
        int done = 0;
        for (; escape.find(); done = escape.end()) {
            bytes.writeBytes(text.substring(done, escape.start()).getBytes(UTF_8));
            bytes.write(escape.group().translateEscapes().charAt(0));
        }
        bytes.writeBytes(text.substring(done).getBytes(UTF_8));
    }

    private <T extends Step> T last(Class<T> kind, int number) {
        if (steps.isEmpty() || !kind.isInstance(steps.getLast())) {
            throw malformed(number, "this line has nothing before it to belong to");
        }
        return kind.cast(steps.getLast());
    }

    private IllegalArgumentException malformed(int line, String problem) {
        return new IllegalArgumentException(name + ".sql:" + line + ": " + problem);
    }
}
