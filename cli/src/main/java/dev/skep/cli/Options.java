package dev.skep.cli;

import dev.skep.cli.print.OutputFormat;
import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.session.Session;
import dev.skep.session.settings.KnownSettings;
import dev.skep.storage.Locations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The command line, in the spellings of Hive's.
 *
 * @param query the text after {@code -e}
 * @param file the script after {@code -f}; with neither, the script is read from standard input
 * @param format null leaves the choice to where the statements come from
 * @param operands the files and folders to check
 */
record Options(
        Action action,
        Path home,
        @Nullable String query,
        @Nullable Path file,
        List<Path> initFiles,
        @Nullable String database,
        Map<String, String> settings,
        Map<String, String> variables,
        @Nullable Path profile,
        @Nullable OutputFormat format,
        boolean showHeader,
        boolean silent,
        boolean verbose,
        List<Path> operands) {
    static final String USAGE = """
            Usage: skep [OPTION]... [-e SQL | -f FILE]
                   skep check [OPTION]... FILE|DIR...    lists what is wrong in scripts, and runs nothing
                   skep serve [OPTION]...                (see skep serve --help)
                   skep beeline [OPTION]...              takes Beeline's options
                   skep dfs -COMMAND ...                 Hadoop's file system shell
                   skep recover [--home DIR]             brings back a lost or damaged metastore
                   skep fetch-adapters [NAME...]         adds optional libraries to a checkout now
            Runs HiveQL. With neither -e nor -f, starts a shell, or reads the statements from standard input.

              -e SQL                  the statements to run
              -f FILE                 a script to run
              -i FILE                 a script to run first, in place of .hiverc; may be repeated
              --database NAME         the database to start in
              -d, --define, --hivevar NAME=VALUE
                                      defines ${NAME}
              --hiveconf KEY=VALUE    as SET KEY=VALUE
              --home DIR              where the metastore and the warehouse are
                                      (default: $SKEP_HOME, else ~/.skep)
              --encoding NAME         of the scripts, such as GBK (default: UTF-8)
              --outputformat FORMAT   hive, table, vertical, csv2, tsv2 or json
              --showHeader false      no column names in table, csv2 and tsv2
              --profile FILE          writes a page that shows how the statements ran
              -S, --silent            no "Time taken" lines
              -v, --verbose           shows each statement on standard error
              --version               prints the version
              -H, -h, --help          prints this text

            Long options also work with one dash. Options for the JVM go in $SKEP_JAVA_OPTS.
            """;

    enum Action {
        RUN,
        /** As {@link #RUN}, with Beeline's commands and its exit status. */
        BEELINE,
        CHECK,
        DFS,
        SERVE,
        RECOVER,
        HELP,
        VERSION
    }

    /** Throws a user error for a command line that is wrong. */
    static Options parse(List<String> arguments, Surroundings surroundings) {
        return new Parser(arguments).parse(surroundings);
    }

    /** Gives a new session its variables and its database. */
    void prepare(Session session) {
        variables.forEach(session.settings()::define);
        if (database != null) {
            session.useDatabase(database);
        }
    }

    static SkepException wrong(String message) {
        return new SkepException(ErrorCode.SYNTAX, message).withHint("See skep --help.");
    }

    private static final class Parser {
        private final Words words;
        private final List<String> initFiles = new ArrayList<>();
        private final List<Path> operands = new ArrayList<>();
        private final Map<String, String> settings = new LinkedHashMap<>();
        private final Map<String, String> variables = new LinkedHashMap<>();
        private Action action;
        private @Nullable Path home;
        private @Nullable String query;
        private @Nullable String file;
        private @Nullable String database;
        private @Nullable Path profile;
        private @Nullable OutputFormat format;
        private boolean showHeader = true;
        private boolean silent;
        private boolean verbose;

        Parser(List<String> arguments) {
            action = switch (arguments.isEmpty() ? "" : arguments.getFirst()) {
                case "beeline" -> Action.BEELINE;
                case "check" -> Action.CHECK;
                case "dfs" -> Action.DFS;
                case "serve" -> Action.SERVE;
                case "recover" -> Action.RECOVER;
                default -> Action.RUN;
            };
            words = new Words(
                    switch (action) {
                        case BEELINE -> Beeline.translate(arguments.subList(1, arguments.size()));
                        case CHECK, RECOVER -> arguments.subList(1, arguments.size());
                        // These read the rest themselves.
                        case DFS, SERVE -> List.of();
                        case RUN, HELP, VERSION -> arguments;
                    });
        }

        Options parse(Surroundings surroundings) {
            while (words.hasMore()) {
                read(words.option());
            }
            if (action == Action.CHECK && (operands.isEmpty() || query != null || file != null)) {
                throw wrong("check takes files or folders, and neither -e nor -f");
            }
            if (action == Action.RECOVER && (query != null || file != null)) {
                throw wrong("recover takes neither -e nor -f");
            }
            return new Options(
                    action,
                    home == null ? surroundings.defaultHome() : home,
                    query,
                    file == null ? null : surroundings.script(file, settings),
                    initFiles.isEmpty() && action != Action.BEELINE
                            ? surroundings.startUpScripts()
                            : initFiles.stream()
                                    .map(script -> surroundings.script(script, settings))
                                    .toList(),
                    database,
                    settings,
                    variables,
                    profile,
                    format,
                    showHeader,
                    silent,
                    verbose,
                    operands);
        }

        private void read(String option) {
            switch (option.startsWith("--") ? option.substring(1) : option) {
                case "-e" -> query = script(option);
                case "-f" -> file = script(option);
                case "-i" -> initFiles.add(words.value(option));
                case "-database" -> database = words.value(option);
                case "-home" -> home = Locations.toPath(words.value(option));
                case "-profile" -> profile = Locations.toPath(words.value(option));
                case "-d", "-define", "-hivevar" -> assign(option, variables);
                case "-hiveconf" -> assign(option, settings);
                case "-encoding" -> settings.put(KnownSettings.SCRIPT_ENCODING, words.value(option));
                case "-outputformat" -> format = OutputFormat.named(words.value(option));
                case "-showHeader" -> showHeader = words.flag(option);
                case "-S", "-silent" -> silent = words.flag(option);
                case "-v", "-verbose" -> verbose = words.flag(option);
                case "-version" -> action = Action.VERSION;
                case "-H", "-h", "-help" -> action = Action.HELP;
                default -> addOperand(option);
            }
        }

        private void addOperand(String word) {
            if (word.startsWith("-") || action != Action.CHECK) {
                throw wrong(word.startsWith("-") ? "There is no option " + word : "Unexpected argument " + word);
            }
            operands.add(Path.of(word));
        }

        private String script(String option) {
            if (query != null || file != null) {
                throw wrong("Give only one -e or -f");
            }
            return words.value(option);
        }

        private void assign(String option, Map<String, String> assignments) {
            String assignment = words.value(option);
            int equals = assignment.indexOf('=');
            if (equals <= 0) {
                throw wrong(option + " needs NAME=VALUE, not " + assignment);
            }
            assignments.put(assignment.substring(0, equals), assignment.substring(equals + 1));
        }
    }
}
