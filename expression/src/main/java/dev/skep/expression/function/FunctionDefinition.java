package dev.skep.expression.function;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The one declaration of a function. DESCRIBE FUNCTION and the reference page are made from it.
 *
 * @param name in lower case; one that starts with {@code $} is for the planner, and hidden from users
 * @param syntax such as {@code substr(str, pos[, len])}
 * @param deterministic whether equal arguments give equal results within a statement
 * @param binder throws a user error for arguments that do not fit. It is called again where the plan runs, with the
 *     converted and perhaps simplified arguments, and must then ask for the same parameter types
 */
public record FunctionDefinition(
        Kind kind,
        String name,
        List<String> aliases,
        String syntax,
        String description,
        boolean deterministic,
        Function<CallSite, Binding> binder) {

    public enum Kind {
        SCALAR,
        AGGREGATE,
        WINDOW,
        /** Bound like a scalar function whose result is an array of structs: the rows and their columns. */
        TABLE
    }

    /** A deterministic function, named by what its syntax has before the bracket. */
    public static FunctionDefinition of(
            Kind kind, String syntax, String description, Function<CallSite, Binding> binder) {
        return new FunctionDefinition(
                kind, syntax.substring(0, syntax.indexOf('(')), List.of(), syntax, description, true, binder);
    }

    public static FunctionDefinition scalar(String syntax, String description, Function<CallSite, Binding> binder) {
        return of(Kind.SCALAR, syntax, description, binder);
    }

    /** A scalar function whose syntax does not start with its name, such as {@code a + b}. */
    public static FunctionDefinition operator(
            String name, String syntax, String description, Function<CallSite, Binding> binder) {
        return new FunctionDefinition(Kind.SCALAR, name, List.of(), syntax, description, true, binder);
    }

    public static FunctionDefinition aggregate(String syntax, String description, Function<CallSite, Binding> binder) {
        return of(Kind.AGGREGATE, syntax, description, binder);
    }

    public FunctionDefinition alsoNamed(String... names) {
        return new FunctionDefinition(kind, name, List.of(names), syntax, description, deterministic, binder);
    }

    public FunctionDefinition nondeterministic() {
        return new FunctionDefinition(kind, name, aliases, syntax, description, false, binder);
    }

    /** This function, with the calls that pass the test declared {@link Binding.Scalar#neverFailing never to fail}. */
    public FunctionDefinition neverFailingIf(Predicate<CallSite> isSafe) {
        return new FunctionDefinition(kind, name, aliases, syntax, description, deterministic, call -> {
            Binding binding = binder.apply(call);
            return binding instanceof Binding.Scalar scalar && isSafe.test(call) ? scalar.neverFailing() : binding;
        });
    }
}
