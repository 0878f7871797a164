package dev.skep.functions.sketch;

import dev.skep.expression.function.FunctionRegistry;
import java.util.List;
import java.util.stream.Stream;

/** All sketch functions. The class is loaded only when a statement names one. */
public final class SketchFunctions {
    public static final FunctionRegistry REGISTRY = new FunctionRegistry(Stream.of(
                    HllFunctions.definitions(),
                    CpcFunctions.definitions(),
                    ThetaFunctions.definitions(),
                    FrequencyFunctions.definitions(),
                    QuantileSketches.definitions(),
                    DoubleSummaryFunctions.definitions(),
                    ArrayOfDoublesFunctions.definitions())
            .flatMap(List::stream)
            .toList());

    private SketchFunctions() {}
}
