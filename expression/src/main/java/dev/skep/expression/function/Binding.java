package dev.skep.expression.function;

import dev.skep.data.type.DataType;
import dev.skep.expression.Expression;
import java.util.List;
import java.util.function.Supplier;

/** A binder's answer: what one call means. Each supplier is called once for each thread that runs the call. */
public sealed interface Binding {

    /** A call that runs code of its own, on arguments that are first cast to the parameter types, one for each. */
    sealed interface Typed extends Binding {
        List<DataType> parameterTypes();

        DataType resultType();
    }

    /** The call is another way to write this expression. */
    record Rewrite(Expression expression) implements Binding {}

    /**
     * With {@code seesNulls} false, a row that has a NULL argument is NULL and never reaches the kernel. {@code canFail} says
     * whether some values make the kernel raise an error; the optimizer then keeps the call behind its guards.
     */
    record Scalar(
            List<DataType> parameterTypes,
            DataType resultType,
            boolean seesNulls,
            Supplier<Kernel> kernel,
            boolean canFail)
            implements Typed {
        /** A call is taken to be able to fail until it is declared not to. */
        public Scalar(List<DataType> parameterTypes, DataType resultType, boolean seesNulls, Supplier<Kernel> kernel) {
            this(parameterTypes, resultType, seesNulls, kernel, true);
        }

        public Scalar neverFailing() {
            return new Scalar(parameterTypes, resultType, seesNulls, kernel, false);
        }
    }

    /** {@code stateType} is the type of the vectors in which partial results travel. */
    record Aggregate(
            List<DataType> parameterTypes, DataType resultType, DataType stateType, Supplier<Accumulator> accumulator)
            implements Typed {}

    record Window(List<DataType> parameterTypes, DataType resultType, Supplier<WindowKernel> kernel) implements Typed {}
}
