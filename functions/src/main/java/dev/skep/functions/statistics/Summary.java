package dev.skep.functions.statistics;

import dev.skep.data.vector.FlatVector;

/** The state of an approximate aggregate for one group. */
public interface Summary {
    /** Takes in a row whose arguments are not NULL. */
    void add(FlatVector[] arguments, int row);

    /** Takes in what {@link #writeState} wrote. */
    void merge(FlatVector states, int row);

    void writeState(FlatVector states, int row);

    long retainedBytes();
}
