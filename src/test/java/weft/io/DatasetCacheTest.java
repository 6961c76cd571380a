package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.io.KnownDataset.Part;

class DatasetCacheTest {
  private static final String EDGES = "a b\n";
  private static final Part PART =
      new Part(KnownDataset.Role.EDGES, "data/g.txt", Sha256.of(EDGES));
  private static final KnownDataset TINY =
      new KnownDataset("tiny", "", "", "", "repo/commit", false, List.of(PART));

  @TempDir Path folder;
  private final AtomicInteger requests = new AtomicInteger();
  private volatile byte[] served = EDGES.getBytes(UTF_8);
  private HttpServer server;
  private DatasetCache cache;
  private Path place;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext(
        "/repo/commit/data/g.txt",
        exchange -> {
          requests.incrementAndGet();
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(served);
          }
        });
    server.start();
    String mirror = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    cache =
        DatasetCache.of(Map.of("XDG_CACHE_HOME", folder.toString(), "WEFT_DATASET_MIRROR", mirror));
    place = folder.resolve("weft/datasets/tiny/g.txt");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aFileIsFetchedOnceAndAgainIfDamaged() throws IOException {
    fetch(cache);
    fetch(cache);
    assertThat(requests).hasValue(1);
    Files.writeString(place, "a c\n");
    fetch(cache);
    assertThat(requests).hasValue(2);
    assertThat(place).hasContent(EDGES);
  }

  @Test
  void twoRunsMayFetchAtOnce() {
    CompletableFuture<Void> other = CompletableFuture.runAsync(() -> fetch(cache));
    fetch(cache);
    other.join();
    assertThat(place).hasContent(EDGES);
    assertThat(place.getParent().toFile().list()).containsExactly("g.txt");
  }

  @Test
  void otherBytesAreNotKept() {
    served = "a c\n".getBytes(UTF_8);
    assertRefused(cache, "its SHA-256 is not " + PART.sha256());
    served = new byte[DatasetCache.MOST_BYTES + 1];
    assertRefused(cache, "larger than 32 MiB");
  }

  @Test
  void aFailureSaysWhereToPutTheFile() throws IOException {
    assertRefused(new DatasetCache(cache.folder(), cache.base() + "/old", 5000), "answered 404");
    assertRefused(new DatasetCache(cache.folder(), "mirror", 5000), "WEFT_DATASET_MIRROR");
    try (ServerSocket silent = new ServerSocket(0, 1, server.getAddress().getAddress())) {
      String address = "http://127.0.0.1:" + silent.getLocalPort();
      assertRefused(new DatasetCache(cache.folder(), address, 50), "timed out");
    }
  }

  private void assertRefused(DatasetCache from, String cause) {
    assertThatThrownBy(() -> fetch(from))
        .hasMessageContaining(cause)
        .hasMessageEndingWith("save it as " + place);
    assertThat(folder).isEmptyDirectory();
  }

  private static void fetch(DatasetCache from) {
    from.fetch(TINY, _ -> {});
  }
}
