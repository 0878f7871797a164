package dev.skep.session.write;

import dev.skep.catalog.Table;
import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.plan.CastConversions;
import dev.skep.plan.logical.LogicalPlan;
import dev.skep.planner.analysis.RowChange;
import dev.skep.planner.stages.StagePlanner;
import dev.skep.session.command.CommandContext;
import dev.skep.storage.DataFile;
import dev.skep.storage.FileLayout;
import dev.skep.storage.Losses;
import dev.skep.storage.rewrite.FileRows;
import dev.skep.storage.rewrite.RewriteCheck;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Refuses to replace a file that holds more than its table reads, unless the statement removes just that part anyway. */
final class LossGuard {
    /** What is known of the rows that a statement deletes or updates. */
    interface AffectedRows {
        AffectedRows UNKNOWN = new AffectedRows() {
            @Override
            public long count(DataFile file) {
                return 0;
            }

            @Override
            public long[] offsets(DataFile file) {
                return new long[0];
            }
        };

        /** At least this many of the file's rows are affected. */
        long count(DataFile file);

        /** The BLOCK__OFFSET__INSIDE__FILE of rows that surely are affected, in ascending order. */
        long[] offsets(DataFile file);
    }

    /** Ends a search at a loss that is no matter if its row is affected. */
    private static final class DependsOnRow extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final CommandContext context;
    private final RowChange change;
    private final AffectedRows affected;

    LossGuard(CommandContext context, RowChange change, AffectedRows affected) {
        this.context = context;
        this.change = change;
        this.affected = affected;
    }

    /** A refusal quotes from the file, so it must come after the check that the user may run the rewrite. */
    void checkAccess(LogicalPlan rewrite) {
        context.session().access().check(StagePlanner.plan(rewrite, context.environment()));
    }

    /** Throws a user error if replacing the file, which is read in this layout, would lose data. */
    void check(DataFile file, FileLayout layout) {
        RewriteCheck check = new RewriteCheck(
                new FileRows(
                        file, context.statement(), new CastConversions(context.environment()), context::checkCancelled),
                layout,
                change.table().layout());
        try {
            search(check, _ -> {
                throw new DependsOnRow();
            });
        } catch (DependsOnRow _) {
            search(check, isAffected(check, file));
        }
    }

    private void search(RewriteCheck check, LongPredicate isAffected) {
        DataFile file = check.rows().file();
        int threads = (int)
                context.statement().number("skep.threads", Runtime.getRuntime().availableProcessors());
        check.findLosses(
                (offset, column, description) -> {
                    if (!mayDiscard(file, column) || !isAffected.test(offset)) {
                        throw refusal(file, description.get());
                    }
                },
                threads);
    }

    private boolean mayDiscard(DataFile file, @Nullable String column) {
        return affected.count(file) > 0 && change.discards(column);
    }

    /** Tests the offset of a loss. */
    private LongPredicate isAffected(RewriteCheck check, DataFile file) {
        if (affected.count(file) == check.rowCount()) {
            return _ -> true;
        }
        if (!check.locatesRows()) {
            return _ -> false;
        }
        long[] starts = check.rowOffsets();
        long[] affectedStarts = affected.offsets(file);
        return offset -> {
            int found = Arrays.binarySearch(starts, offset);
            int row = found >= 0 ? found : -found - 2;
            return offset != Losses.NO_ROW && row >= 0 && Arrays.binarySearch(affectedStarts, starts[row]) >= 0;
        };
    }

    private SkepException refusal(DataFile file, String loss) {
        Table table = change.table();
        return new SkepException(
                        ErrorCode.NOT_SUPPORTED,
                        "Rewriting " + file.path() + " would lose data that " + table.qualifiedName()
                                + " does not read: " + loss)
                .withHint("Nothing was changed. To keep the data, declare it with ALTER TABLE ... ADD COLUMNS or CHANGE"
                        + " COLUMN, or correct the file. To give it up, first replace the files with INSERT OVERWRITE TABLE "
                        + table.qualifiedName() + " SELECT * FROM " + table.qualifiedName() + ".");
    }
}
