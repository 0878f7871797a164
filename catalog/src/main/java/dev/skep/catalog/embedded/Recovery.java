package dev.skep.catalog.embedded;

import dev.skep.catalog.lock.Locks;
import dev.skep.data.SkepException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Deals with the workspaces that nobody owns: unfinished commits and leftovers. */
final class Recovery {
    private Recovery() {}

    /**
     * Undoes the unfinished commits on any of these keys. The caller has locked the keys' files, so no such commit is
     * still running; and since everyone calls this after locking, nobody looks at the commit's other tables meanwhile.
     */
    static void undoUnfinished(Metastore store, Collection<String> keys) {
        leaveCopiesToOriginal(store);
        for (Workspace unfinished : Workspace.find(store, Workspace.State.MOVING, keys)) {
            try (Locks locks = store.newLocks()) {
                locks.lock(Workspace.ownership(unfinished.id()));
                Workspace current = Workspace.find(store, unfinished.id());
                if (current != null) {
                    current.release();
                }
            }
        }
        finishRemote(store);
    }

    /** Undoes the commits of dead processes, so that not even the files of a LOAD DATA are seen half moved. */
    static void undoAbandoned(Metastore store) {
        leaveCopiesToOriginal(store);
        releaseFree(store, "SELECT id FROM workspaces WHERE state = 'MOVING'");
        finishRemote(store);
        if (store.remote != null) {
            store.remote.locks().releaseAbandoned();
        }
    }

    /** Comes before all other work on the workspaces of a home that is a copy. */
    private static void leaveCopiesToOriginal(Metastore store) {
        for (long id : store.originals.copiedWorkspaces()) {
            try (Locks locks = store.newLocks()) {
                locks.lock(Workspace.ownership(id));
                Workspace workspace = Workspace.find(store, id);
                if (workspace != null) {
                    workspace.leaveToOriginal();
                }
            }
        }
    }

    /** Makes a remote metastore agree with the files of the commits that nobody runs any more. */
    private static void finishRemote(Metastore store) {
        Remote remote = store.remote;
        if (remote == null) {
            return;
        }
        for (long id : store.sqlite.query("SELECT workspace FROM outbox ORDER BY time", row -> row.getLong(1))) {
            try (Locks locks = store.newLocks()) {
                if (locks.tryLock(Workspace.ownership(id)) && !isMoving(Workspace.find(store, id))) {
                    remote.outbox().finish(id);
                }
            } catch (SkepException _) {
                // Its row stays for a later try.
            }
        }
    }

    private static boolean isMoving(@Nullable Workspace workspace) {
        return workspace != null && workspace.state() == Workspace.State.MOVING;
    }

    /** Clears what dead processes left, and replaced files that no reader needs any more. */
    static void clearLeftovers(Metastore store) {
        releaseFree(store, "SELECT id FROM workspaces WHERE state IN ('STAGING', 'MOVING', 'ENDED')");
    }

    private static void releaseFree(Metastore store, String query) {
        for (long id : store.sqlite.query(query, row -> row.getLong(1))) {
            try (Locks locks = store.newLocks()) {
                Workspace workspace = locks.tryLock(Workspace.ownership(id)) ? Workspace.find(store, id) : null;
                // A session that has no business with a cluster may lack its settings, and must not wait for it.
                if (workspace != null && workspace.isAtHand()) {
                    workspace.release();
                }
            } catch (SkepException _) {
                // Its row stays for a later try. What is out of reach concerns only the statements that use its tables.
            }
        }
    }
}
