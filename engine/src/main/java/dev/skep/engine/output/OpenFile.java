package dev.skep.engine.output;

import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Vector;
import dev.skep.engine.task.Execution;
import dev.skep.plan.WrittenFile;
import dev.skep.plan.logical.WriteTarget;
import dev.skep.storage.BatchWriter;
import dev.skep.storage.FileFormat;
import dev.skep.storage.FileFormats;
import dev.skep.storage.FileLayout;
import dev.skep.storage.Locations;
import dev.skep.storage.ReadWarnings;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that is being written. One thread at a time uses it. */
final class OpenFile {
    private final WriteTarget target;
    private final List<@Nullable String> partitionValues;
    private final int number;
    private final Path path;
    private final String suffix;
    private final BatchWriter writer;
    private final ReadWarnings warnings;
    private long rowCount;

    OpenFile(WriteTarget target, List<@Nullable String> partitionValues, int number, Execution execution) {
        this.target = target;
        this.partitionValues = partitionValues;
        this.number = number;
        warnings = execution.warnings();
        FileLayout layout = target.layoutOf(partitionValues);
        FileFormat format = FileFormats.of(layout.format());
        suffix = format.fileSuffix(layout, execution.context());
        path = Locations.toPath(target.stagingDirectory(), execution.context().settings())
                .resolve(execution.newFileName() + suffix);
        writer = format.writer(layout, path, execution.context());
    }

    void write(Vector[] columns, Selection rows) {
        writer.write(columns, rows);
        rowCount += rows.count();
    }

    WrittenFile finish() {
        try (writer) {
            writer.warnings().forEach(warnings::add);
            return new WrittenFile(
                    target.id(), partitionValues, path.toString(), number, suffix, rowCount, writer.finish());
        }
    }

    void abandon() {
        writer.close();
    }
}
