package dev.skep.session.ddl;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.SkepException;
import dev.skep.session.Home;
import dev.skep.session.Session;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs seeded sequences of column changes and writes beside a model. {@code -Dskep.test.sequences=N} runs more of them. */
class RandomColumnChangesTest {
    private static final int SEQUENCES = Integer.getInteger("skep.test.sequences", 6);
    private static final int STEPS = 20;

    /** Few names, so that they are often used again. */
    private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");

    /** Each is wider than the one before. */
    private static final List<String> TYPES = List.of("int", "bigint", "decimal(20,0)", "string");

    @ParameterizedTest
    @ValueSource(strings = {"PARQUET", "ORC", "AVRO"})
    void columnsKeepTheirValues(String format, @TempDir Path directory) {
        List<String> failures = new ArrayList<>();
        try (Session session = Home.open(directory).newSession()) {
            session.query("SET hive.metastore.disallow.incompatible.col.type.changes=false");
            for (int seed = 0; seed < SEQUENCES; seed++) {
                Sequence sequence = new Sequence(session, format, seed);
                try {
                    sequence.run();
                } catch (SkepException | AssertionError e) {
                    failures.add("Seed " + seed + ":\n" + String.join(";\n", sequence.script) + "\n" + e);
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    /**
     * What the table should hold. Types and values outlive a dropped column, since it gets them back if it is added again.
     *
     * @param rows by id, the values by name, with the partition under {@code p}
     */
    private record Model(
            List<String> columns, Map<String, Integer> types, TreeMap<Integer, Map<String, Integer>> rows) {
        Model copy() {
            TreeMap<Integer, Map<String, Integer>> copies = new TreeMap<>();
            rows.forEach((id, row) -> copies.put(id, new HashMap<>(row)));
            return new Model(new ArrayList<>(columns), new HashMap<>(types), copies);
        }

        String declaration(String name) {
            return name + " " + TYPES.get(types.getOrDefault(name, 0));
        }

        void rename(String from, String to) {
            columns.set(columns.indexOf(from), to);
            Stream.concat(Stream.of(types), rows.values().stream()).forEach(byName -> {
                Integer value = byName.remove(from);
                byName.compute(to, (_, _) -> value);
            });
        }
    }

    private static final class Sequence {
        private final Session session;
        private final String format;
        private final Random random;
        private final boolean partitioned;
        private final String table;
        private final List<String> script = new ArrayList<>();
        private final Deque<Model> past = new ArrayDeque<>();
        private Model model = new Model(new ArrayList<>(List.of("a", "b")), new HashMap<>(), new TreeMap<>());

        /** All have three digits, so they sort alike in every type. */
        private int nextValue = 100;

        Sequence(Session session, String format, int seed) {
            this.session = session;
            this.format = format;
            random = new Random(seed * 0x9E3779B97F4A7C15L);
            partitioned = seed % 3 > 0;
            table = "t" + seed;
        }

        void run() {
            execute("CREATE TABLE " + table + " (id int, a int, b int) "
                    + (partitioned ? "PARTITIONED BY (p int) " : "") + "STORED AS " + format);
            for (int step = 0; step < STEPS; step++) {
                step(step == 0 ? 0 : step < 5 && random.nextInt(3) == 0 ? -1 : random.nextInt(14));
                check();
            }
        }

        private void step(int choice) {
            Model before = model.copy();
            int statements = script.size();
            switch (choice) {
                case -1 -> {
                    renameWithoutHistory();
                    return;
                }
                case 0, 1, 2 -> insert();
                case 3, 4 -> add();
                case 5, 6, 7, 8 -> change();
                case 9 -> replace();
                case 10 -> drop();
                case 11 -> rewrite();
                case 12 -> {
                    execute("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR COLUMNS");
                    return;
                }
                default -> {
                    if (!past.isEmpty()) {
                        execute("RESTORE TABLE " + table);
                        model = past.pop();
                    }
                    return;
                }
            }
            if (!model.equals(before)) {
                past.push(before);
            } else if (script.size() > statements) {
                // Whether there is something to undo now depends on the partitions.
                past.clear();
            }
        }

        private void insert() {
            Map<String, Integer> row = new HashMap<>();
            int id = nextValue++;
            model.columns.forEach(name -> row.put(name, nextValue++));
            row.put("p", random.nextInt(3));
            model.rows.put(id, row);
            execute("INSERT INTO " + table + " VALUES (" + id + ", "
                    + visible().map(name -> String.valueOf(row.get(name))).collect(joining(", ")) + ")");
        }

        private Stream<String> visible() {
            return Stream.concat(model.columns.stream(), partitioned ? Stream.of("p") : Stream.of());
        }

        private void add() {
            String name = unusedName();
            if (name != null) {
                model.columns.add(name);
                alter("ADD COLUMNS (" + model.declaration(name) + ")");
            }
        }

        private void change() {
            String old = any(model.columns);
            String name = random.nextInt(4) == 0 ? old : Objects.requireNonNullElse(unusedName(), old);
            model.rename(old, name);
            if (random.nextInt(3) == 0) {
                // Avro's rules make no decimal of an integer.
                int widest = format.equals("AVRO") ? TYPES.indexOf("bigint") : TYPES.size() - 1;
                model.types.put(name, Math.min(model.types.getOrDefault(name, 0) + 1, widest));
            }
            String position = "";
            if (!format.equals("ORC") && random.nextInt(3) == 0) {
                model.columns.remove(name);
                int index = random.nextInt(model.columns.size() + 1);
                position = " AFTER " + (index == 0 ? "id" : model.columns.get(index - 1));
                model.columns.add(index, name);
            }
            alter("CHANGE " + old + " " + model.declaration(name) + position);
        }

        /** As Hive renames. Only the partitions of a table without a history can tell. */
        private void renameWithoutHistory() {
            String properties =
                    session.query("SHOW TBLPROPERTIES " + table).rows().toString();
            if (partitioned && !format.equals("AVRO") && !properties.contains("skep.column.history")) {
                String old = any(model.columns);
                String name = "n" + nextValue++;
                model.rename(old, name);
                execute("ALTER TABLE " + table + " CHANGE " + old + " " + model.declaration(name));
                execute("ALTER TABLE " + table + " UNSET TBLPROPERTIES ('skep.column.history')");
                // RESTORE would stop between the two.
                past.clear();
            }
        }

        private void replace() {
            String name = unusedName();
            if (!format.equals("ORC") && model.columns.size() > 1 && random.nextBoolean()) {
                model.columns.remove(any(model.columns));
            }
            if (name != null) {
                model.columns.add(name);
            }
            Collections.shuffle(model.columns, random);
            alter("REPLACE COLUMNS (id int, "
                    + model.columns.stream().map(model::declaration).collect(joining(", ")) + ")");
        }

        private void drop() {
            if (!format.equals("ORC") && model.columns.size() > 1) {
                String name = any(model.columns);
                model.columns.remove(name);
                alter("DROP COLUMN " + name);
            }
        }

        private void rewrite() {
            if (model.rows.isEmpty()) {
                return;
            }
            int id = any(List.copyOf(model.rows.keySet()));
            String name = any(model.columns);
            int value = nextValue++;
            try {
                if (random.nextInt(3) == 0) {
                    execute("DELETE FROM " + table + " WHERE id = " + id);
                    model.rows.remove(id);
                } else {
                    execute("UPDATE " + table + " SET " + name + " = " + value + " WHERE id = " + id);
                    Objects.requireNonNull(model.rows.get(id)).put(name, value);
                }
            } catch (SkepException e) {
                // The values of a dropped column would be lost.
                assertThat(e).hasMessageContaining("is not declared");
                assertThat(script).anyMatch(statement -> statement.matches(".* (DROP|REPLACE) COLUMN.*"));
            }
        }

        private void check() {
            List<List<@Nullable Integer>> expected = model.rows.values().stream()
                    .map(row -> visible().<@Nullable Integer>map(row::get).toList())
                    .toList();
            assertThat(rows("SELECT " + visible().collect(joining(", ")) + " FROM " + table + " ORDER BY id"))
                    .isEqualTo(expected.toString());
            String name = any(model.columns);
            List<Integer> values = model.rows.values().stream()
                    .flatMap(row -> Stream.ofNullable(row.get(name)))
                    .sorted()
                    .toList();
            assertThat(rows("SELECT count(" + name + ") FROM " + table)).isEqualTo("[[" + values.size() + "]]");
            if (!values.isEmpty()) {
                assertThat(rows("SELECT min(" + name + "), max(" + name + ") FROM " + table))
                        .isEqualTo("[[" + values.getFirst() + ", " + values.getLast() + "]]");
                int value = any(values);
                assertThat(rows("SELECT " + name + " FROM " + table + " WHERE " + name + " = " + value))
                        .isEqualTo("[[" + value + "]]");
            }
        }

        private String rows(String query) {
            return session.query(query).rows().toString();
        }

        private void alter(String change) {
            execute("ALTER TABLE " + table + " " + change + (partitioned && random.nextBoolean() ? " CASCADE" : ""));
        }

        private void execute(String statement) {
            script.add(statement);
            session.query(statement);
        }

        private @Nullable String unusedName() {
            List<String> unused =
                    NAMES.stream().filter(name -> !model.columns.contains(name)).toList();
            return unused.isEmpty() ? null : any(unused);
        }

        private <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
