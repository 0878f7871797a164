package dev.skep.catalog;

import dev.skep.storage.DataFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Changes to files and metadata that happen all together at {@link #commit}, or not at all. Until then they are only
 * noted, so the catalog does not show them.
 *
 * <p>Partition values are one for each key, so none for a table without partitions. The methods that add files create
 * the partition if it is missing, and take the files to be in the layout of the table given, which may be one that this
 * transaction creates.
 */
public interface Transaction extends AutoCloseable {
    /**
     * Keeps other writers out until the end. A statement that reads its own target calls this once, before it lists.
     *
     * @param values of the one partition that will be written, or empty for the whole table
     */
    void lockForWriting(Table table, List<@Nullable String> values);

    /** The same for any number of partitions. */
    void lockPartitions(Table table, Collection<List<@Nullable String>> partitions);

    /** The same for whole tables: all of a statement's targets, lest two statements wait for each other. */
    void lockForWriting(Collection<Table> tables);

    /** Makes a new, empty, hidden directory on the file system of a location, which need not exist. */
    Path stagingDirectory(String location);

    void append(Table table, List<@Nullable String> values, List<StagedFile> files);

    /** Replaces all the files of a partition. */
    void overwrite(Table table, List<@Nullable String> values, List<StagedFile> files);

    /** Replaces some files of a partition, which were listed under {@link #lockForWriting}. */
    void replace(Table table, List<@Nullable String> values, List<DataFile> removed, List<StagedFile> files);

    /**
     * Replaces all that a directory holds. Refuses a root, the user's home and the warehouse. If tables read the directory,
     * the change is in their history.
     */
    void overwriteDirectory(Path directory, List<StagedFile> files);

    /**
     * Moves files and directories, in any file systems, to the trash as one entry. A link is moved, not what it leads to.
     * Refuses a path that is missing, and one that is or holds a home, a system directory or the warehouse.
     */
    void trash(Collection<Path> paths);

    /** As {@link #trash}, but they are deleted as soon as no running query needs them. */
    void purge(Collection<Path> paths);

    /** Puts the files of an entry that is in no table's history back where they were. Refuses if a place is taken. */
    void restore(TrashEntry entry);

    void createDatabase(Database database);

    void alterDatabase(Database database);

    /** Drops a database, whose tables must be gone or be dropped earlier in this transaction. */
    void dropDatabase(Database database);

    /** Creates a table and its directory. */
    void createTable(Table table);

    /** Moves to the trash what is in the directory of a table that this transaction goes on to create. */
    void clearDirectory(Table table);

    /** Changes a table's definition or name. No file moves. */
    void alterTable(Table before, Table after);

    /** As {@link #alterTable}, and moves the table's directory, with the partitions in it, to the new location. */
    void moveTable(Table before, Table after);

    /** @param purge whether files that go with the table skip the trash */
    void dropTable(Table table, boolean purge);

    /** Adds a partition and its directory. If it exists by then, that is an error unless {@code ifNotExists}. */
    void addPartition(Table table, Partition partition, boolean ifNotExists);

    /** Changes the partition that has these values. No file moves. */
    void alterPartition(Table table, Partition partition);

    /** Gives a partition other values or another table, and moves its directory if the location differs. */
    void movePartition(Table source, Partition before, Table target, Partition after);

    void dropPartition(Table table, Partition partition, boolean purge);

    /**
     * Undoes the latest change that still stands to the table of this name or, if there is none, to the last that had it.
     * It waits for the table's lock, and must be the transaction's only change.
     *
     * @param checkLocation is shown each place where files will change, and throws to refuse
     * @return the change that the commit will undo
     */
    Change restore(String database, String name, Consumer<String> checkLocation);

    /**
     * Makes the changes durable and visible, or throws having changed nothing.
     *
     * @return where the staged files are now, by their former paths
     */
    Map<Path, Path> commit();

    /** Removes the staging directories and lets go of the locks. */
    @Override
    void close();
}
