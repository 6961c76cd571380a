package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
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
    assertRefused(
        new DatasetCache(cache.folder(), cache.base() + "/old", 5000, cache.proxy()),
        "answered 404");
    assertRefused(
        new DatasetCache(cache.folder(), "mirror", 5000, cache.proxy()), "WEFT_DATASET_MIRROR");
    try (ServerSocket silent = new ServerSocket(0, 1, server.getAddress().getAddress())) {
      String address = "http://127.0.0.1:" + silent.getLocalPort();
      assertRefused(new DatasetCache(cache.folder(), address, 50, cache.proxy()), "timed out");
    }
  }

  @Test
  void httpsGoesThroughTheProxyUnlessItsHostIsExcepted() throws IOException {
    String mirror = cache.base().replace("http:", "https:");
    try (ServerSocket proxy = new ServerSocket(0, 1, server.getAddress().getAddress())) {
      String address = "127.0.0.1:" + proxy.getLocalPort();
      HttpsProxy named = HttpsProxy.of(Map.of("HTTPS_PROXY", address));
      assertRefused(new DatasetCache(cache.folder(), mirror, 100, named), "timed out");
      proxy.setSoTimeout(5000);
      try (Socket asked = proxy.accept()) {
        assertThat(asked.getInputStream().readNBytes(17)).asString().isEqualTo("CONNECT 127.0.0.1");
      }
    }
    HttpsProxy some = new HttpsProxy("http://proxy.test:3128/", "localhost, .inner.test");
    assertThat(some.toReach(URI.create("https://files.inner.test"))).isNull();
    assertThat(some.toReach(URI.create("https://winner.test"))).isNotNull();
    HttpsProxy socks = new HttpsProxy("socks5://127.0.0.1", "");
    assertRefused(new DatasetCache(cache.folder(), mirror, 100, socks), "https_proxy must");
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
