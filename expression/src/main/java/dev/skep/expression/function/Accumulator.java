package dev.skep.expression.function;

import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Vector;
import java.util.Arrays;

/**
 * The running state of one aggregate for many groups, numbered from 0. Used by one thread. Input is borrowed and may
 * hold NULLs; {@code groups} gives each selected row's group, addressed by row.
 */
public interface Accumulator {
    /** Makes groups up to this count exist. A new group has seen no rows. */
    void ensureGroups(int count);

    void add(Vector[] arguments, Selection rows, int[] groups);

    /** Adds all the rows to one group. Worth overriding where a loop without groups is faster. */
    default void addToOne(Vector[] arguments, Selection rows, int group) {
        int[] groups = new int[rows.end()];
        Arrays.fill(groups, group);
        add(arguments, rows, groups);
    }

    /** Whether {@link #addToOne} is so much faster than {@link #add} that it pays to call it for each of a few groups. */
    default boolean prefersOneGroupAtATime() {
        return false;
    }

    /** Whether {@link #chain} works. It needs states of a fixed size. */
    default boolean canChain() {
        return false;
    }

    /** Adds to each of these groups, in ascending order, all that the group before it has by then. */
    default void chain(Selection groups) {
        throw new UnsupportedOperationException();
    }

    /** Adds what {@link #states} of another accumulator gave. */
    void merge(FlatVector states, Selection rows, int[] groups);

    /** The partial results of {@code count} groups starting at {@code from}, at rows from 0. Changes nothing. */
    FlatVector states(int from, int count);

    /** The final results of {@code count} groups starting at {@code from}, at rows from 0. Changes nothing. */
    FlatVector results(int from, int count);

    /**
     * The final results of the groups {@code from + row}, at these rows. An aggregate whose result can be an error raises it for
     * no other group.
     */
    default FlatVector results(int from, Selection rows) {
        return results(from, rows.end());
    }

    /** The memory held. Asked once a batch, so it must not walk the groups. */
    long retainedBytes();
}
