package dev.skep.catalog.embedded;

import dev.skep.data.SkepException;
import dev.skep.storage.Locations;
import dev.skep.storage.remote.RemotePath;
import dev.skep.storage.remote.RemoteStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who besides its owner may use a local or remote file.
 *
 * @param mode as in {@code 0640}
 * @param group a number for a local file, a name for a remote one
 */
record Permissions(int mode, String group) {
    static final int OWNER = 0700;
    static final int GROUP = 0070;
    static final int OTHERS = 0007;
    static final int READ = 0444;
    static final int WRITE = 0222;
    static final int SEARCH = 0111;

    /** The nine permission bits, with set-group-id and its kin. */
    private static final int ALL_BITS = 07777;

    private static final int BITS_PER_CLASS = 3;

    /** Follows links. Null if nothing is there, and in an object store, which knows no users. */
    static @Nullable Permissions find(Path path) {
        if (!Disk.renamesAtomically(path)) {
            return null;
        }
        try {
            if (Locations.isRemote(path)) {
                RemoteStatus status = Files.readAttributes(path, RemoteStatus.class);
                // A capital T is the sticky bit without the right to search.
                String bits = status.permissions().replaceAll("[a-z]", "1").replaceAll("[^1]", "0");
                return new Permissions(Integer.parseInt(bits, 2), status.group());
            }
            Map<String, Object> file = Files.readAttributes(path, "unix:mode,gid");
            return new Permissions(
                    (Integer) Objects.requireNonNull(file.get("mode")) & ALL_BITS, String.valueOf(file.get("gid")));
        } catch (NoSuchFileException _) {
            return null;
        } catch (IOException e) {
            throw SkepException.io("read " + path, e);
        }
    }

    /** Makes a directory that only its owner can enter, and any that are missing above it as usual. */
    static void createPrivateDirectory(Path directory) {
        try {
            if (directory instanceof RemotePath remote) {
                remote.makeDirectories();
                remote.setMode(OWNER);
            } else {
                Files.createDirectories(Disk.parent(directory));
                Files.createDirectory(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            }
        } catch (IOException e) {
            throw SkepException.io("create " + directory, e);
        }
    }

    static void setMode(Path path, int mode) {
        try {
            if (path instanceof RemotePath remote) {
                remote.setMode(mode);
            } else {
                Files.setAttribute(path, "unix:mode", mode);
            }
        } catch (IOException e) {
            throw SkepException.io("set the permissions of " + path, e);
        }
    }

    /** Whether it gives all of these rights, such as {@code READ | SEARCH}, to {@code GROUP} or {@code OTHERS}. */
    boolean allows(int users, int rights) {
        return (mode & users & rights) == (users & rights);
    }

    /** What a directory with these permissions leaves possible for the files in it. */
    Permissions throughDirectory() {
        return new Permissions(
                OWNER | (allows(GROUP, SEARCH) ? GROUP : 0) | (allows(OTHERS, SEARCH) ? OTHERS : 0), group);
    }

    /** What both allow. */
    Permissions and(Permissions other) {
        String common = favoursGroup() ? group : other.group;
        return new Permissions(forGroup(common) & other.forGroup(common), common);
    }

    private boolean favoursGroup() {
        return forAnotherGroup() != mode;
    }

    private int forGroup(String wanted) {
        return wanted.equals(group) ? mode : forAnotherGroup();
    }

    /** The members of another group may be just anyone. */
    private int forAnotherGroup() {
        return mode & (~GROUP | (mode & OTHERS) << BITS_PER_CLASS);
    }

    /** Takes from a file or directory the rights that these do not give. Its owner keeps all. */
    void restrict(Path path) {
        Permissions now = find(path);
        if (now == null) {
            return;
        }
        boolean hasGroup = now.group.equals(group) || (favoursGroup() && tryToSetGroup(path));
        int restricted = now.mode & (~(GROUP | OTHERS) | (hasGroup ? mode : forAnotherGroup()));
        if (restricted != now.mode) {
            setMode(path, restricted);
        }
    }

    /** Makes a copy no more open than its source. A group of one file system means nothing in another kind. */
    static void carryOver(Path source, Path copy) {
        Permissions old = find(source);
        if (old != null) {
            boolean isSameKind = source.getFileSystem().equals(copy.getFileSystem());
            (isSameKind ? old : new Permissions(old.forAnotherGroup(), "")).restrict(copy);
        }
    }

    /** Only a member can give a file to a group. */
    private boolean tryToSetGroup(Path path) {
        try {
            if (path instanceof RemotePath remote) {
                remote.setGroup(group);
            } else {
                Files.setAttribute(path, "unix:gid", Integer.valueOf(group));
            }
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}
