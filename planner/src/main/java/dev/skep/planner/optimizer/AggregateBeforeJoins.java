package dev.skep.planner.optimizer;

import dev.skep.expression.Column;
import dev.skep.expression.ColumnIds;
import dev.skep.expression.Environment;
import dev.skep.expression.Expression;
import dev.skep.expression.Expressions;
import dev.skep.plan.logical.Aggregate;
import dev.skep.plan.logical.AggregateCall;
import dev.skep.plan.logical.Join;
import dev.skep.plan.logical.JoinType;
import dev.skep.plan.logical.LogicalPlan;
import dev.skep.plan.logical.PlanNode;
import dev.skep.plan.logical.Project;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * When an aggregation takes its values from the streamed side of a join and its keys from the other, as in sales by
 * customer name, first adds up that side by the join's key. The join and the wide keys then see far fewer rows.
 */
record AggregateBeforeJoins(Estimator estimator, Environment environment, ColumnIds ids) implements Rule {
    private static final double MIN_ROWS_PER_GROUP = 2;

    /** More groups than this do not fit the processor's cache, and then cost more for each row than a join does. */
    private static final double MAX_CHEAP_GROUPS = 250_000;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        estimator.use(plan);
        return Plans.rewrite(plan, node -> node instanceof Aggregate aggregate ? split(aggregate) : node);
    }

    private PlanNode split(Aggregate aggregate) {
        Project project = aggregate.input() instanceof Project own
                ? own
                : Project.keeping(aggregate.input(), aggregate.input().output());
        if (!(project.input() instanceof Join join)
                || join.type() != JoinType.INNER
                || !Expressions.isDeterministic(join.condition())) {
            return aggregate;
        }
        Map<Column, Expression> meanings = project.assignments();
        Aggregate overJoin = (Aggregate) NodeExpressions.map(
                aggregate,
                expression ->
                        Expressions.rewrite(Expressions.substitute(expression, meanings), Saturation::againstConstant));
        Map<Column, Expression> keys =
                Plans.zip(aggregate.keys(), Plans.map(aggregate.keys(), key -> Expressions.substitute(key, meanings)));
        Set<Column> streamed = new HashSet<>(join.left().output());
        List<Expression> arguments = NodeExpressions.of(new Aggregate(join, List.of(), overJoin.calls()));
        if (!overJoin.calls().stream().allMatch(AggregateSteps::canSplit)
                || !streamed.containsAll(Terms.columns(arguments))
                // They would be computed for rows that the join drops.
                || arguments.stream().anyMatch(Expressions::canFail)
                || !keys.values().stream().allMatch(Expressions::isDeterministic)
                || Terms.columns(keys.values()).stream()
                        .noneMatch(key -> !streamed.contains(key) && key.type().isText())) {
            return aggregate;
        }
        Set<Column> earlyKeys = Expressions.columns(join.condition());
        earlyKeys.addAll(Terms.columns(keys.values()));
        earlyKeys.retainAll(streamed);
        List<AggregateSteps> steps = Plans.map(overJoin.calls(), call -> new AggregateSteps(call, environment, ids));
        Aggregate early = new Aggregate(join.left(), List.copyOf(earlyKeys), Plans.map(steps, AggregateSteps::start));
        // Without keys, no rows would give one.
        if (earlyKeys.isEmpty() || EqualValues.canDiffer(earlyKeys) || !pays(early, aggregate)) {
            return aggregate;
        }
        List<AggregateCall> merges = new ArrayList<>();
        Map<Column, Expression> results = Plans.zip(aggregate.keys(), aggregate.keys());
        for (int i = 0; i < steps.size(); i++) {
            Column state = early.calls().get(i).result();
            keys.put(state, state);
            merges.add(steps.get(i).merge(state));
            results.put(
                    aggregate.calls().get(i).result(),
                    steps.get(i).finish(merges.getLast().result()));
        }
        PlanNode joined = Plans.project(join.withInputs(List.of(early, join.right())), keys);
        return Plans.project(new Aggregate(joined, aggregate.keys(), merges), results);
    }

    /** Many early groups pay only if the result would have about as many anyway. */
    private boolean pays(Aggregate early, Aggregate whole) {
        double groups = estimator.rows(early);
        return groups * MIN_ROWS_PER_GROUP <= estimator.rows(early.input())
                && (groups <= MAX_CHEAP_GROUPS || groups <= 4 * estimator.rows(whole));
    }
}
