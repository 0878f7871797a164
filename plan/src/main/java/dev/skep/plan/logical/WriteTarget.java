package dev.skep.plan.logical;

import dev.skep.storage.FileLayout;
import dev.skep.storage.PartitionPaths;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a write's files go.
 *
 * @param id tells the targets of one statement apart
 * @param name the table or directory, for people
 * @param stagingDirectory exists while the plan runs; tasks make files directly in it
 * @param partitionLayouts by dynamic partition values, the layouts of the partitions that keep an older format
 */
public record WriteTarget(
        int id, String name, String stagingDirectory, FileLayout layout, Map<List<String>, FileLayout> partitionLayouts)
        implements Serializable {
    /** The layout of the files with these dynamic partition values. */
    public FileLayout layoutOf(List<@Nullable String> partitionValues) {
        return partitionLayouts.isEmpty() ? layout : partitionLayouts.getOrDefault(key(partitionValues), layout);
    }

    /** The key of {@link #partitionLayouts} for these values, with one spelling for the default partition. */
    public static List<String> key(List<@Nullable String> partitionValues) {
        return partitionValues.stream()
                .map(value -> value == null || value.isEmpty() ? PartitionPaths.DEFAULT_VALUE : value)
                .toList();
    }
}
