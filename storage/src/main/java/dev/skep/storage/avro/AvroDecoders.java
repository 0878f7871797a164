package dev.skep.storage.avro;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.data.type.ArrayType;
import dev.skep.data.type.DataType;
import dev.skep.data.type.Field;
import dev.skep.data.type.MapType;
import dev.skep.data.type.StructType;
import dev.skep.data.type.UnionType;
import dev.skep.data.vector.BytesVector;
import dev.skep.data.vector.ConstantVector;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.ListVector;
import dev.skep.data.vector.Selection;
import dev.skep.storage.binary.ByteCursor;
import dev.skep.storage.cells.CellDecoder;
import dev.skep.storage.cells.Cells;
import dev.skep.storage.cells.Findings;
import dev.skep.storage.cells.NestedDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes decoders that read values of a file's schema as a table's types. Fields match by name in any letter case, or by an
 * alias in the table's schema; a field that the file lacks has that schema's default, or is NULL.
 */
final class AvroDecoders {
    private static final Schema NULL = Schema.create(Schema.Type.NULL);

    private final String path;
    private final AvroLeaves leaves;
    private final ByteCursor in;

    AvroDecoders(String path, AvroLeaves leaves, Findings findings) {
        this.path = path;
        this.leaves = leaves;
        in = new ByteCursor(findings);
    }

    /** For each field of the stored record, the place of the wanted field that it supplies, or -1. */
    static int[] match(Schema stored, List<Field> wanted, @Nullable Schema declared) {
        int[] places = new int[stored.getFields().size()];
        Arrays.fill(places, -1);
        for (int place = 0; place < wanted.size(); place++) {
            Schema.Field field = source(stored, wanted.get(place).name(), declared);
            if (field != null) {
                places[field.pos()] = place;
            }
        }
        return places;
    }

    private static Schema.@Nullable Field source(Schema stored, String name, @Nullable Schema declared) {
        Schema.Field found = field(stored, name);
        Schema.Field declaration = field(declared, name);
        for (String alias : declaration == null ? Set.<String>of() : declaration.aliases()) {
            found = found == null ? field(stored, alias) : found;
        }
        return found;
    }

    private static Schema.@Nullable Field field(@Nullable Schema record, String name) {
        if (record == null || record.getType() != Schema.Type.RECORD) {
            return null;
        }
        Schema.Field exact = record.getField(name);
        return exact != null
                ? exact
                : record.getFields().stream()
                        .filter(field -> field.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(null);
    }

    /** A decoder for one field of records. */
    CellDecoder field(Schema stored, Field wanted, @Nullable Schema declared) {
        Schema.Field source = source(stored, wanted.name(), declared);
        Schema.Field declaration = field(declared, wanted.name());
        if (source != null) {
            return of(source.schema(), wanted, declaration == null ? null : declaration.schema());
        }
        return declaration != null && declaration.hasDefaultValue()
                ? defaults(declaration, wanted)
                : nulls(wanted.type());
    }

    private static CellDecoder nulls(DataType type) {
        return CellDecoder.ofEach(type, (_, _, _, out, row) -> out.setNull(row));
    }

    private CellDecoder defaults(Schema.Field declaration, Field wanted) {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new GenericDatumWriter<>(declaration.schema())
                    .write(
                            GenericData.get().getDefaultValue(declaration),
                            EncoderFactory.get().directBinaryEncoder(encoded, null));
        } catch (IOException | AvroRuntimeException | ClassCastException e) {
            throw new SkepException(
                    ErrorCode.INVALID_VALUE,
                    "The default of the Avro field " + declaration.name() + " is not of its type",
                    e);
        }
        Cells cell = new Cells().reset(encoded.toByteArray(), 1);
        cell.add(0, encoded.size());
        ConstantVector value =
                ConstantVector.copyOf(of(declaration.schema(), wanted, null).decode(cell, Selection.all(1)), 0);
        return (_, rows) -> value.flatten(rows);
    }

    private CellDecoder of(Schema stored, Field wanted, @Nullable Schema declared) {
        if (wanted.type() instanceof UnionType union) {
            return unions(stored, wanted.name(), union);
        }
        List<Schema> branches = AvroSchemas.branches(stored);
        Schema declaredBranch = declared == null
                ? null
                : AvroSchemas.branches(declared).stream().findFirst().orElse(null);
        if (branches.size() > 1) {
            return asOneType(stored, wanted, declaredBranch);
        }
        CellDecoder decoder = ofBranch(branches.isEmpty() ? NULL : branches.getFirst(), wanted, declaredBranch);
        return !stored.isUnion()
                ? decoder
                : decoder.after((cells, row) -> {
                    in.over(cells.data(), cells.starts()[row], cells.starts()[row] + cells.lengths()[row]);
                    boolean isNull =
                            stored.getTypes().get(AvroValues.branch(stored, in)).getType() == Schema.Type.NULL;
                    cells.set(row, in.position(), isNull ? Cells.ABSENT : in.remaining());
                });
    }

    /** Reads each branch of a union as the one type. As in Avro, a branch that cannot be is an error only if a value has it. */
    private CellDecoder asOneType(Schema union, Field wanted, @Nullable Schema declared) {
        List<CellDecoder> decoders = union.getTypes().stream()
                .map(branch -> AvroSchemas.isReadableAs(branch, wanted.type())
                        ? ofBranch(branch, wanted, declared)
                        : refusing(union, branch, wanted))
                .toList();
        FlatVector out = FlatVector.create(wanted.type(), 0);
        return (cells, rows) -> {
            out.reset();
            out.ensureCapacity(rows.end());
            int[][] rowsOfBranch = new int[decoders.size()][rows.count()];
            int[] counts = new int[decoders.size()];
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                if (cells.lengths()[row] == Cells.ABSENT) {
                    out.setNull(row);
                } else {
                    in.over(cells.data(), cells.starts()[row], cells.starts()[row] + cells.lengths()[row]);
                    int branch = AvroValues.branch(union, in);
                    cells.set(row, in.position(), in.remaining());
                    rowsOfBranch[branch][counts[branch]++] = row;
                }
            }
            for (int branch = 0; branch < counts.length; branch++) {
                if (counts[branch] > 0) {
                    Selection chosen = new Selection(rowsOfBranch[branch], counts[branch]);
                    out.copyRows(decoders.get(branch).decode(cells, chosen), chosen);
                }
            }
            return out;
        };
    }

    private CellDecoder refusing(Schema union, Schema branch, Field wanted) {
        return (_, _) -> {
            throw mismatch(branch, wanted)
                    .withHint("Declare it as " + AvroSchemas.typeOf(union) + ", which holds all its values.");
        };
    }

    private CellDecoder ofBranch(Schema stored, Field wanted, @Nullable Schema declared) {
        if (!AvroSchemas.isReadableAs(stored, wanted.type())) {
            throw mismatch(stored, wanted);
        }
        if (stored.getType() == Schema.Type.NULL) {
            return nulls(wanted.type());
        }
        Schema same = declared != null && declared.getType() == stored.getType() ? declared : null;
        return switch (wanted.type()) {
            case ArrayType array ->
                new NestedDecoder(
                        array,
                        items(stored.getElementType()),
                        List.of(of(
                                stored.getElementType(),
                                new Field(wanted.name(), array.element()),
                                same == null ? null : same.getElementType())));
            case MapType map ->
                inHashOrder(new NestedDecoder(
                        map,
                        items(stored.getValueType()),
                        List.of(
                                leaves.of(Schema.create(Schema.Type.STRING), map.key()),
                                of(
                                        stored.getValueType(),
                                        new Field(wanted.name(), map.value()),
                                        same == null ? null : same.getValueType()))));
            case StructType struct ->
                new NestedDecoder(
                        struct,
                        fields(stored, match(stored, struct.fields(), same)),
                        struct.fields().stream()
                                .map(field -> field(stored, field, same))
                                .toList());
            default -> leaves.of(stored, wanted.type());
        };
    }

    private SkepException mismatch(Schema stored, Field wanted) {
        return new SkepException(
                        ErrorCode.BAD_FILE,
                        "The field " + wanted.name() + " in " + path + " is " + stored + ", which cannot be read as "
                                + wanted.type())
                .withHint("Declare it with the file's type, and cast it in the query.");
    }

    private NestedDecoder.Cutter items(Schema item) {
        return (data, start, end, _, parts) -> {
            in.over(data, start, end);
            for (long count = AvroValues.blockCount(in); count > 0; count = AvroValues.blockCount(in)) {
                for (long i = 0; i < count; i++) {
                    if (parts.length == 2) {
                        int keyStart = in.position();
                        in.skip(in.readZigzag());
                        parts[0].add(keyStart, in.position() - keyStart);
                    }
                    int from = AvroValues.skip(item, in);
                    parts[parts.length - 1].add(from, in.position() - from);
                }
            }
            return 0;
        };
    }

    /** Hive reads an Avro map into a {@link HashMap}, whose order then shows wherever the map is printed or exploded. */
    private static CellDecoder inHashOrder(CellDecoder decoder) {
        return (cells, rows) -> {
            ListVector maps = (ListVector) decoder.decode(cells, rows);
            int[] order = new int[maps.elements().capacity()];
            int count = 0;
            for (int i = 0; i < rows.count(); i++) {
                int row = rows.rows()[i];
                Map<String, Integer> entries = new HashMap<>();
                for (int entry = maps.starts()[row]; entry < maps.starts()[row] + maps.lengths()[row]; entry++) {
                    entries.put(((BytesVector) maps.keys()).string(entry), entry);
                }
                maps.starts()[row] = count;
                maps.lengths()[row] = entries.size();
                for (int entry : entries.values()) {
                    order[count++] = entry;
                }
            }
            ListVector ordered = new ListVector(
                    maps.type(), maps.starts(), maps.lengths(), maps.elements().gather(order, Selection.all(count)));
            ordered.setNulls(maps.nulls());
            return ordered;
        };
    }

    private NestedDecoder.Cutter fields(Schema record, int[] places) {
        List<Schema.Field> fields = record.getFields();
        return (data, start, end, row, parts) -> {
            in.over(data, start, end);
            for (int i = 0; i < places.length; i++) {
                int from = AvroValues.skip(fields.get(i).schema(), in);
                if (places[i] >= 0) {
                    parts[places[i]].set(row, from, in.position() - from);
                }
            }
            return 0;
        };
    }

    private CellDecoder unions(Schema stored, String name, UnionType type) {
        List<Schema> branches = stored.isUnion() ? stored.getTypes() : List.of(stored);
        List<CellDecoder> decoders = new ArrayList<>(
                type.alternatives().stream().map(AvroDecoders::nulls).toList());
        int[] tags = tags(branches, new Field(name, type));
        for (int branch = 0; branch < tags.length; branch++) {
            if (tags[branch] != NestedDecoder.NULL) {
                decoders.set(
                        tags[branch],
                        ofBranch(
                                branches.get(branch),
                                new Field(name, type.alternatives().get(tags[branch])),
                                null));
            }
        }
        NestedDecoder.Cutter cutter = (data, start, end, row, parts) -> {
            in.over(data, start, end);
            int tag = tags[stored.isUnion() ? AvroValues.branch(stored, in) : 0];
            if (tag != NestedDecoder.NULL) {
                parts[tag].set(row, in.position(), in.remaining());
            }
            return tag;
        };
        return new NestedDecoder(type, cutter, decoders);
    }

    /** Each branch gets the first free alternative of its very type, or else the first that it can be promoted to. */
    private int[] tags(List<Schema> branches, Field wanted) {
        List<DataType> alternatives = NestedDecoder.partsOf(wanted.type());
        int[] tags = new int[branches.size()];
        Arrays.fill(tags, NestedDecoder.NULL);
        boolean[] taken = new boolean[alternatives.size()];
        for (boolean exactly : new boolean[] {true, false}) {
            for (int branch = 0; branch < tags.length; branch++) {
                Schema schema = branches.get(branch);
                for (int tag = 0;
                        tag < taken.length
                                && tags[branch] == NestedDecoder.NULL
                                && schema.getType() != Schema.Type.NULL;
                        tag++) {
                    DataType alternative = alternatives.get(tag);
                    if (!taken[tag]
                            && (exactly
                                    ? AvroSchemas.typeOf(schema).equals(alternative)
                                    : AvroSchemas.isReadableAs(schema, alternative))) {
                        tags[branch] = tag;
                        taken[tag] = true;
                    }
                }
                if (!exactly && tags[branch] == NestedDecoder.NULL && schema.getType() != Schema.Type.NULL) {
                    throw mismatch(schema, wanted);
                }
            }
        }
        return tags;
    }
}
