package dev.skep.metastore;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Tables and views that are stored as Spark and Trino store theirs. */
@ExtendWith(HiveServer.Shared.class)
class BesideSparkTest {
    private static final String SCHEMA = "spark.sql.sources.schema";

    private final HiveServer server;
    private final Path home;
    private final Skep skep;

    BesideSparkTest(HiveServer server, @TempDir Path home) {
        this.server = server;
        this.home = home;
        skep = Skep.open(home, server.uri());
    }

    @AfterEach
    void close() {
        skep.close();
    }

    /** Stores a view of strings in the database {@code marts}. */
    private void storeView(String name, String text, Map<String, String> properties, String... columns)
            throws TException {
        StorageDescriptor storage = new StorageDescriptor();
        storage.setCols(Stream.of(columns)
                .map(column -> new FieldSchema(column, "string", null))
                .toList());
        storage.setSerdeInfo(new SerDeInfo(null, null, Map.of()));
        server.client()
                .create_table(new Table(
                        name, "marts", "spark", 0, 0, 0, storage, List.of(), properties, text, text, "VIRTUAL_VIEW"));
    }

    private static Map<String, String> madeIn(String catalog, String database, String... outputs) {
        Map<String, String> properties = new HashMap<>(Map.of(
                "view.catalogAndNamespace.numParts",
                "2",
                "view.catalogAndNamespace.part.0",
                catalog,
                "view.catalogAndNamespace.part.1",
                database,
                "view.query.out.numCols",
                Integer.toString(outputs.length)));
        for (int i = 0; i < outputs.length; i++) {
            properties.put("view.query.out.col." + i, outputs[i]);
        }
        return properties;
    }

    @Test
    void aViewReadsTheTablesAndColumnsThatItWasMadeOver() throws Exception {
        skep.run("""
                CREATE DATABASE landing; CREATE DATABASE marts;
                CREATE TABLE landing.items AS SELECT 'new' added, 'b' AS second, 'a' first;
                CREATE TABLE marts.items AS SELECT 'wrong' first, 'wrong' AS second;
                """);
        storeView("recent", "select * from items", madeIn("spark_catalog", "landing", "First", "second"), "x", "y");
        storeView("older", "select first from items", Map.of("view.default.database", "landing"), "first");
        storeView(
                "nested",
                "select upper(x), y from recent",
                madeIn("spark_catalog", "marts", "upper(x)", "y"),
                "u",
                "y");
        assertThat(skep.run("USE marts; SELECT * FROM recent, older, nested")).containsExactly("a|b|a|A|b");

        String definition = String.join("\n", skep.run("SHOW CREATE TABLE recent"));
        assertThat(skep.run(definition.replace("`marts`.`recent`", "replayed") + "; SELECT x, y FROM replayed"))
                .containsExactly("a|b");
        assertThat(skep.run("DROP VIEW recent; RESTORE TABLE recent; SELECT * FROM recent"))
                .containsExactly("a|b");

        skep.run(
                "CREATE OR REPLACE VIEW recent AS SELECT second FROM items; ALTER VIEW nested AS SELECT first FROM items");
        assertThat(skep.run("USE landing; SELECT * FROM marts.recent, marts.nested"))
                .containsExactly("wrong|wrong");
        for (String name : List.of("recent", "nested")) {
            assertThat(server.table("marts", name).getViewExpandedText()).endsWith("FROM `marts`.`items`");
            assertThat(requireNonNull(server.table("marts", name).getParameters())
                            .keySet())
                    .noneMatch(key -> key.startsWith("view."));
        }

        server.alter(
                "marts",
                "nested",
                view -> madeIn("spark_catalog", "landing", "stale").forEach(view::putToParameters));
        assertThat(skep.run("SELECT * FROM marts.nested")).containsExactly("wrong");

        storeView("lost", "select * from items", madeIn("spark_catalog", "landing", "gone"), "gone");
        skep.fails("SELECT * FROM marts.lost", "no longer gives the column gone");
        storeView("far", "select first from items", madeIn("lake", "landing", "first"), "first");
        skep.fails("SELECT * FROM marts.far", "is a view over Spark's catalog lake");
        storeView("trino", "/* Presto View: e30= */", Map.of("presto_view", "true"), "dummy");
        skep.fails("SELECT * FROM marts.trino", "is a view in Trino's SQL");
    }

    private void createAsSpark(String name) throws TException {
        skep.run("CREATE TABLE " + name + " (userid int) PARTITIONED BY (p int) STORED AS PARQUET");
        server.alter("default", name, table -> {
            StorageDescriptor storage = requireNonNull(table.getSd());
            requireNonNull(storage.getSerdeInfo()).putToParameters("path", storage.getLocation());
            table.putToParameters("spark.sql.sources.provider", "parquet");
            table.putToParameters(SCHEMA, """
                    {"type":"struct","fields":[{"name":"userId","type":"integer","nullable":true,"metadata":{"own":1}},
                    {"name":"p","type":"integer","nullable":true,"metadata":{}}]}""");
        });
    }

    private Map<String, String> options(String name) throws TException {
        StorageDescriptor storage = requireNonNull(server.table("default", name).getSd());
        return requireNonNull(requireNonNull(storage.getSerdeInfo()).getParameters());
    }

    @Test
    void sparksPathFollowsTheTable() throws Exception {
        createAsSpark("draft");
        skep.run("INSERT INTO draft VALUES (1, 1); ALTER TABLE draft RENAME TO done");
        assertThat(options("done").get("path")).endsWith("/done");
        assertThat(skep.run("INSERT INTO done VALUES (2, 1); SELECT sum(userid) FROM done"))
                .containsExactly("3");

        skep.run("CREATE TABLE alike LIKE done");
        assertThat(options("alike")).doesNotContainKey("path");
        skep.run("ALTER TABLE done SET LOCATION '" + home.resolve("moved") + "'");
        assertThat(options("done").get("path")).endsWith("/moved");
        skep.run("RESTORE TABLE done; RESTORE TABLE done; RESTORE TABLE done");
        assertThat(options("draft").get("path")).endsWith("/draft");
    }

    @Test
    void sparksSchemaFollowsTheColumns() throws Exception {
        createAsSpark("grown");
        skep.run("""
                ALTER TABLE grown CHANGE userid userid bigint;
                ALTER TABLE grown ADD COLUMNS (tags map<string,array<struct<n:smallint>>>, code varchar(2) COMMENT 'ISO')
                """);
        Map<String, String> stored =
                requireNonNull(server.table("default", "grown").getParameters());
        assertThat(stored).doesNotContainKey(SCHEMA).containsEntry(SCHEMA + ".numParts", "1");
        ObjectMapper json = new ObjectMapper();
        assertThat(json.readTree(stored.get(SCHEMA + ".part.0"))).isEqualTo(json.readTree("""
                {"type":"struct","fields":[
                  {"name":"userId","type":"long","nullable":true,"metadata":{"own":1}},
                  {"name":"tags","nullable":true,"metadata":{},"type":{"type":"map","keyType":"string","valueContainsNull":true,
                    "valueType":{"type":"array","containsNull":true,"elementType":
                      {"type":"struct","fields":[{"name":"n","type":"short","nullable":true,"metadata":{}}]}}}},
                  {"name":"code","type":"string","nullable":true,
                    "metadata":{"__CHAR_VARCHAR_TYPE_STRING":"varchar(2)","comment":"ISO"}},
                  {"name":"p","type":"integer","nullable":true,"metadata":{}}]}
                """));

        skep.fails("ALTER TABLE grown SET FILEFORMAT ORC", "Spark would go on reading its files as parquet");
        skep.fails("ALTER TABLE grown ADD COLUMNS (u uniontype<int,string>)", "it has no type uniontype");
        assertThat(server.table("default", "grown").getParameters())
                .containsEntry(SCHEMA + ".part.0", stored.get(SCHEMA + ".part.0"));
    }
}
