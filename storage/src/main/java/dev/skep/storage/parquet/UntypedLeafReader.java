package dev.skep.storage.parquet;

import dev.skep.data.type.DataType;
import dev.skep.data.vector.ConstantVector;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Vector;
import org.apache.parquet.format.RowGroup;

/** Reads a leaf of Arrow's null type as NULLs of any type. Its levels still give the shape of the lists and structs around it. */
record UntypedLeafReader(FieldReader stored, DataType type) implements FieldReader {
    @Override
    public void open(RowGroup group) {
        stored.open(group);
    }

    @Override
    public void skip(long rows) {
        stored.skip(rows);
    }

    @Override
    public Vector read(int rowCount, Selection rows) {
        stored.read(rowCount, rows);
        return ConstantVector.of(type, null);
    }

    @Override
    public int slotCount() {
        return stored.slotCount();
    }

    @Override
    public Levels levels() {
        return stored.levels();
    }
}
