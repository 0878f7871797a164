package dev.skep.planner.optimizer;

import dev.skep.expression.And;
import dev.skep.expression.Call;
import dev.skep.expression.Case;
import dev.skep.expression.Cast;
import dev.skep.expression.Coalesce;
import dev.skep.expression.Column;
import dev.skep.expression.Comparison;
import dev.skep.expression.Environment;
import dev.skep.expression.Expression;
import dev.skep.expression.FieldAccess;
import dev.skep.expression.In;
import dev.skep.expression.IsNull;
import dev.skep.expression.Let;
import dev.skep.expression.Literal;
import dev.skep.expression.Not;
import dev.skep.expression.Or;
import dev.skep.expression.Prefilter;
import dev.skep.expression.function.Binding;
import dev.skep.plan.logical.Aggregate;
import dev.skep.plan.logical.Distribute;
import dev.skep.plan.logical.Filter;
import dev.skep.plan.logical.Join;
import dev.skep.plan.logical.JoinType;
import dev.skep.plan.logical.LogicalPlan;
import dev.skep.plan.logical.PlanNode;
import dev.skep.plan.logical.Project;
import dev.skep.plan.logical.Sort;
import dev.skep.plan.logical.Unnest;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Stops padding one side of an outer join with NULLs when a condition above it drops every such row. */
record ConvertOuterJoins(Environment environment) implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return Plans.mapTrees(plan, tree -> convert(tree, Set.of()));
    }

    /** A row of the node in which one of {@code required} is NULL has no effect on the result. */
    private PlanNode convert(PlanNode node, Set<Column> required) {
        if (node instanceof Join join) {
            return convertJoin(join, required);
        }
        Set<Column> below = switch (node) {
            case Filter filter -> plus(required, filter.condition());
            case Project project -> {
                Set<Column> sources = new HashSet<>();
                for (int i = 0; i < project.output().size(); i++) {
                    if (required.contains(project.output().get(i))) {
                        sources.addAll(makingNull(project.expressions().get(i)));
                    }
                }
                yield sources;
            }
            case Aggregate _, Sort _, Distribute _, Unnest _ -> required;
            default -> Set.of();
        };
        return Plans.mapInputs(node, input -> convert(input, below));
    }

    private PlanNode convertJoin(Join join, Set<Column> required) {
        JoinType type = join.type();
        if (!required.isEmpty() && (type == JoinType.LEFT || type == JoinType.RIGHT || type == JoinType.FULL)) {
            boolean keepsLeft =
                    type.keepsUnmatchedLeft() && join.right().output().stream().noneMatch(required::contains);
            boolean keepsRight =
                    type.keepsUnmatchedRight() && join.left().output().stream().noneMatch(required::contains);
            type = keepsLeft && keepsRight
                    ? JoinType.FULL
                    : keepsLeft ? JoinType.LEFT : keepsRight ? JoinType.RIGHT : JoinType.INNER;
        }
        Set<Column> toMatch = plus(required, join.condition());
        return new Join(
                type,
                convert(join.left(), type.keepsUnmatchedLeft() ? required : toMatch),
                convert(join.right(), type.keepsUnmatchedRight() ? required : toMatch),
                join.condition(),
                join.mark());
    }

    private Set<Column> plus(Set<Column> required, Expression condition) {
        Set<Column> all = new HashSet<>(required);
        all.addAll(makingUntrue(condition));
        return all;
    }

    /** The columns of which each, by being NULL, makes the condition NULL or false. */
    private Set<Column> makingUntrue(Expression condition) {
        return switch (condition) {
            case And and -> ofAny(and.children(), this::makingUntrue);
            case Or or -> ofAll(or.children(), this::makingUntrue);
            case Not(IsNull test) -> makingNull(test.input());
            default -> makingNull(condition);
        };
    }

    /** The columns of which each, by being NULL, makes the expression NULL. */
    Set<Column> makingNull(Expression expression) {
        return switch (expression) {
            case Column column -> Set.of(column);
            case Comparison comparison when comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL -> Set.of();
            case Comparison _, Cast _, Not _, FieldAccess _ -> ofAny(expression.children(), this::makingNull);
            case In in -> makingNull(in.input());
            case And _, Or _, Coalesce _ -> ofAll(expression.children(), this::makingNull);
            case Call call -> {
                Set<Column> columns = ofAny(call.arguments(), this::makingNull);
                yield !columns.isEmpty()
                                && environment
                                                .bind(call.function(), call.arguments())
                                                .binding()
                                        instanceof Binding.Scalar scalar
                                && !scalar.seesNulls()
                        ? columns
                        : Set.of();
            }
            case Literal _, IsNull _, Case _, Let _, Prefilter _ -> Set.of();
        };
    }

    private static Set<Column> ofAny(List<Expression> parts, Function<Expression, Set<Column>> columnsOf) {
        Set<Column> columns = new HashSet<>();
        for (Expression part : parts) {
            columns.addAll(columnsOf.apply(part));
        }
        return columns;
    }

    private static Set<Column> ofAll(List<Expression> parts, Function<Expression, Set<Column>> columnsOf) {
        Set<Column> columns = new HashSet<>(columnsOf.apply(parts.getFirst()));
        for (int i = 1; i < parts.size() && !columns.isEmpty(); i++) {
            columns.retainAll(columnsOf.apply(parts.get(i)));
        }
        return columns;
    }
}
