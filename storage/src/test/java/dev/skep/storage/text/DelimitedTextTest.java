package dev.skep.storage.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.Bytes;
import dev.skep.data.vector.DictionaryVector;
import dev.skep.storage.ColumnRequest;
import dev.skep.storage.Container;
import dev.skep.storage.DataFile;
import dev.skep.storage.Pruner;
import dev.skep.storage.ScanRequest;
import dev.skep.storage.SerDe;
import dev.skep.storage.Split;
import dev.skep.storage.SplitScanner;
import dev.skep.storage.TableFiles;
import dev.skep.storage.compression.StreamCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the reader with the plainest way to split text, on files that are regular, nearly so, and not at all. */
class DelimitedTextTest {
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
    private static final List<String> FIELDS =
            List.of("", "a", "\\N", "-1", "é绍", "\013\014\016\t", "a field of twenty-six bytes", "y".repeat(70));

    @TempDir
    Path directory;

    @Test
    void anyFileGivesTheSameRowsUnderAnySplitSize() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(Bytes.mix(seed));
            int header = random.nextInt(3);
            int footer = random.nextInt(3);
            boolean large = seed % 30 == 0;
            String text = text(random, large ? 20_000 : random.nextInt(40));
            TableFiles files =
                    table(Map.of("skip.header.line.count", "" + header, "skip.footer.line.count", "" + footer));
            byte[] bytes = ((random.nextBoolean() ? "\uFEFF" : "") + text).getBytes(StandardCharsets.UTF_8);
            DataFile file = seed % 4 == 2 ? saveCompressed(bytes) : TableFiles.save(directory.resolve("plain"), bytes);
            List<String> lines = text.lines().skip(header).toList();
            List<String> expected = lines.subList(0, Math.max(0, lines.size() - footer)).stream()
                    .map(DelimitedTextTest::plainlySplit)
                    .toList();

            for (long splitBytes :
                    new long[] {large ? 500_000 : 1 + random.nextInt(9), large ? 70_001 : 100, Integer.MAX_VALUE}) {
                List<ColumnRequest> columns = IntStream.range(0, 3)
                        .mapToObj(i -> new ColumnRequest(
                                i,
                                Set.of(),
                                random.nextBoolean() ? ColumnRequest.Use.DICTIONARY : ColumnRequest.Use.VALUES))
                        .toList();
                assertThat(TableFiles.joined(files.read(file, columns, splitBytes, 1000, 1)))
                        .as("seed %d", seed)
                        .isEqualTo(expected);
                assertThat(files.read(file, List.of(), splitBytes, 1000, 1).size())
                        .as("seed %d", seed)
                        .isEqualTo(expected.size());
            }
        }
    }

    private DataFile saveCompressed(byte[] bytes) {
        try {
            return TableFiles.save(directory.resolve("packed.gz"), StreamCodec.GZIP.compress(bytes, 0, bytes.length));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(Random random, int lines) {
        int oddEvery = List.of(2, 15, 9000).get(random.nextInt(3));
        String usualEnd = LINE_ENDS.get(random.nextInt(3));
        int kinds = random.nextBoolean() ? 5 : FIELDS.size();
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < lines; line++) {
            for (int field = random.nextInt(oddEvery) == 0 ? random.nextInt(6) : 3; field > 0; field--) {
                text.append(FIELDS.get(random.nextInt(kinds))).append(field > 1 ? "," : "");
            }
            if (line < lines - 1 || random.nextBoolean()) {
                text.append(random.nextInt(oddEvery) == 0 ? LINE_ENDS.get(random.nextInt(3)) : usualEnd);
            }
        }
        return text.toString();
    }

    private static String plainlySplit(String line) {
        return Stream.of(Arrays.copyOf(line.split(",", -1), 3))
                .map(field -> "\\N".equals(field) ? null : field)
                .map(String::valueOf)
                .collect(Collectors.joining("|"));
    }

    private static TableFiles table(Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        all.put("field.delim", ",");
        return TableFiles.of(Container.TEXTFILE.format(SerDe.LAZY_SIMPLE, all), "a:string,b:string,c:string");
    }

    @Test
    void aShortLineAndALongOneDoNotCancelOut() {
        DataFile file =
                TableFiles.save(directory.resolve("f"), "1,2,3\n".repeat(50) + "1,2\n1,2,3,4\n" + "1,2,3\n".repeat(50));

        assertThat(table(Map.of()).lines(file).subList(49, 53)).containsExactly("1|2|3", "1|2|null", "1|2|3", "1|2|3");
    }

    @Test
    void aLineMayBeLongerThanAChunk() {
        String huge = "x".repeat(1_000_000);
        DataFile file = TableFiles.save(directory.resolve("f"), "a,b,c\n1," + huge + ",3\nd,e,f");
        TableFiles files = table(Map.of());

        assertThat(TableFiles.joined(files.read(file, files.allColumns(), 300_000, 10, 1)))
                .containsExactly("a|b|c", "1|" + huge + "|3", "d|e|f");
    }

    @Test
    void warningsGiveTheFirstLineAndTheCountWhateverTheSplits() {
        TableFiles files = TableFiles.of(
                Container.TEXTFILE.format(SerDe.LAZY_SIMPLE, Map.of("field.delim", ",")), "id:int,kg:int");
        DataFile file =
                TableFiles.save(directory.resolve("f"), "1,2\r\n".repeat(200_000) + "1,heavy\r\n1,2\r\n".repeat(3));

        files.read(file, List.of(new ColumnRequest(1, Set.of(), ColumnRequest.Use.DICTIONARY)), 450_000, 4096, 1);

        assertThat(files.warnings().summary())
                .singleElement()
                .asString()
                .startsWith("3 values could not be read and became NULL, first in " + file.path()
                        + ", line 200001, column kg: 'heavy' is no int.");
    }

    @Test
    void aDictionaryOutlivesSplitsAndEndsWhenItGrowsTooLarge() {
        TableFiles files = table(Map.of());
        String text = IntStream.range(0, 80_000)
                .mapToObj(i -> i % 7 + "," + i + ",x\n")
                .collect(Collectors.joining());
        DataFile file = TableFiles.save(directory.resolve("f"), text);
        List<ColumnRequest> columns = List.of(
                new ColumnRequest(0, Set.of(), ColumnRequest.Use.DICTIONARY),
                new ColumnRequest(1, Set.of(), ColumnRequest.Use.DICTIONARY));
        Set<dev.skep.data.vector.Dictionary> dictionaries = new HashSet<>();
        List<Boolean> interned = new ArrayList<>();

        try (SplitScanner scanner = files.format()
                .scanner(new ScanRequest(
                        files.layout(), columns, 4096, Pruner.NONE, files.context(), files.warnings()))) {
            for (Split split : files.format().splits(files.layout(), file, 100_000)) {
                scanner.scan(split, batch -> {
                    dictionaries.add(((DictionaryVector) batch.column(0)).dictionary());
                    return interned.add(batch.column(1) instanceof DictionaryVector);
                });
            }
        }

        assertThat(dictionaries)
                .singleElement()
                .extracting(dictionary -> dictionary.size())
                .isEqualTo(7);
        assertThat(interned).startsWith(true).endsWith(false);
    }
}
