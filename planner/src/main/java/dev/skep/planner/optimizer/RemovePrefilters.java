package dev.skep.planner.optimizer;

import dev.skep.expression.Expression;
import dev.skep.expression.Expressions;
import dev.skep.expression.Prefilter;
import dev.skep.plan.logical.Filter;
import dev.skep.plan.logical.Join;
import dev.skep.plan.logical.LogicalPlan;
import java.util.List;

/** Drops a {@link Prefilter} that has ended up beside the condition of which it is a copy, where it saves nothing. */
final class RemovePrefilters implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return Plans.rewrite(
                plan,
                node -> node instanceof Filter || node instanceof Join
                        ? NodeExpressions.map(node, RemovePrefilters::remove)
                        : node);
    }

    private static Expression remove(Expression condition) {
        List<Expression> terms = Expressions.conjuncts(condition);
        List<Expression> kept = terms.stream()
                .filter(term -> !(term instanceof Prefilter(Expression copied)
                        && (terms.contains(copied) || terms.contains(Terms.onPairs(copied)))))
                .toList();
        return kept.size() == terms.size() ? condition : Expressions.and(kept);
    }
}
