package dev.skep.storage.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StreamCodecTest {
    private static final byte[] TEXT = "one line\n".repeat(500).getBytes(StandardCharsets.UTF_8);
    private static final byte[] ROW = {'7', '\n'};

    @ParameterizedTest
    @EnumSource
    void filesJoinedEndToEndAreReadWhole(StreamCodec codec) throws IOException {
        byte[] part = codec.compress(TEXT, 0, TEXT.length);
        byte[] file = joined(part, part, part);

        assertThat(codec.decompress(file, 0, file.length)).isEqualTo(joined(TEXT, TEXT, TEXT));
    }

    @ParameterizedTest
    @EnumSource
    void anEmptyPartDoesNotEndAJoinedFile(StreamCodec codec) throws IOException {
        byte[] part = codec.compress(TEXT, 0, TEXT.length);
        byte[] file = joined(part, codec.compress(TEXT, 0, 0), part);

        assertThat(codec.decompress(file, 0, file.length)).isEqualTo(joined(TEXT, TEXT));
    }

    /** As {@code getmerge -nl} makes it, or {@code getmerge} of a directory with plain files among the compressed. */
    @ParameterizedTest
    @EnumSource
    void otherBytesAfterAPartAreDamage(StreamCodec codec) throws IOException {
        byte[] part = codec.compress(TEXT, 0, TEXT.length);

        for (byte[] file : List.of(joined(part, new byte[] {'\n'}, part), joined(part, TEXT), joined(part, ROW))) {
            assertThatThrownBy(() -> codec.decompress(file, 0, file.length)).isInstanceOf(IOException.class);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCutInALaterPartIsDamage(StreamCodec codec) throws IOException {
        byte[] part = codec.compress(TEXT, 0, TEXT.length);
        byte[] file = joined(part, part);

        assertThat(IntStream.range(part.length + 1, file.length).filter(cut -> losesRowsSilently(codec, file, cut)))
                .isEmpty();
    }

    private static boolean losesRowsSilently(StreamCodec codec, byte[] file, int length) {
        try {
            return codec.decompress(file, 0, length).length < 2 * TEXT.length;
        } catch (IOException _) {
            return false;
        }
    }

    private static byte[] joined(byte[]... parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(all::writeBytes);
        return all.toByteArray();
    }

    @Test
    void readsTheFramesOfTheLz4AndSnappyCommands() throws IOException {
        ByteArrayOutputStream lz4 = new ByteArrayOutputStream();
        ByteArrayOutputStream snappy = new ByteArrayOutputStream();
        try (OutputStream first = new FramedLZ4CompressorOutputStream(lz4);
                OutputStream second = new FramedSnappyCompressorOutputStream(snappy)) {
            first.write(TEXT);
            second.write(TEXT);
        }

        assertThat(StreamCodec.LZ4.decompress(lz4.toByteArray(), 0, lz4.size())).isEqualTo(TEXT);
        assertThat(StreamCodec.SNAPPY.decompress(snappy.toByteArray(), 0, snappy.size()))
                .isEqualTo(TEXT);
    }

    @Test
    void anLzopBlockThatClaimsTooMuchIsDamage() throws IOException {
        byte[] file = StreamCodec.LZOP.compress(TEXT, 0, TEXT.length);
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int claim = IntStream.range(0, file.length)
                .filter(at -> bytes.getInt(at) == TEXT.length)
                .findFirst()
                .orElseThrow();
        bytes.putInt(claim, Integer.MAX_VALUE - Long.BYTES);
        assertThatThrownBy(() -> StreamCodec.LZOP.decompress(file, 0, file.length))
                .isInstanceOf(IOException.class);
    }

    /** Each part is a skippable frame, as pzstd writes, and a frame that refers back over more than 8 MB. */
    @Test
    void readsLargeZstandardWindowsAndSkippableFrames() throws IOException {
        byte[] noise = new byte[100_000];
        new Random(1).nextBytes(noise);
        byte[] plain = joined(noise, new byte[9 << 20], noise);
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(frame).setLong(27)) {
            out.write(plain);
        }
        byte[] skippable = HexFormat.of().parseHex("502a4d180400000009000000");
        byte[] file = joined(skippable, frame.toByteArray(), skippable, frame.toByteArray());
        byte[] block = new byte[plain.length];
        BlockCodec.ZSTD.decompressor().apply(frame.toByteArray(), 0, frame.size(), block, 0, block.length);

        assertThat(frame.size()).isLessThan(2 * noise.length);
        assertThat(StreamCodec.ofFile("no-suffix", file)).isEqualTo(StreamCodec.ZSTD);
        assertThat(Arrays.mismatch(StreamCodec.ZSTD.decompress(file, 0, file.length), joined(plain, plain)))
                .isEqualTo(-1);
        assertThat(Arrays.mismatch(block, plain)).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "BZIP2", "ZSTD", "LZOP"})
    void isKnownByItsFirstBytes(StreamCodec codec) throws IOException {
        assertThat(StreamCodec.ofFile("no-suffix", codec.compress(TEXT, 0, TEXT.length)))
                .isEqualTo(codec);
    }
}
