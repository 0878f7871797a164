package dev.skep.planner.optimizer;

import dev.skep.data.type.DataType;
import dev.skep.expression.Call;
import dev.skep.expression.Cast;
import dev.skep.expression.Comparison;
import dev.skep.expression.Expression;
import dev.skep.expression.Expressions;
import dev.skep.expression.cast.Casts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a comparison of integer sums safe for any row, so that it can be a join's key or bound. A saturated sum is the nearest
 * value of its type where the real one overflows.
 */
final class Saturation {
    private static final Map<String, String> FUNCTIONS = Map.of("+", "$saturated_sum", "-", "$saturated_difference");

    private Saturation() {}

    /** A comparison that cannot fail, and holds wherever the given one would with exact numbers; null if there is none. */
    static @Nullable Comparison of(Comparison test) {
        DataType type = test.left().type();
        if (!type.isInteger() || !Expressions.isDeterministic(test)) {
            return null;
        }
        Comparison.Operator operator = switch (test.operator()) {
            case LESS -> Comparison.Operator.LESS_OR_EQUAL;
            case GREATER -> Comparison.Operator.GREATER_OR_EQUAL;
            case NOT_EQUAL -> null;
            default -> test.operator();
        };
        Expression left = saturate(test.left(), type);
        Expression right = saturate(test.right(), type);
        return operator == null || Expressions.canFail(left) || Expressions.canFail(right)
                ? null
                : new Comparison(operator, left, right);
    }

    private static Expression saturate(Expression integer, DataType type) {
        if (integer instanceof Cast cast && Casts.onlyRelabels(cast.input().type(), cast.type())) {
            return saturate(cast.input(), type);
        }
        if (!(integer instanceof Call call
                && call.canFail()
                && call.arguments().size() == 2
                && FUNCTIONS.containsKey(call.function()))) {
            return Cast.to(type, integer);
        }
        // Only a sum of narrower integers is still exact, and so can be the operand of another.
        List<Expression> operands = call.type().equals(type)
                ? call.arguments()
                : Plans.map(call.arguments(), operand -> saturate(operand, type));
        return new Call(FUNCTIONS.get(call.function()), operands, type, true, false);
    }
}
