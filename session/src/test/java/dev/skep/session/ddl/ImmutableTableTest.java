package dev.skep.session.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.data.SkepException;
import dev.skep.session.Home;
import dev.skep.session.Session;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImmutableTableTest {
    private static final int WRITERS = 6;

    @Test
    void aNewPartitionIsNotReportedAsMissing(@TempDir Path directory) {
        try (Session session = Home.open(directory).newSession()) {
            session.query("CREATE TABLE once (n int) PARTITIONED BY (p int) TBLPROPERTIES ('immutable' = 'true')");
            assertThat(session.query("INSERT INTO once PARTITION (p=1) VALUES (1)")
                            .warnings())
                    .isEmpty();
        }
    }

    @Test
    void oneOfManyConcurrentInsertsSucceeds(@TempDir Path directory) throws InterruptedException {
        Home home = Home.open(directory);
        CyclicBarrier start = new CyclicBarrier(WRITERS);
        Callable<Boolean> insert = () -> {
            try (Session session = home.newSession()) {
                start.await();
                session.query("INSERT INTO once PARTITION (p=1) VALUES (1)");
                return true;
            } catch (SkepException e) {
                assertThat(e).hasMessageContaining("immutable");
                return false;
            }
        };
        try (Session session = home.newSession();
                ExecutorService threads = Executors.newFixedThreadPool(WRITERS)) {
            session.query("CREATE TABLE once (n int) PARTITIONED BY (p int) TBLPROPERTIES ('immutable' = 'true')");
            assertThat(threads.invokeAll(Collections.nCopies(WRITERS, insert)))
                    .map(Future::resultNow)
                    .containsOnlyOnce(true);
            assertThat(session.query("SELECT count(*) FROM once").rows()).containsExactly(List.of(1L));
        }
    }
}
