package dev.skep.session.write;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.planner.analysis.Analysis;
import dev.skep.session.command.CommandContext;
import dev.skep.session.query.PlanCommand;
import dev.skep.session.query.PlanRunner;
import dev.skep.sql.ast.DataStatement;
import dev.skep.sql.ast.Destination;
import java.util.stream.Collectors;

/** INSERT INTO, INSERT OVERWRITE and INSERT OVERWRITE DIRECTORY, with one destination or many. */
public record InsertCommand(DataStatement.Insert statement) implements PlanCommand {
    @Override
    public void run(CommandContext context, PlanRunner runner) {
        String description = statement.branches().stream()
                .map(branch -> switch (branch.destination()) {
                    case Destination.Table table -> (table.overwrite() ? "OVERWRITE " : "INTO ") + table.name();
                    case Destination.Directory directory -> "OVERWRITE DIRECTORY " + directory.path();
                })
                .collect(Collectors.joining(", ", "INSERT ", ""));
        try (StagedWrite write = new StagedWrite(context, runner, description)) {
            InsertTargets targets = new InsertTargets(context, write, false);
            boolean needsOlderFormats;
            try {
                if (!stage(context, write, targets)) {
                    return;
                }
                needsOlderFormats = targets.reachedOlderFormat();
            } catch (SkepException e) {
                // A partition's older format may hold a value that the table's cannot.
                needsOlderFormats = e.code() == ErrorCode.INVALID_VALUE && targets.couldReachOlderFormat();
                if (!needsOlderFormats) {
                    throw e;
                }
            }
            // A second run is rare, while looking up every partition first would slow all inserts into large tables.
            if (needsOlderFormats) {
                targets = new InsertTargets(context, write, true);
                stage(context, write, targets);
            }
            write.commit(targets::place);
            write.reportChanged(write.rowCount());
        }
    }

    /** Writes the statement's files to their staging directories. False if it has nothing to write. */
    private boolean stage(CommandContext context, StagedWrite write, InsertTargets targets) {
        Analysis analysis = context.analyzer().insert(statement, targets);
        if (analysis.plan().roots().isEmpty()) {
            return false;
        }
        write.lock(transaction -> targets.lockIfRead(analysis.tables(), transaction));
        write.run(analysis.plan());
        return true;
    }
}
