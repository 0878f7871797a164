package dev.skep.planner.optimizer;

import dev.skep.expression.Column;
import java.util.Collection;

/**
 * Values can be equal and still give an expression different results: 0.0 and -0.0, maps whose entries come in another
 * order, and whatever holds those. Grouping keeps only one of them, so a rule must not group by such a column on its own.
 */
final class EqualValues {
    private EqualValues() {}

    static boolean canDiffer(Column column) {
        return column.type().isFloatingPoint() || column.type().isNested();
    }

    static boolean canDiffer(Collection<Column> columns) {
        return columns.stream().anyMatch(EqualValues::canDiffer);
    }
}
