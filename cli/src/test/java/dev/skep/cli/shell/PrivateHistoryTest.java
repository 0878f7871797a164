package dev.skep.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateHistoryTest {
    @Test
    void hidesTheSecretsOfAnEarlierRelease(@TempDir Path home) throws IOException {
        String plain = "1700000000000:SELECT 'a\\\\n',\\n'北京';\n";
        Path file = Files.writeString(
                home.resolve("history"), plain + "1700000000001:SELECT '\\\\t';\\nSET db.password=walnut;\\nUSE a;\n");

        assertThat(PrivateHistory.protect(file)).isTrue();

        assertThat(Files.readString(file))
                .isEqualTo(plain + "1700000000001:SELECT '\\\\t';\\nSET db.password=***;\\nUSE a;\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void keepsNoSecretsAndStaysPrivateWhenTrimmed(@TempDir Path home) throws IOException {
        Path file = Files.createFile(home.resolve("history"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        assertThat(PrivateHistory.protect(file)).isTrue();

        try (Terminal terminal = new DumbTerminal(
                "test", "dumb", InputStream.nullInputStream(), OutputStream.nullOutputStream(), UTF_8)) {
            PrivateHistory history = new PrivateHistory();
            history.attach(LineReaderBuilder.builder()
                    .terminal(terminal)
                    .variable(LineReader.HISTORY_FILE, file)
                    .variable(LineReader.HISTORY_FILE_SIZE, 4)
                    .build());
            for (int i = 0; i < 20; i++) {
                history.add("SET fs.s3a.secret.key=walnut; SELECT " + i + ";");
            }
            history.save();
        }

        assertThat(file).content().contains("key=***; SELECT 19;").doesNotContain("walnut", "SELECT 1;");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }
}
