package dev.skep.hadoop;

import dev.skep.storage.FileTrees;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * File systems that stop answering in the middle of a rename. One that stays down keeps the statement from undoing
 * anything, and so leaves what a killed process would.
 */
final class Faults {
    private static int stepsLeft = Integer.MAX_VALUE;
    private static boolean staysDown;
    private static boolean isDown;
    private static boolean hasFailed;

    private Faults() {}

    static synchronized void failAfter(int steps, boolean forGood) {
        stepsLeft = steps;
        staysDown = forGood;
        isDown = false;
        hasFailed = false;
    }

    /** Says whether there was a failure to recover from. */
    static synchronized boolean heal() {
        boolean failed = hasFailed;
        failAfter(Integer.MAX_VALUE, false);
        return failed;
    }

    private static synchronized void step() throws IOException {
        checkUp();
        if (stepsLeft-- == 0) {
            hasFailed = true;
            isDown = staysDown;
            throw new IOException("the connection was lost");
        }
    }

    private static synchronized void checkUp() throws IOException {
        if (isDown) {
            throw new IOException("the connection is still lost");
        }
    }

    /** As S3A does it: all files are copied, and then removed. */
    private static boolean copyAndRemove(FileSystem system, Path from, Path to) throws IOException {
        List<Path> copied = new ArrayList<>();
        copy(system, from, to, copied);
        for (Path file : copied) {
            step();
            system.delete(file, false);
        }
        step();
        system.delete(from, true);
        return true;
    }

    private static void copy(FileSystem system, Path from, Path to, List<Path> copied) throws IOException {
        if (system.getFileStatus(from).isDirectory()) {
            system.mkdirs(to);
            for (FileStatus child : system.listStatus(from)) {
                String name = child.getPath().getName();
                copy(system, new Path(from, name), new Path(to, name), copied);
            }
        } else {
            step();
            FileUtil.copy(system, from, system, to, false, system.getConf());
            copied.add(from);
        }
    }

    /** An object store in the folder that {@code fs.test.folder} names, which is fast enough to fail at every step. */
    public static final class FolderStore extends FilterFileSystem {
        public FolderStore() {
            super(new FolderFileSystem());
        }

        @Override
        public void initialize(URI name, Configuration configuration) throws IOException {
            configuration.set(FolderFileSystem.ROOT, configuration.get("fs.test.folder"));
            configuration.set(FolderFileSystem.USER, "test");
            super.initialize(name, configuration);
        }

        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            checkUp();
            return super.getFileStatus(path);
        }

        @Override
        public boolean mkdirs(Path path) throws IOException {
            checkUp();
            Files.createDirectories(fileOf(path));
            return true;
        }

        @Override
        public boolean delete(Path path, boolean recursive) throws IOException {
            checkUp();
            boolean exists = Files.exists(fileOf(path));
            if (recursive) {
                FileTrees.delete(fileOf(path));
            } else {
                Files.deleteIfExists(fileOf(path));
            }
            return exists;
        }

        private java.nio.file.Path fileOf(Path path) {
            return java.nio.file.Path.of(
                    getConf().get("fs.test.folder"), path.toUri().getPath());
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            return copyAndRemove(this, from, to);
        }
    }

    public static final class S3 extends S3AFileSystem {
        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            checkUp();
            return super.getFileStatus(path);
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            return copyAndRemove(this, from, to);
        }
    }

    /** A rename may be done, and only its answer lost. */
    public static final class Hdfs extends DistributedFileSystem {
        @Override
        public FileStatus getFileStatus(Path path) throws IOException {
            checkUp();
            return super.getFileStatus(path);
        }

        @Override
        public void rename(Path from, Path to, Options.Rename... options) throws IOException {
            step();
            super.rename(from, to, options);
            step();
        }
    }
}
