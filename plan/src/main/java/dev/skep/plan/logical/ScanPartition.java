package dev.skep.plan.logical;

import dev.skep.expression.Literal;
import dev.skep.storage.DataFile;
import dev.skep.storage.FileLayout;
import java.io.Serializable;
import java.util.List;

/**
 * The files of one partition, or of a whole table that has none.
 *
 * @param values one for each partition key, of its type
 * @param layout has a column at the place of each of the table's; one of another type is cast
 */
public record ScanPartition(List<Literal> values, FileLayout layout, List<DataFile> files) implements Serializable {}
