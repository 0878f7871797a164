package dev.skep.catalog.embedded;

import dev.skep.catalog.TrashEntry;
import dev.skep.catalog.lock.Locks;
import dev.skep.data.SkepException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Deletes entries of the trash for good, and tells the user of any that go before they expire. */
record Trash(Metastore store, Consumer<String> notices) {
    private enum Outcome {
        DELETED,
        /** A running query may need its files. It has been made to expire, so a later write deletes it. */
        DEFERRED,
        /** Another statement is working on it, or it has gone. */
        SKIPPED
    }

    /** Deletes the entries and the history that have expired, and replaced files beyond the limit that they were made with. */
    void trim() {
        deleteExpired();
        List<TrashEntry> evicted = new ArrayList<>();
        for (TrashEntry entry : store.trash.overLimit()) {
            if (deleteIfAtHand(entry) != Outcome.SKIPPED) {
                evicted.add(entry);
            }
        }
        report("The replaced files in the trash exceed skep.trash.megabytes", evicted);
        try {
            store.history.forgetExpired();
        } catch (SkepException _) {
            // The statement has had its outcome, and the next write tries again.
        }
    }

    private void deleteExpired() {
        store.trash.expired().forEach(this::deleteIfAtHand);
    }

    private void report(String reason, List<TrashEntry> evicted) {
        if (!evicted.isEmpty()) {
            notices.accept(reason + ", so the oldest replaced files have left the trash early (" + summary(evicted)
                    + "). These can no longer be undone: "
                    + evicted.stream().map(TrashEntry::statement).distinct().collect(Collectors.joining("; ")) + ".");
        }
    }

    private static String summary(List<TrashEntry> entries) {
        return String.format(
                Locale.ROOT,
                "%d %s, %,d bytes",
                entries.size(),
                entries.size() == 1 ? "entry" : "entries",
                entries.stream().mapToLong(TrashEntry::bytes).sum());
    }

    /** Deletes all that it can of these entries, and then throws if one was out of reach. */
    void empty(List<TrashEntry> entries) {
        List<TrashEntry> deleted = new ArrayList<>();
        SkepException failure = null;
        for (TrashEntry entry : entries) {
            try {
                Outcome outcome = delete(entry, _ -> true);
                if (outcome == Outcome.DELETED) {
                    deleted.add(entry);
                } else if (outcome == Outcome.DEFERRED) {
                    notices.accept("A running query may need the files of entry " + entry.id()
                            + ", so they go after it has ended.");
                } else if (store.trash.workspaceOf(entry) != null) {
                    notices.accept("Kept entry " + entry.id() + ", since another statement is working on it.");
                }
            } catch (SkepException e) {
                failure = e;
            }
        }
        notices.accept("Deleted from the trash: " + summary(deleted) + ".");
        if (failure != null) {
            throw failure;
        }
    }

    /** A session that has no business with a cluster may lack its settings, and must not wait for it. */
    private Outcome deleteIfAtHand(TrashEntry entry) {
        try {
            return delete(entry, Workspace::isAtHand);
        } catch (SkepException _) {
            // Its row stays for a later try.
            return Outcome.SKIPPED;
        }
    }

    private Outcome delete(TrashEntry entry, Predicate<Workspace> mayReach) {
        Long id = store.trash.workspaceOf(entry);
        try (Locks locks = store.newLocks()) {
            Workspace workspace =
                    id != null && locks.tryLock(Workspace.ownership(id)) ? Workspace.find(store, id) : null;
            if (workspace == null || store.trash.workspaceOf(entry) == null || !mayReach.test(workspace)) {
                return Outcome.SKIPPED;
            }
            return workspace.deleteEntry(entry) ? Outcome.DELETED : Outcome.DEFERRED;
        }
    }
}
