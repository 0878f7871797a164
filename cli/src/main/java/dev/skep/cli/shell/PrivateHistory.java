package dev.skep.cli.shell;

import dev.skep.session.access.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Set;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that holds no passwords or keys. */
final class PrivateHistory extends DefaultHistory {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    /** Makes the file, or closes an older one to all but its owner. False if it cannot be kept private, as another user's. */
    static boolean protect(Path file) {
        try {
            Files.newByteChannel(
                            file,
                            Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                            PosixFilePermissions.asFileAttribute(OWNER_ONLY))
                    .close();
            if (Files.isRegularFile(file)) {
                Files.setPosixFilePermissions(file, OWNER_ONLY);
            }
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    @Override
    public void add(Instant time, String line) {
        super.add(time, Redaction.BY_PATTERN.apply(line));
    }
}
