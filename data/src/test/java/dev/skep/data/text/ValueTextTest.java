package dev.skep.data.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.StatementContext;
import dev.skep.data.type.DataType;
import dev.skep.data.type.DecimalType;
import dev.skep.data.type.PrimitiveType;
import dev.skep.data.type.TypeNames;
import dev.skep.data.vector.BytesVector;
import dev.skep.data.vector.FlatVector;
import dev.skep.data.vector.Selection;
import dev.skep.data.vector.Tagged;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
    private static final int ROUNDS = 30_000;
    private static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");
    private static final StatementContext CONTEXT = StatementContext.of(Map.of());

    private final Random random = new Random(3);

    /** Reads the text both alone and as a vector, at the end of a buffer and among digits, and requires one answer. */
    private static Object read(ValueParser parser, DataType type, String text) {
        byte[] alone = text.getBytes(StandardCharsets.UTF_8);
        FlatVector single = FlatVector.create(type, 1);
        Object value = parser.parse(alone, 0, alone.length, single, 0) ? single.get(0) : null;
        byte[] among = ("12" + text + "3.4567890123456789").getBytes(StandardCharsets.UTF_8);
        FlatVector all = FlatVector.create(type, 1);
        int failures = parser.parseAll(
                new BytesVector(PrimitiveType.STRING, among, new int[] {2}, new int[] {alone.length}),
                Selection.all(1),
                all);
        assertThat(all.get(0)).as(text).isEqualTo(value);
        assertThat(failures).isEqualTo(value == null ? 1 : 0);
        return value;
    }

    private static Object cast(DataType type, String text) {
        return read(ValueParser.forCast(type, ZONE), type, text);
    }

    private static String print(DataType type, Object value) {
        return ValueText.toString(type, value, ZONE);
    }

    private String digits(int maxCount) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(maxCount + 1); i > 0; i--) {
            text.append(random.nextInt(4) == 0 ? 0 : random.nextInt(10));
        }
        return text.toString();
    }

    private String anyNumber(int maxDigits) {
        String mantissa = (random.nextBoolean() ? "-" : "")
                + random.nextInt(10)
                + digits(maxDigits)
                + (random.nextInt(4) == 0 ? "" : "." + digits(maxDigits));
        return random.nextInt(4) == 0 ? mantissa + "E" + random.nextInt(-70, 70) : mantissa;
    }

    @Test
    void integersSurviveAndOverflowIsRefused() {
        for (int i = 0; i < ROUNDS; i++) {
            long value = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
            String text = Long.toString(value);
            assertThat(print(PrimitiveType.BIGINT, value)).isEqualTo(text);
            assertThat(cast(PrimitiveType.BIGINT, text)).isEqualTo(value);
            assertThat(cast(PrimitiveType.INT, text)).isEqualTo(value == (int) value ? value : null);
        }
    }

    @Test
    void doublesAndFloatsAreReadAsJavaReadsThem() {
        for (int i = 0; i < 3 * ROUNDS; i++) {
            String text = i % 3 == 0
                    ? Double.toString(random.nextDouble() * Math.pow(10, random.nextInt(-8, 12)))
                    : anyNumber(11);
            double value = Double.parseDouble(text);
            assertThat(cast(PrimitiveType.DOUBLE, text)).as(text).isEqualTo(value);
            assertThat(cast(PrimitiveType.FLOAT, text)).as(text).isEqualTo((double) Float.parseFloat(text));
            String printed = print(PrimitiveType.DOUBLE, value);
            assertThat(Double.parseDouble(printed)).isEqualTo(value);
            assertThat(Float.parseFloat(print(PrimitiveType.FLOAT, value))).isEqualTo((float) value);
            if (Math.abs(value) < 0x1p53) {
                assertThat(printed).isEqualTo(Double.toString(value));
            }
        }
    }

    @Test
    void decimalsAreReadAndPrintedAsBigDecimalDoes() {
        for (int i = 0; i < 2 * ROUNDS; i++) {
            int precision = 1 + random.nextInt(38);
            DecimalType type = new DecimalType(precision, random.nextInt(precision + 1));
            String text = anyNumber(i % 2 == 0 ? 6 : 30);
            BigDecimal rounded = new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
            boolean fits = rounded.precision() <= precision;
            assertThat(cast(type, text)).as("%s as %s", text, type).isEqualTo(fits ? rounded : null);
            assertThat(print(type, rounded)).isEqualTo(fits ? rounded.toPlainString() : "NULL");
        }
    }

    @Test
    void datesAndTimestampsSurvive() {
        for (int i = 0; i < ROUNDS; i++) {
            int nanos = random.nextInt(1_000_000_000);
            LocalDateTime time = LocalDateTime.ofEpochSecond(
                    random.nextLong(-62_000_000_000L, 253_000_000_000L),
                    nanos - nanos % (int) Math.pow(10, random.nextInt(10)),
                    ZoneOffset.UTC);
            String text = DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
            assertThat(print(PrimitiveType.TIMESTAMP, time)).isEqualTo(text);
            assertThat(cast(PrimitiveType.TIMESTAMP, text)).isEqualTo(time);
            assertThat(cast(PrimitiveType.DATE, text)).isEqualTo(time.toLocalDate());
        }
    }

    @Test
    void damagedTextIsReadAlikeByEveryPathAndNeverThrows() {
        List<String> samples =
                List.of("-1234567.125", "12345678901234567", "2020-01-31 10:11:12.5", "1 02:03:04.5", "true", "1.5e10");
        List<String> types = List.of(
                "int",
                "double",
                "float",
                "decimal(20,2)",
                "date",
                "timestamp",
                "boolean",
                "interval_day_time",
                "interval_year_month",
                "timestamp with local time zone");
        for (String name : types) {
            DataType type = TypeNames.parse(name);
            ValueParser parser = ValueParser.forTable(type, CONTEXT);
            for (int i = 0; i < 3000; i++) {
                StringBuilder text = new StringBuilder(samples.get(random.nextInt(samples.size())));
                text.setCharAt(random.nextInt(text.length()), "09.-+: /eTé\0".charAt(random.nextInt(12)));
                text.setLength(random.nextBoolean() ? text.length() : random.nextInt(text.length()));
                read(parser, type, text.toString());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int | ' 12 ' | 12 | 12
            int | -12.9 | -12 | -12
            int | 1e3 | NULL | NULL
            int | . | NULL | NULL
            tinyint | -128 | -128 | -128
            tinyint | 128 | NULL | NULL
            bigint | 9223372036854775808 | NULL | NULL
            double | ' 1.5d' | 1.5 | 1.5
            double | -Infinity | -Infinity | -Infinity
            float | 123456789 | 1.23456792E8 | 1.23456792E8
            float | -1293843661 | -1.29384371E9 | -1.29384371E9
            double | 1152921504606846976 | 1.15292150460684698E18 | 1.15292150460684698E18
            double | 1e | NULL | NULL
            double | '' | NULL | NULL
            decimal(4,2) | ' +.005 ' | 0.01 | 0.01
            decimal(4,2) | 99.995 | NULL | NULL
            decimal(4,2) | 0e999999999 | 0.00 | 0.00
            boolean | TRUE | true | true
            boolean | no | false | NULL
            boolean | x | true | NULL
            date | 2022/1/3 | 2022-01-03 | 2022-01-03
            date | 1/3/22 | NULL | NULL
            date | 2022-1-3x | 2022-01-03 | 2022-01-03
            date | 2022-02-29 | NULL | NULL
            timestamp | 2022-1-3 8:05 | 2022-01-03 08:05:00 | 2022-01-03 08:05:00
            timestamp | 2022-01-03T08:05:01.10 | 2022-01-03 08:05:01.1 | 2022-01-03 08:05:01.1
            timestamp | 2022-01-03 25:00:00 | NULL | NULL
            timestamp | 2022-01-03 08:05:01+08:00 | 2022-01-03 08:05:01 | NULL
            timestamplocaltz | 2022-01-03 08:00:00 UTC | 2022-01-03 00:00:00.0 America/Los_Angeles | 2022-01-03 00:00:00.0 America/Los_Angeles
            interval_day_time | -1 2:3:4.5 | -1 02:03:04.500000000 | -1 02:03:04.500000000
            interval_year_month | -0-11 | -0-11 | -0-11
            char(3) | 日 本語 | 日 本 | 日 本
            """)
    void oddSpellings(String typeName, String text, String byCast, String inTable) {
        DataType type = TypeNames.parse(typeName);
        assertThat(print(type, cast(type, text))).isEqualTo(byCast);
        assertThat(print(type, read(ValueParser.forTable(type, CONTEXT), type, text)))
                .isEqualTo(inTable);
    }

    @Test
    void nestedValuesPrintAsJson() {
        DataType type =
                TypeNames.parse("struct<A:array<string>,m:map<int,decimal(5,2)>,u:uniontype<int,date>,c:char(2)>");
        Object value = List.of(
                Arrays.asList("a\"\t\1", null),
                Map.of(1L, new BigDecimal("10")),
                new Tagged(1, LocalDate.of(2020, 1, 2)),
                "x");
        assertThat(print(type, value))
                .isEqualTo("{\"a\":[\"a\\\"\\t\\u0001\",null],\"m\":{1:10},\"u\":{1:\"2020-01-02\"},\"c\":\"x \"}");
    }
}
