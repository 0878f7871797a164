package dev.skep.catalog.embedded;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;

/** Chooses where a workspace has its directory on a file system other than the home's. */
final class Placement {
    private final Set<Path> tableDirectories = new HashSet<>();

    private final Mounts mounts;

    Placement(Mounts mounts) {
        this.mounts = mounts;
    }

    void stayOutOf(Path tableDirectory) {
        tableDirectories.add(tableDirectory);
    }

    /** Beside the directory if that can be, so that a table's own directory stays plain. */
    Path hostFor(Path directory, Object mount) {
        Path near = tableDirectories.stream()
                .filter(table -> directory.startsWith(table) && mounts.of(table).equals(mount))
                .min(Comparator.comparingInt(Path::getNameCount))
                .orElse(directory);
        Path host = near;
        while (!Files.isDirectory(host)) {
            host = host.getParent();
            if (host == null) {
                throw new SkepException(ErrorCode.IO, near.getRoot() + " does not exist");
            }
        }
        Path above = host.getParent();
        return host.equals(near)
                        && above != null
                        && Files.isWritable(above)
                        && mounts.of(above).equals(mount)
                ? above
                : host;
    }
}
