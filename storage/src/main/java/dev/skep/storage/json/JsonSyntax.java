package dev.skep.storage.json;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.data.StatementContext;
import dev.skep.data.type.Field;
import dev.skep.data.type.MapType;
import dev.skep.storage.FileLayout;
import dev.skep.storage.ReadWarnings;
import dev.skep.storage.ScanRequest;
import dev.skep.storage.StorageFormat;
import dev.skep.storage.cells.CellDecoder;
import dev.skep.storage.cells.Findings;
import dev.skep.storage.text.TextSyntax;
import dev.skep.storage.text.TextValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JsonSerDe, in Hive's, HCatalog's and OpenX's versions. */
public final class JsonSyntax implements TextSyntax {
    private final FileLayout layout;
    private final TextValues values;

    public JsonSyntax(FileLayout layout, StatementContext context) {
        this.layout = layout;
        StorageFormat format = layout.format();
        String binary =
                format.property("json.binary.format", format.serde().contains("hcatalog") ? "rawstring" : "base64");
        values = new TextValues(format, context, !binary.equalsIgnoreCase("rawstring"));
        layout.checkTypes(
                "JSON", type -> !(type instanceof MapType map && map.key().isNested()));
    }

    @Override
    public @Nullable String fieldSeparator() {
        return null;
    }

    @Override
    public Splitter splitter(ScanRequest request, Findings findings) {
        JsonCursor cursor = new JsonCursor();
        JsonKeys keys = new JsonKeys(layout.columns(), layout.format().properties());
        JsonMembers members = new JsonMembers(keys);
        JsonLosses losses = new JsonLosses(findings);
        boolean blankLinesAreRows = layout.format().flag("text.ignore.empty.line", false);

        return (data, start, end, table) -> {
            if (cursor.enter(data, start, end, '{')) {
                losses.checkKeys(keys, data, start, end);
                members.cut(data, cursor, table);
            } else if (cursor.isBlank()) {
                return blankLinesAreRows;
            }
            if (!cursor.isComplete()) {
                table.clearRow();
                rejectLine(data, start, end, findings);
            }
            return true;
        };
    }

    private void rejectLine(byte[] data, int start, int end, Findings findings) {
        String detail = Findings.show(data, start, end) + " is not one whole JSON object";
        String fix = "Each line must hold one object; jq -c '.[]' turns an array into such lines.";
        if (!layout.format().flag("ignore.malformed.json", false)) {
            throw findings.malformed(start, detail)
                    .withHint(fix + " The SerDe property 'ignore.malformed.json'='true' reads bad lines as NULLs.");
        }
        if (findings.count(ReadWarnings.Cause.UNMATCHED_LINE, 1, start)) {
            findings.describe(ReadWarnings.Cause.UNMATCHED_LINE, detail, fix);
        }
    }

    @Override
    public CellDecoder decoder(int column, Findings findings) {
        return new JsonDecoders(values, layout.format().properties(), findings)
                .of(layout.columns().get(column).type());
    }

    @Override
    public Printer printer(boolean asLines) {
        List<Field> members = layout.columns().stream()
                .map(column ->
                        new Field(layout.format().property("mapping." + column.name(), column.name()), column.type()))
                .toList();
        return JsonPrinters.members(members, values);
    }

    @Override
    public void checkSample(String path, List<String> lines) {
        if (lines.stream().map(String::strip).noneMatch(line -> line.startsWith("{") && line.endsWith("}"))) {
            boolean json = "[{".indexOf(lines.getFirst().strip().charAt(0)) >= 0;
            throw new SkepException(
                            ErrorCode.BAD_FILE,
                            "The table holds a JSON object on each line, but " + path + " begins with "
                                    + Findings.show(lines.getFirst()))
                    .withHint(
                            json
                                    ? "Put each object on a line of its own, as jq -c does."
                                    : "Load it into a table with ROW FORMAT DELIMITED.");
        }
    }
}
