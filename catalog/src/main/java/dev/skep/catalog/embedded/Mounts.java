package dev.skep.catalog.embedded;

import dev.skep.data.SkepException;
import dev.skep.storage.remote.RemotePath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells file systems apart, and also two mounts of one, between which nothing can be renamed either. Asking the system means
 * reading its table of mounts, so one transaction asks once for each directory.
 */
final class Mounts {
    private final Home home;
    private final Map<Path, Object> known = new HashMap<>();

    Mounts(Home home) {
        this.home = home;
    }

    /** The path is canonical, and need not exist. */
    Object of(Path path) {
        if (path instanceof RemotePath) {
            return ask(path);
        }
        Path existing = path.startsWith(home.work()) ? home.work() : path;
        while (!known.containsKey(existing) && !Files.exists(existing)) {
            existing = Disk.parent(existing);
        }
        return known.computeIfAbsent(existing, Mounts::ask);
    }

    /** Whether a file system is mounted at this local path, which can then be neither renamed nor removed. */
    boolean isMountPoint(Path path) {
        return !(path instanceof RemotePath) && Disk.isDirectory(path) && !of(path).equals(of(Disk.parent(path)));
    }

    /** Whether both lie on one disk, or in one cluster. */
    boolean shareSpace(Path first, Path second) {
        return first.getFileSystem().equals(second.getFileSystem())
                && (first instanceof RemotePath || of(first).equals(of(second)));
    }

    private static Object ask(Path path) {
        try {
            return path instanceof RemotePath remote ? remote.renameRoot() : Files.getFileStore(path);
        } catch (IOException e) {
            throw SkepException.io("read " + path, e);
        }
    }
}
