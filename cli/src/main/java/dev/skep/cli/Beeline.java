package dev.skep.cli;

import dev.skep.session.settings.KnownSettings;
import dev.skep.sql.Scripts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns Beeline's options and commands into Skep's. The statements run in this process: a URL's host is never contacted. */
final class Beeline {
    private static final Pattern URL =
            Pattern.compile("jdbc:hive2://[^/;?#]*/?([^;?#]*)[^?#]*(?:\\?([^#]*))?(?:#(.*))?", Pattern.DOTALL);
    private static final Pattern COMMAND =
            Pattern.compile("(?m)^[ \\t]*!(quit|exit|q|sh|run|connect)\\b[ \\t]*(.*?)[ \\t;]*$");

    /** These concern only looks, or a connection. */
    private static final Set<String> WITHOUT_EFFECT = Set.of(
            "--color",
            "--incremental",
            "--incrementalBufferRows",
            "--maxWidth",
            "--maxColumnWidth",
            "--headerInterval",
            "--showWarnings",
            "--showNestedErrs",
            "--showDbInPrompt",
            "--showElapsedTime",
            "--fastConnect",
            "--autoCommit",
            "--autosave",
            "--isolation");

    private Beeline() {}

    static List<String> translate(List<String> arguments) {
        Words words = new Words(arguments);
        List<String> translated = new ArrayList<>(List.of("--outputformat", "table"));
        List<String> queries = new ArrayList<>();
        while (words.hasMore()) {
            String option = words.option();
            switch (option) {
                case "-u" -> translated.addAll(optionsIn(words.value(option)));
                case "-n", "-w", "--password-file", "-d", "-a" -> words.value(option);
                case "-e" -> queries.add(words.value(option));
                case "--force" ->
                    translated.addAll(List.of("--hiveconf", KnownSettings.IGNORE_ERRORS + "=" + words.flag(option)));
                case "--hivevar", "--hiveconf", "-hivevar", "-hiveconf", "-f", "-i" ->
                    translated.addAll(List.of(option, words.value(option)));
                default -> {
                    if (!option.equals("-p") && !WITHOUT_EFFECT.contains(option)) {
                        translated.add(option);
                    } else if (words.hasValue()) {
                        words.value(option);
                    }
                }
            }
        }
        if (!queries.isEmpty()) {
            translated.addAll(List.of("-e", String.join("\n;", queries)));
        }
        return translated;
    }

    /** What {@code jdbc:hive2://host/database;session?settings#variables} says beyond where to connect. */
    private static List<String> optionsIn(String url) {
        Matcher parts = partsOf(url);
        List<String> options = new ArrayList<>();
        if (!parts.group(1).isEmpty()) {
            options.addAll(List.of("--database", parts.group(1)));
        }
        assignments(parts.group(2)).forEach(setting -> options.addAll(List.of("--hiveconf", setting)));
        assignments(parts.group(3)).forEach(variable -> options.addAll(List.of("--hivevar", variable)));
        return options;
    }

    private static Matcher partsOf(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw Options.wrong("The URL must start with jdbc:hive2://");
        }
        return parts;
    }

    private static List<String> assignments(@Nullable String list) {
        return list == null
                ? List.of()
                : Stream.of(list.split(";")).filter(each -> !each.isEmpty()).toList();
    }

    /** The script with Beeline's commands, which end with their lines, as statements on the same lines. */
    static String translateCommands(String script) {
        return COMMAND.matcher(script)
                .replaceAll(command -> Matcher.quoteReplacement(
                        !Scripts.hive(COMMAND.matcher(script.substring(0, command.start()))
                                                .replaceAll(""))
                                        .isComplete()
                                ? command.group()
                                : statementFor(command.group(1), command.group(2))));
    }

    private static String statementFor(String command, String rest) {
        return switch (command) {
            case "sh" -> "!" + rest.replace(";", "\\;") + ";";
            case "run" -> "SOURCE " + rest + ";";
            case "connect" -> {
                Matcher parts = partsOf(rest.split("\\s")[0].replace("\"", ""));
                yield Stream.of(
                                Stream.of(parts.group(1))
                                        .filter(name -> !name.isEmpty())
                                        .map(name -> "USE `" + name + "`"),
                                assignments(parts.group(2)).stream().map(setting -> "SET " + setting),
                                assignments(parts.group(3)).stream().map(variable -> "SET hivevar:" + variable))
                        .flatMap(statements -> statements)
                        .collect(Collectors.joining(";", "", ";"));
            }
            default -> "QUIT;";
        };
    }
}
