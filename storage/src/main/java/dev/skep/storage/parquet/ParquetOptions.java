package dev.skep.storage.parquet;

import dev.skep.data.StatementContext;
import dev.skep.storage.columnar.FormatSettings;
import java.time.ZoneId;
import java.util.List;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * How a table's Parquet files are written.
 *
 * @param timestampUnit null for INT96
 * @param exactTimestamps whether a timestamp that is finer than the unit is an error, rather than cut
 */
record ParquetOptions(
        CompressionCodec codec,
        long rowGroupBytes,
        boolean dictionaries,
        boolean prolepticDates,
        ZoneId zone,
        @Nullable Unit timestampUnit,
        boolean exactTimestamps) {
    static final String INT64 = "hive.parquet.write.int64.timestamp";
    static final String UNIT = "hive.parquet.timestamp.time.unit";

    /** Marks a layout whose unit was taken from other files, and not chosen by the user. */
    static final String EXACT = "skep.parquet.exact.timestamps";

    enum Unit {
        MILLIS,
        MICROS,
        NANOS
    }

    static ParquetOptions of(StatementContext settings) {
        FormatSettings.refuseEncryption(
                settings,
                "parquet.encryption.column.keys",
                "parquet.encryption.footer.key",
                "parquet.encryption.uniform.key");
        CompressionCodec codec = FormatSettings.choice(
                settings,
                "parquet.compression",
                CompressionCodec.UNCOMPRESSED,
                List.of(
                        CompressionCodec.UNCOMPRESSED,
                        CompressionCodec.SNAPPY,
                        CompressionCodec.GZIP,
                        CompressionCodec.LZO,
                        CompressionCodec.LZ4,
                        CompressionCodec.LZ4_RAW,
                        CompressionCodec.ZSTD));
        return new ParquetOptions(
                // No form of LZ4 suits all readers: DuckDB and a plain Hive 4.1 lack Hadoop's, and older engines
                // LZ4_RAW.
                codec == CompressionCodec.LZ4 ? CompressionCodec.SNAPPY : codec,
                settings.number("parquet.block.size", 64 << 20),
                settings.flag("parquet.enable.dictionary", true),
                settings.flag("hive.parquet.date.proleptic.gregorian", true),
                settings.zone(),
                settings.flag(INT64, false)
                        ? FormatSettings.choice(settings, UNIT, Unit.MICROS, List.of(Unit.values()))
                        : null,
                settings.flag(EXACT, false));
    }
}
