package dev.skep.planner.stages;

import dev.skep.expression.Cast;
import dev.skep.expression.Column;
import dev.skep.expression.Expression;
import dev.skep.expression.Expressions;
import dev.skep.plan.stage.Step;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Values that later joins will look up, on their way down a plan to the scan where a runtime filter can test them. A
 * row whose value is missing from the join's build side, or is NULL, cannot reach the result.
 */
record JoinKeys(List<Step.JoinKey> keys) {
    static final JoinKeys NONE = new JoinKeys(List.of());

    JoinKeys plus(JoinKeys more) {
        Set<Step.JoinKey> all = new LinkedHashSet<>(keys);
        all.addAll(more.keys);
        return new JoinKeys(List.copyOf(all));
    }

    /** Those that can be worked out from these columns. */
    JoinKeys over(List<Column> columns) {
        return new JoinKeys(keys.stream()
                .filter(key -> columns.containsAll(Expressions.columns(key.value())))
                .toList());
    }

    /** The same keys under the names that their columns have further down. Computed columns keep theirs, and so go no further. */
    JoinKeys renamed(List<Column> columns, List<? extends Expression> sources) {
        if (keys.isEmpty()) {
            return this;
        }
        Map<Column, Expression> names = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            if (isPlain(sources.get(i))) {
                names.put(columns.get(i), sources.get(i));
            }
        }
        return new JoinKeys(keys.stream()
                .map(key -> new Step.JoinKey(Expressions.substitute(key.value(), names), key.table(), key.index()))
                .toList());
    }

    /** A column, perhaps cast: cheap to work out twice, safe for any row, and NULL when the column is. */
    static boolean isPlain(Expression value) {
        return value instanceof Column || (value instanceof Cast cast && cast.check() == null && isPlain(cast.input()));
    }

    Flow applyTo(Flow flow) {
        List<Step.JoinKey> usable = over(flow.columns()).keys;
        return usable.isEmpty() ? flow : flow.then(new Step.RuntimeFilter(usable));
    }
}
