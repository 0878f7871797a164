package dev.skep.expression;

import dev.skep.data.type.DataType;
import dev.skep.data.type.PrimitiveType;
import java.util.List;

/**
 * An early copy of a condition that can fail. It never fails: it is true where the condition is, and may be true of any other
 * row. The optimizer moves it past guards to drop rows early, while the condition itself stays behind them.
 */
public record Prefilter(Expression condition) implements Expression {
    /** A condition that is safe for any row, and true wherever the given one is. */
    public static Expression of(Expression condition) {
        return Expressions.canFail(condition) ? new Prefilter(condition) : condition;
    }

    @Override
    public DataType type() {
        return PrimitiveType.BOOLEAN;
    }

    @Override
    public List<Expression> children() {
        return List.of(condition);
    }

    @Override
    public Expression withChildren(List<Expression> children) {
        return new Prefilter(children.getFirst());
    }
}
