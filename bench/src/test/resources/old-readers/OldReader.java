import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Another engine's reader of one table. These sources are compiled against that engine's jars, in a JVM of their own. */
interface OldReader {
    /** So many rows of a file are searched for. */
    int SEARCHED_ROWS = 3;

    /** The values are those of the columns that can be pushed down, in the reader's own classes; the first is the id. */
    record Row(String json, List<Object> values) {}

    /** The places of the columns that can be pushed down. */
    List<Integer> searchable();

    List<Row> readAll(Path file) throws Exception;

    /** The ids of the rows that the reader does not skip when it looks for this value, which may be NULL. */
    List<Object> search(Path file, int column, Object value) throws Exception;

    /** Prints each row, each value that a search missed, and a line for each search that skipped rows. */
    default void report(Path table) throws Exception {
        PrintStream out = new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, StandardCharsets.UTF_8);
        // parquet-mr 1.8 logs there.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        String name = table.getFileName().toString();
        for (Path file : Files.list(table).sorted().toList()) {
            List<Row> rows = readAll(file);
            rows.forEach(row -> out.println(name + "\trow\t" + row.json()));
            for (int i = rows.size() - 1; i >= 0; i -= Math.ceilDiv(rows.size(), SEARCHED_ROWS)) {
                List<Object> values = rows.get(i).values();
                // A large file is there for its row groups and pages, which a few columns show.
                int step = rows.size() > SEARCHED_ROWS ? 8 : 1;
                for (int column : searchable().stream().filter(place -> place % step == 0).toList()) {
                    List<Object> found = search(file, column, values.get(column));
                    if (!found.contains(values.getFirst())) {
                        String value = Objects.toString(values.get(column));
                        out.println(name + "\tmissed\tcolumn " + column + " = " + value.substring(0, Math.min(40, value.length())));
                    }
                }
            }
            if (search(file, 0, -1).isEmpty()) {
                out.println(name + "\tskipped\t" + file.getFileName());
            }
        }
        out.flush();
    }
}
