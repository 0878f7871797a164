package dev.skep.catalog.draft;

import dev.skep.catalog.Change;
import dev.skep.catalog.Database;
import dev.skep.catalog.Partition;
import dev.skep.catalog.StagedFile;
import dev.skep.catalog.Table;
import dev.skep.catalog.Transaction;
import dev.skep.catalog.TrashEntry;
import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.storage.DataFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies changes of databases and tables to a draft, and passes over those of partitions and files. */
final class DraftTransaction implements Transaction {
    private final DraftCatalog draft;
    private final List<Runnable> changes = new ArrayList<>();

    DraftTransaction(DraftCatalog draft) {
        this.draft = draft;
    }

    @Override
    public void createDatabase(Database database) {
        if (draft.findDatabase(database.name()) != null) {
            throw new SkepException(ErrorCode.ALREADY_EXISTS, "Database " + database.name() + " already exists");
        }
        alterDatabase(database);
    }

    @Override
    public void alterDatabase(Database database) {
        changes.add(() -> draft.put(database.name(), database));
    }

    @Override
    public void dropDatabase(Database database) {
        changes.add(() -> draft.put(database.name(), null));
    }

    @Override
    public void createTable(Table table) {
        changes.add(() -> draft.put(table));
    }

    @Override
    public void alterTable(Table before, Table after) {
        dropTable(before, false);
        createTable(after);
    }

    @Override
    public void moveTable(Table before, Table after) {
        alterTable(before, after);
    }

    @Override
    public void dropTable(Table table, boolean purge) {
        changes.add(() -> draft.remove(table));
    }

    @Override
    public Map<Path, Path> commit() {
        changes.forEach(Runnable::run);
        return Map.of();
    }

    @Override
    public Path stagingDirectory(String location) {
        throw new IllegalStateException("A draft has no files");
    }

    @Override
    public Change restore(String database, String name, Consumer<String> checkLocation) {
        throw new IllegalStateException("A draft has no history");
    }

    @Override
    public void lockForWriting(Table table, List<@Nullable String> values) {}

    @Override
    public void lockPartitions(Table table, Collection<List<@Nullable String>> partitions) {}

    @Override
    public void lockForWriting(Collection<Table> tables) {}

    @Override
    public void append(Table table, List<@Nullable String> values, List<StagedFile> files) {}

    @Override
    public void overwrite(Table table, List<@Nullable String> values, List<StagedFile> files) {}

    @Override
    public void replace(Table table, List<@Nullable String> values, List<DataFile> removed, List<StagedFile> files) {}

    @Override
    public void overwriteDirectory(Path directory, List<StagedFile> files) {}

    @Override
    public void trash(Collection<Path> paths) {}

    @Override
    public void purge(Collection<Path> paths) {}

    @Override
    public void restore(TrashEntry entry) {}

    @Override
    public void clearDirectory(Table table) {}

    @Override
    public void addPartition(Table table, Partition partition, boolean ifNotExists) {}

    @Override
    public void alterPartition(Table table, Partition partition) {}

    @Override
    public void movePartition(Table source, Partition before, Table target, Partition after) {}

    @Override
    public void dropPartition(Table table, Partition partition, boolean purge) {}

    @Override
    public void close() {}
}
