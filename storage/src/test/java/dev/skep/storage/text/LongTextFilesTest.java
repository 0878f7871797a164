package dev.skep.storage.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.text.TextBuffer;
import dev.skep.storage.Container;
import dev.skep.storage.DataFile;
import dev.skep.storage.SerDe;
import dev.skep.storage.TableFiles;
import dev.skep.storage.compression.StreamCodec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that span several chunks, read plain and compressed and in splits of several sizes. */
class LongTextFilesTest {
    private static final int ROWS = 40_000;

    @TempDir
    Path directory;

    private static TableFiles table(SerDe serde, Map<String, String> properties) {
        return TableFiles.of(Container.TEXTFILE.format(serde, properties), "id:int,s:string");
    }

    private static String joined(String separator, IntFunction<String> row) {
        return IntStream.range(0, ROWS).mapToObj(row).collect(Collectors.joining(separator));
    }

    private void check(TableFiles table, byte[] bytes, IntFunction<String> value) throws IOException {
        List<String> expected = IntStream.range(0, ROWS)
                .mapToObj(id -> id + "|" + value.apply(id))
                .toList();
        byte[] packed = StreamCodec.GZIP.compress(bytes, 0, bytes.length);
        for (DataFile file : List.of(
                TableFiles.save(directory.resolve("f"), bytes), TableFiles.save(directory.resolve("f.gz"), packed))) {
            for (long splitBytes : new long[] {50_001, file.length()}) {
                List<String> rows = TableFiles.joined(table.read(file, table.allColumns(), splitBytes, 1000, 1));
                assertThat(Arrays.mismatch(rows.toArray(), expected.toArray())).isEqualTo(-1);
                assertThat(table.read(file, List.of(), splitBytes, 1000, 1).size())
                        .isEqualTo(ROWS);
            }
        }
        assertThat(table.warnings().summary()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", ", ",\r\n"})
    void jsonObjectsNeedNoLineBreaks(String between) throws IOException {
        IntFunction<String> value = id -> id == 777 ? "x".repeat(500_000) : "}{" + id;
        String text = joined(between, id -> "{\"id\":" + id + ",\"s\":\"" + value.apply(id) + "\"}");

        check(table(SerDe.JSON, Map.of()), text.getBytes(StandardCharsets.UTF_8), value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"~", "||", "\n\n", "<end of a record, spelt at such length that it does not fit the slack>"})
    void recordsEndWithAnyText(String delimiter) throws IOException {
        // The last record has no delimiter, but ends with the start of one.
        String tail = delimiter.substring(0, delimiter.length() / 2);
        IntFunction<String> value = id -> "one\r\ntwo " + id + (id == ROWS - 1 ? tail : "");
        String text = "title" + delimiter + joined(delimiter, id -> id + "\1" + value.apply(id));
        Map<String, String> properties =
                Map.of("textinputformat.record.delimiter", delimiter, "skip.header.line.count", "1");

        check(table(SerDe.LAZY_SIMPLE, properties), text.getBytes(StandardCharsets.UTF_8), value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"§", "þ", "Ç", "，", "‡", "│", "€", "😀"})
    void bothFormsOfAWideDelimiterAreRead(String delimiter) throws IOException {
        TableFiles table = table(SerDe.LAZY_SIMPLE, Map.of("field.delim", delimiter));
        IntFunction<String> value = id -> "çà¬ 你好 " + id;
        for (byte[] form :
                List.of(delimiter.getBytes(StandardCharsets.UTF_8), new byte[] {(byte) delimiter.charAt(0)})) {
            TextBuffer text = new TextBuffer();
            for (int id = 0; id < ROWS; id++) {
                text.append(Integer.toString(id))
                        .append(form)
                        .append(value.apply(id))
                        .append('\n');
            }
            check(table, Arrays.copyOf(text.data(), text.length()), value);
        }
    }
}
