package dev.skep.storage.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.storage.Container;
import dev.skep.storage.Listing;
import dev.skep.storage.TableFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A writer that has seen no value of a column gives it the null type, or guesses a type. */
class NullColumnsTest {
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m {
              optional int32 plain (UNKNOWN);
              optional int32 nested (UNKNOWN);
              optional group items (LIST) { repeated group list { optional int32 element (UNKNOWN); } }
              optional group pair { optional int32 a (UNKNOWN); optional int32 b; }
              optional double guessed;
            }""");

    @TempDir
    Path directory;

    @Test
    void areNullInAnyType() throws IOException {
        Group filled = new SimpleGroup(SCHEMA);
        Group items = filled.addGroup("items");
        items.addGroup("list");
        items.addGroup("list");
        filled.addGroup("pair").append("b", 7);
        Path path = directory.resolve("f");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(path))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withStatisticsEnabled("plain", false)
                .withStatisticsEnabled("nested", false)
                .build()) {
            writer.write(filled);
            writer.write(new SimpleGroup(SCHEMA));
        }
        TableFiles table = TableFiles.of(
                Container.PARQUET.format(),
                "plain:date,nested:map<string,int>,items:array<struct<x:date>>,pair:struct<a:binary,b:int>,guessed:array<date>");

        assertThat(table.lines(Listing.describe(path)))
                .containsExactly("null|null|[null, null]|[null, 7]|null", "null|null|null|null|null");
    }
}
