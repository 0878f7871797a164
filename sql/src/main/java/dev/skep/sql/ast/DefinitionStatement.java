package dev.skep.sql.ast;

import dev.skep.data.Position;
import dev.skep.data.type.Field;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The statements that change the catalog. */
public sealed interface DefinitionStatement extends Statement {
    record CreateDatabase(
            Position position,
            String name,
            boolean ifNotExists,
            @Nullable String comment,
            @Nullable String location,
            @Nullable String managedLocation,
            Map<String, String> properties)
            implements DefinitionStatement {}

    record DropDatabase(Position position, String name, boolean ifExists, boolean cascade)
            implements DefinitionStatement {}

    /** Exactly one of the changes is given. */
    record AlterDatabase(
            Position position,
            String name,
            Map<String, String> properties,
            @Nullable Owner owner,
            @Nullable String location,
            @Nullable String managedLocation)
            implements DefinitionStatement {}

    /** @param kind USER, ROLE or GROUP */
    record Owner(String kind, String name) {}

    /** At most one of {@code columns}, {@code like}, {@code likeFile} and {@code query} is given. */
    record CreateTable(
            Position position,
            TableName name,
            boolean temporary,
            boolean external,
            boolean transactional,
            boolean ifNotExists,
            List<ColumnDefinition> columns,
            List<ConstraintDefinition> constraints,
            TableClauses clauses,
            @Nullable TableName like,
            @Nullable LikeFile likeFile,
            @Nullable Query query)
            implements DefinitionStatement {}

    /** @param format in upper case, such as {@code PARQUET} */
    record LikeFile(String format, String path) {}

    /** Which word follows DROP or ALTER. */
    enum ObjectKind {
        TABLE,
        VIEW,
        MATERIALIZED_VIEW
    }

    record Drop(Position position, ObjectKind kind, TableName name, boolean ifExists, boolean purge)
            implements DefinitionStatement {}

    record Alter(Position position, ObjectKind kind, TableName name, PartitionSpec partition, Alteration change)
            implements DefinitionStatement {}

    record Restore(Position position, TableName name) implements DefinitionStatement {}

    record RestoreTrash(Position position, long entry) implements DefinitionStatement {}

    /** With neither an entry nor a table, it empties the whole trash. */
    record EmptyTrash(
            Position position,
            @Nullable Long entry,
            @Nullable TableName table) implements DefinitionStatement {}

    record Truncate(Position position, TableName name, PartitionSpec partition, List<String> columns, boolean force)
            implements DefinitionStatement {}

    /**
     * CREATE VIEW or CREATE MATERIALIZED VIEW.
     *
     * @param text the query as written, which {@code SqlParser.query} reads back
     */
    record CreateView(
            Position position,
            TableName name,
            boolean materialized,
            boolean orReplace,
            boolean ifNotExists,
            boolean rewriteEnabled,
            List<ViewColumn> columns,
            TableClauses clauses,
            Query query,
            String text)
            implements DefinitionStatement {}

    record ViewColumn(String name, @Nullable String comment) {}

    /** MSCK. With neither ADD, DROP nor SYNC written, {@code add} is true. */
    record Repair(Position position, TableName name, boolean repair, boolean add, boolean drop, PartitionSpec partition)
            implements DefinitionStatement {}

    record CreateMacro(Position position, String name, List<Field> parameters, SourceTerm body)
            implements DefinitionStatement {}

    record DropMacro(Position position, String name, boolean ifExists) implements DefinitionStatement {}

    record CreateFunction(
            Position position, TableName name, boolean temporary, String className, List<Resource> resources)
            implements DefinitionStatement {}

    /** @param kind JAR, FILE or ARCHIVE */
    record Resource(String kind, String path) {}

    record DropFunction(Position position, TableName name, boolean temporary, boolean ifExists)
            implements DefinitionStatement {}

    record Export(Position position, TableName name, PartitionSpec partition, String path)
            implements DefinitionStatement {}

    record Import(
            Position position,
            @Nullable TableName name,
            boolean external,
            PartitionSpec partition,
            String path,
            @Nullable String location)
            implements DefinitionStatement {}
}
