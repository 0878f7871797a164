package dev.skep.functions.sketch;

import java.lang.foreign.MemorySegment;

/** A sketch that is being made from rows or from other sketches. */
interface SketchBuilder {
    /** Takes in a row whose values are not NULL. */
    void add(SketchArguments row);

    void merge(MemorySegment sketch);

    /** The sketch so far. More may be added afterwards. */
    byte[] toBytes();

    /** Starts an empty sketch, given the arguments that follow a call's data. */
    interface Factory {
        SketchBuilder start(SketchArguments options);
    }
}
