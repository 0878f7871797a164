package dev.skep.planner.optimizer;

import dev.skep.data.type.DataType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.expression.Call;
import dev.skep.expression.Cast;
import dev.skep.expression.Comparison;
import dev.skep.expression.Expression;
import dev.skep.expression.Expressions;
import dev.skep.expression.Literal;
import dev.skep.expression.Overflow;
import dev.skep.expression.cast.Casts;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a comparison of integer arithmetic safe for any row, so that it can be a join's key or bound, or run before a join. A
 * saturated result is the nearest value of its type where the real one overflows.
 */
final class Saturation {
    private static final Map<String, String> FUNCTIONS =
            Map.of("+", "$saturated_sum", "-", "$saturated_difference", "*", "$saturated_product");

    private Saturation() {}

    /**
     * A comparison that cannot fail, and holds wherever the given one would with exact numbers; null if there is none. Only sums
     * and differences are replaced.
     */
    static @Nullable Comparison ofSums(Comparison test) {
        return relax(test, test.left().type(), false);
    }

    /** As {@link #ofSums}, but also replaces products and narrowing casts, and computes in bigints. */
    static @Nullable Comparison ofAll(Comparison test) {
        return relax(test, PrimitiveType.BIGINT, true);
    }

    /** A test against a constant, as in {@code a - b <= 30}, in a form that is exact and cannot fail. Other parts stay. */
    static Expression againstConstant(Expression part) {
        if (part instanceof Comparison(Comparison.Operator operator, Expression left, Literal right)
                && left.type().isInteger()
                && right.value() instanceof Long bound
                && isInside(bound, (PrimitiveType) left.type())) {
            return new Comparison(operator, saturate(left, left.type(), false), right);
        }
        return part;
    }

    /** Whether the type has a value on each side of this one, so that no saturated result equals it. */
    private static boolean isInside(long value, PrimitiveType type) {
        return value != Long.MIN_VALUE
                && value != Long.MAX_VALUE
                && Overflow.fits(value - 1, type)
                && Overflow.fits(value + 1, type);
    }

    private static @Nullable Comparison relax(Comparison test, DataType type, boolean all) {
        if (!test.left().type().isInteger() || !Expressions.isDeterministic(test)) {
            return null;
        }
        Comparison.Operator operator = switch (test.operator()) {
            case LESS -> Comparison.Operator.LESS_OR_EQUAL;
            case GREATER -> Comparison.Operator.GREATER_OR_EQUAL;
            case NOT_EQUAL -> null;
            default -> test.operator();
        };
        Expression left = saturate(test.left(), type, all);
        Expression right = saturate(test.right(), type, all);
        return operator == null || Expressions.canFail(left) || Expressions.canFail(right)
                ? null
                : new Comparison(operator, left, right);
    }

    private static Expression saturate(Expression integer, DataType type, boolean all) {
        if (integer instanceof Cast cast
                && cast.input().type().isInteger()
                && (Casts.onlyRelabels(cast.input().type(), cast.type()) || (all && cast.check() != null))) {
            return saturate(cast.input(), type, all);
        }
        if (!(integer instanceof Call call
                && call.canFail()
                && call.arguments().size() == 2
                && FUNCTIONS.containsKey(call.function())
                && (all || !call.function().equals("*")))) {
            return Cast.to(type, integer);
        }
        // Only a result of narrower integers is still exact, and so can be the operand of another.
        List<Expression> operands = call.type().equals(type)
                ? call.arguments()
                : Plans.map(call.arguments(), operand -> saturate(operand, type, all));
        return new Call(FUNCTIONS.get(call.function()), operands, type, true, false);
    }
}
