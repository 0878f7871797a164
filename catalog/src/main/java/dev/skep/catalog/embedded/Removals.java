package dev.skep.catalog.embedded;

import dev.skep.catalog.Table;
import dev.skep.catalog.TrashEntry;
import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.storage.Locations;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Notes for a commit the removal of paths that the user has named, and their return from the trash. */
record Removals(Metastore store, Commit commit, Workspace workspace, WriterLocks writers, FilePlan files) {
    /** See {@link Transaction#trash}. */
    void remove(Collection<Path> paths, FilePlan.Disposal disposal) {
        // A directory comes before what is in it.
        List<Path> entries = paths.stream()
                .map(path -> Locations.canonicalEntry(path.toAbsolutePath().normalize()))
                .sorted(Comparator.comparing(Path::toString))
                .toList();
        for (Path entry : entries) {
            workspace.stayOutOf(entry);
            for (DirectoryUse use : DirectoryUse.overlapping(store, entry)) {
                Table table = entry.startsWith(use.directory()) ? use.findPermanentTable(store) : null;
                if (table != null) {
                    workspace.stayOutOf(store.home.directory(table.location()));
                }
            }
            writers.wantFiles(Locations.toUri(entry));
            commit.plan(() -> files.remove(entry, disposal));
        }
    }

    /** See {@link Transaction#restore(TrashEntry)}. */
    void restore(TrashEntry entry) {
        Function<String, SkepException> refusal = reason -> new SkepException(
                ErrorCode.INVALID_STATEMENT, "Cannot restore entry " + entry.id() + " of the trash, since " + reason);
        String copying = "SHOW TRASH " + entry.id() + " says where the files can be copied from.";
        if (entry.table() != null) {
            throw refusal.apply("it belongs to the history of " + entry.table())
                    .withHint("RESTORE TABLE " + entry.table() + " undoes that table's last change. " + copying);
        }
        if (entry.items().stream().anyMatch(item -> item.path().equals(item.place()))) {
            throw refusal.apply("an earlier Skep made it, and did not record where its files came from")
                    .withHint(copying);
        }
        entry.items().forEach(item -> writers.wantFiles(Locations.toUri(item.path())));
        commit.holdWriterLocks();
        Long owner = store.trash.workspaceOf(entry);
        if (owner != null) {
            commit.own(owner);
        }
        if (owner == null || store.trash.workspaceOf(entry) == null) {
            throw refusal.apply("it has just left the trash");
        }
        commit.plan(() -> entry.items().forEach(item -> files.putBack(item.place(), item.path(), refusal)));
        commit.end(() -> {
            store.trash.delete(entry);
            Workspace.afterRestore(store, owner);
        });
    }
}
