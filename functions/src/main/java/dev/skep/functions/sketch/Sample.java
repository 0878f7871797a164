package dev.skep.functions.sketch;

import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/** Numbers that were sampled, with their statistics. */
record Sample(List<Double> values) {
    int size() {
        return values.size();
    }

    DoubleStream stream() {
        return values.stream().mapToDouble(Double::doubleValue);
    }

    double mean() {
        return stream().sum() / size();
    }

    /** 0 for a single value. */
    double variance() {
        double mean = mean();
        return stream().map(value -> (value - mean) * (value - mean)).sum() / Math.max(1, size() - 1);
    }

    /** The two-sided p-value of Welch's t-test. Both samples have at least two values. */
    double welchTest(Sample other) {
        double ownError = variance() / size();
        double otherError = other.variance() / other.size();
        double error = ownError + otherError;
        double t = (mean() - other.mean()) / Math.sqrt(error);
        double freedom =
                error * error / (ownError * ownError / (size() - 1) + otherError * otherError / (other.size() - 1));
        return RegularizedBeta.value(freedom / (freedom + t * t), freedom / 2, 0.5);
    }
}
