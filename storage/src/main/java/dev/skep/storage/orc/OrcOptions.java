package dev.skep.storage.orc;

import dev.skep.data.ErrorCode;
import dev.skep.data.SkepException;
import dev.skep.data.StatementContext;
import dev.skep.storage.columnar.FormatSettings;
import java.util.List;
import org.apache.orc.OrcProto.CompressionKind;

/**
 * How a table's ORC files are written.
 *
 * @param distinctShare strings get a dictionary if at most this share of them is distinct
 */
record OrcOptions(CompressionKind codec, int chunkBytes, long stripeBytes, int groupRows, double distinctShare) {
    /** Hive 2.3 and 3.1 lack Zstandard. Of the codecs that all engines read, zlib is several times slower. */
    private static final CompressionKind DEFAULT_CODEC = CompressionKind.SNAPPY;

    private static final int MIN_CHUNK_BYTES = 256;
    private static final int MIN_GROUP_ROWS = 1000;

    static OrcOptions of(StatementContext settings) {
        FormatSettings.refuseEncryption(settings, "orc.encrypt");
        List<CompressionKind> codecs = List.of(
                CompressionKind.NONE,
                CompressionKind.ZLIB,
                CompressionKind.SNAPPY,
                CompressionKind.LZO,
                CompressionKind.LZ4,
                CompressionKind.ZSTD);
        CompressionKind hiveCodec =
                FormatSettings.choice(settings, "hive.exec.orc.default.compress", DEFAULT_CODEC, codecs);
        long stride = settings.number("orc.row.index.stride", 10_000);
        return new OrcOptions(
                FormatSettings.choice(settings, "orc.compress", hiveCodec, codecs),
                Math.clamp(
                        settings.number("orc.compress.size", OrcCompression.DEFAULT_CHUNK_BYTES),
                        MIN_CHUNK_BYTES,
                        OrcCompression.MAX_CHUNK_BYTES),
                settings.number("orc.stripe.size", settings.number("hive.exec.orc.default.stripe.size", 64 << 20)),
                stride <= 0 ? 10_000 : Math.clamp(stride, MIN_GROUP_ROWS, 1 << 20),
                share(settings, "orc.dictionary.key.threshold", 0.8));
    }

    private static double share(StatementContext settings, String key, double fallback) {
        String value = settings.settings().get(key);
        try {
            return value == null ? fallback : Double.parseDouble(value);
        } catch (NumberFormatException e) {
            throw new SkepException(
                    ErrorCode.INVALID_SETTING, key + " must be a number from 0 to 1, not '" + value + "'", e);
        }
    }
}
