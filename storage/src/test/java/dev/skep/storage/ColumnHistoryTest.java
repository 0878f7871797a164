package dev.skep.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.type.Field;
import dev.skep.data.type.PrimitiveType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files of other programs have no stamp, so only their columns tell how old they are. */
class ColumnHistoryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # history               | table    | file       | the file's columns now
            id,a=b                  | id,b     | ID,A       | ID,b
            id,a=b                  | id,b     | id,b       | id,b
            id,a=b                  | id,b,a   | id,a       | id,b
            id,a=b                  | id,b,a   | id,b,a     | id,b,a
            id,a=b                  | id,b,a   | x,a,b,id   | x,a,b,id
            a=t,b;t,b=a;t=b,a       | b,a      | a,b        | b,a
            a=t,b;t,b=a;t=b,a       | b,a      | b,a        | b,a
            a=t,b;t,b=a;t=b,a       | b,a      | x,b,a      | x,b,a
            id,c,a;id,a=c           | id,c     | id,c,a     | id,,c
            id,c,a;id,a=c           | id,c     | id,c       | id,c
            """)
    void placesAFileByItsColumns(String text, String table, String file, String expected) {
        List<Field> columns = Arrays.stream(table.split(","))
                .map(name -> new Field(name, PrimitiveType.INT))
                .toList();
        ColumnHistory history = ColumnHistory.of(Map.of(ColumnHistory.KEY, text));

        assertThat(history.currentNames(List.of(file.split(",")), ColumnHistory.Origin.UNKNOWN, columns))
                .containsExactly(expected.split(","));
    }
}
