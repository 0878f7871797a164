package dev.skep.planner.optimizer;

import dev.skep.storage.DataFile;
import dev.skep.storage.StorageFormat;
import java.util.List;

/** Finds the files that hold the rows of a table or partition, given the files in its directory. */
@FunctionalInterface
public interface FileResolver {
    List<DataFile> dataFiles(List<DataFile> inDirectory, StorageFormat format);
}
