package dev.skep.functions.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares every match and group with the JDK's, for random expressions over random text. */
class RegexTest {
    private static final int EXPRESSIONS = Integer.getInteger("regex.expressions", 3000);
    private static final List<String> ATOMS = List.of(
            "a",
            "a",
            "b",
            "ab",
            "A",
            "数",
            "é",
            " ",
            "-",
            "]",
            "\\.",
            ".",
            ".",
            "[ab]",
            "[^a]",
            "[a-c数]",
            "[^\\]é]",
            "[]a]",
            "[a&&[^b]]",
            "\\d",
            "\\w",
            "\\W",
            "\\s",
            "\\n",
            "\\u6570",
            "\\x61",
            "\\p{L}",
            "\\pL",
            "[\\u4e00-\\u9fa5]",
            "^",
            "$",
            "\\b",
            "(?i)",
            "(?s)");
    private static final List<String> RARE_ATOMS =
            List.of("(?=a)", "(?<!b)", "\\1", "😀", "\\Qa.\\E", "(?m)", "\\B", "\\z", "{2}", "(?-i)", "a++");
    private static final List<String> COUNTS =
            List.of("*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{0,1}", "{0,2}?", "{2,}", "{1}");
    private static final List<String> LETTERS =
            List.of("a", "a", "a", "b", "b", "A", "B", "1", " ", "_", ".", "数", "é", "\n", "]");

    private final Random random = new Random(3);

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String expression(int depth) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(depth == 0 ? 4 : 3); i >= 0; i--) {
            if (depth < 3 && random.nextInt(4) == 0) {
                text.append(pick(List.of("(", "(", "(?:", "(?i:", "(?<n" + random.nextInt(999) + ">")))
                        .append(expression(depth + 1))
                        .append(')');
            } else {
                text.append(pick(random.nextInt(60) == 0 ? RARE_ATOMS : ATOMS));
            }
            text.append(random.nextInt(3) == 0 ? pick(COUNTS) : "").append(random.nextInt(7) == 0 ? "|" : "");
        }
        return text.toString();
    }

    private String text() {
        List<String> letters = LETTERS.subList(0, random.nextBoolean() ? 5 : LETTERS.size());
        String text =
                Stream.generate(() -> pick(letters)).limit(random.nextInt(14)).collect(Collectors.joining());
        return random.nextInt(20) == 0 ? text + pick(List.of("😀a", "\r\n", "\u2028", "\u0085", "\u0301")) : text;
    }

    private static Regex compiled(String expression) {
        Regex regex = new Regex(expression);
        regex.expect(Integer.MAX_VALUE);
        return regex;
    }

    private static void check(Regex regex, Pattern pattern, String text) {
        byte[] data = ("ab" + text + "ba").getBytes(UTF_8);
        DecodedText places = new DecodedText();
        places.load(data, 2, data.length - 2);
        List<Integer> expected = new ArrayList<>();
        for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
            for (int group = 0; group <= matcher.groupCount(); group++) {
                expected.add(matcher.start(group) < 0 ? -1 : places.offset(matcher.start(group)));
                expected.add(matcher.start(group) < 0 ? -1 : places.offset(matcher.end(group)));
            }
        }
        List<Integer> found = new ArrayList<>();
        for (regex.over(data, 2, data.length - 2); regex.find(); ) {
            for (int group = 0; group <= regex.groupCount(); group++) {
                found.addAll(List.of(regex.start(group), regex.end(group)));
            }
        }
        assertEquals(expected, found, () -> pattern + " in '" + text + "'");
        assertEquals(
                !expected.isEmpty(),
                regex.over(data, 2, data.length - 2).occurs(),
                () -> pattern + " occurs in '" + text + "'");
    }

    @Test
    void findsWhatTheJdkFinds() {
        int taken = 0;
        for (int i = 0; i < EXPRESSIONS; i++) {
            String expression = expression(0);
            Pattern pattern;
            try {
                // Unicode's word boundaries are those of Hive's JDK, except beside an accent that is on no letter.
                pattern = Pattern.compile(expression.replace("\\b", "(?U:\\b)").replace("\\B", "(?U:\\B)"));
            } catch (PatternSyntaxException e) {
                continue;
            }
            taken += Program.of(expression) == null ? 0 : 1;
            Regex regex = compiled(expression);
            for (int j = 0; j < 20; j++) {
                boolean hasBoundary = !pattern.pattern().equals(expression);
                check(regex, pattern, hasBoundary ? text().replaceAll("(?<![\\p{L}\\d])\\p{Mn}+", "") : text());
            }
        }
        assertThat(taken).isGreaterThan(EXPRESSIONS / 2);
    }

    @Test
    void handsLongSearchesToTheJdk() {
        for (String expression : List.of("x|(a+)+c", "x|(ab?)*", "a.{14}$")) {
            Regex regex = compiled(expression);
            for (int i = 0; i < 30; i++) {
                String letters = Stream.generate(() -> pick(List.of("a", "ab")))
                        .limit(300)
                        .collect(Collectors.joining());
                check(regex, Pattern.compile(expression), "xx" + "a".repeat(i) + letters + "x");
            }
        }
    }

    @Test
    void readsBrokenUtf8AsItsDecoderDoes() {
        byte[] units = {
            'a',
            'b',
            (byte) 0x80,
            (byte) 0xA0,
            (byte) 0xC1,
            (byte) 0xC3,
            (byte) 0xE0,
            (byte) 0xE6,
            (byte) 0xED,
            (byte) 0xF0
        };
        Regex regex = compiled("a.b|[^a]{2}$");
        for (int i = 0; i < 5000; i++) {
            byte[] data = new byte[random.nextInt(7)];
            for (int j = 0; j < data.length; j++) {
                data[j] = units[random.nextInt(units.length)];
            }
            assertEquals(
                    new Regex("a.b|[^a]{2}$").over(data, 0, data.length).find(),
                    regex.over(data, 0, data.length).occurs());
        }
    }
}
