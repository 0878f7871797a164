package dev.skep.functions;

import static dev.skep.data.type.PrimitiveType.BINARY;
import static dev.skep.data.type.PrimitiveType.DATE;
import static dev.skep.data.type.PrimitiveType.DOUBLE;
import static dev.skep.data.type.PrimitiveType.INT;
import static dev.skep.data.type.PrimitiveType.STRING;
import static dev.skep.data.type.PrimitiveType.TIMESTAMP;
import static dev.skep.data.type.PrimitiveType.VOID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.SkepException;
import dev.skep.data.StatementContext;
import dev.skep.data.type.ArrayType;
import dev.skep.data.type.CharType;
import dev.skep.data.type.DecimalType;
import dev.skep.data.type.MapType;
import dev.skep.data.type.UnionType;
import dev.skep.data.vector.Binary;
import dev.skep.data.vector.ConstantVector;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Tagged;
import dev.skep.data.vector.Vector;
import dev.skep.expression.Column;
import dev.skep.expression.Environment;
import dev.skep.expression.Expression;
import dev.skep.expression.Expressions;
import dev.skep.expression.Literal;
import dev.skep.expression.function.Accumulator;
import dev.skep.expression.function.Binding;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Calls every function with seeded choices of odd arguments. It may refuse them, but only with a user error. */
class OddArgumentsTest {
    private static final int CALLS_A_FUNCTION = 250;
    private static final List<Literal> VALUES = List.of(
            Literal.nullOf(VOID),
            Literal.nullOf(STRING),
            Literal.nullOf(INT),
            Literal.nullOf(new ArrayType(INT)),
            Literal.ofString(""),
            Literal.ofString("a"),
            Literal.ofString("数 \\$(%"),
            Literal.ofString("2"),
            Literal.ofInt(0),
            Literal.ofInt(1),
            Literal.ofInt(3),
            Literal.ofInt(-1),
            Literal.ofBigint(Long.MIN_VALUE),
            Literal.ofBigint(Long.MAX_VALUE),
            Literal.TRUE,
            new Literal(DOUBLE, 0.5),
            new Literal(DOUBLE, Double.NaN),
            new Literal(new DecimalType(3, 2), new BigDecimal("0.25")),
            new Literal(new CharType(3), "a"),
            new Literal(BINARY, new Binary(new byte[] {-1, 0, -128})),
            new Literal(DATE, LocalDate.of(2020, 2, 29)),
            new Literal(TIMESTAMP, LocalDateTime.of(9999, 1, 1, 0, 0)),
            new Literal(new ArrayType(INT), Arrays.asList(2L, null, 2L)),
            new Literal(new ArrayType(STRING), Arrays.asList("a", null)),
            new Literal(new ArrayType(STRING), List.of()),
            new Literal(new MapType(STRING, INT), Map.of("a", 1L)),
            new Literal(new UnionType(List.of(INT, STRING)), new Tagged(1, "a")));

    private final Environment environment = new Environment(BuiltinFunctions.registry(), StatementContext.of(Map.of()));

    @Test
    void noCallFailsWithAnInternalError() {
        Map<String, String> failures = new TreeMap<>();
        for (String name : environment.functions().names()) {
            Random random = new Random(name.hashCode());
            for (int i = 0; i < CALLS_A_FUNCTION; i++) {
                List<Literal> arguments = random.ints(i == 0 ? 0 : 1 + random.nextInt(i % 4 + 1), 0, VALUES.size())
                        .mapToObj(VALUES::get)
                        .toList();
                try {
                    run(name, arguments);
                } catch (SkepException e) {
                    assertThat(e.getMessage()).isNotBlank();
                } catch (RuntimeException e) {
                    failures.putIfAbsent(name, name + arguments + ": " + e);
                }
            }
        }
        assertThat(failures.values()).isEmpty();
    }

    private void run(String name, List<Literal> arguments) {
        Environment.Bound bound = environment.bind(name, arguments);
        if (bound.binding() instanceof Binding.Typed typed
                && !(environment.bind(name, bound.arguments()).binding() instanceof Binding.Typed again
                        && again.parameterTypes().equals(typed.parameterTypes()))) {
            throw new IllegalStateException("Binding the converted arguments asks for other types");
        }
        if (bound.binding() instanceof Binding.Aggregate aggregate) {
            Accumulator partial = aggregate.accumulator().get();
            Accumulator whole = aggregate.accumulator().get();
            partial.ensureGroups(2);
            whole.ensureGroups(2);
            partial.addToOne(
                    bound.arguments().stream()
                            .map(argument -> ConstantVector.of(
                                    argument.type(), environment.fold(argument).value()))
                            .toArray(Vector[]::new),
                    Selection.all(3),
                    0);
            whole.merge(partial.states(0, 2), Selection.all(2), new int[] {0, 1});
            whole.results(0, 2);
        } else if (!(bound.binding() instanceof Binding.Window)) {
            Expression call = environment.call(name, arguments);

            try {
                environment.fold(call);
            } catch (SkepException e) {
                // A bad literal option, such as a pattern, fails for all rows alike, so the call is judged as one on
                // columns.
                if (!Expressions.canFail(environment.call(name, asColumns(arguments)))) {
                    throw new IllegalStateException("Declared never to fail, but: " + e.getMessage(), e);
                }
                throw e;
            }
        }
    }

    private static List<Expression> asColumns(List<Literal> arguments) {
        return arguments.stream()
                .<Expression>map(argument -> new Column(0, "argument", argument.type()))
                .toList();
    }
}
