package weft.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.jr.ob.JSON;
import com.sun.security.auth.module.UnixSystem;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium behind a chromedriver of its own, spoken to in plain WebDriver. */
final class Browser {
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String address;

  /** Without Chromium the test is skipped, or fails under {@code -Dweft.requireBrowser=true}. */
  Browser() throws IOException, InterruptedException {
    assumeTrue(
        Boolean.getBoolean("weft.requireBrowser")
            || (onPath("chromium").isPresent() && onPath("chromedriver").isPresent()),
        "needs chromium and chromedriver");
    String chromium = onPath("chromium").orElseThrow();
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    try {
      address = "http://127.0.0.1:" + port(driver.inputReader(UTF_8)) + "/session";
      Map<String, Object> wanted =
          Map.of(
              "goog:chromeOptions", Map.of("binary", chromium, "args", flags()),
              "goog:loggingPrefs", Map.of("browser", "ALL"));
      Object session = post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)));
      address += "/" + ((Map<?, ?>) session).get("sessionId");
    } catch (IOException | AssertionError e) {
      driver.destroy();
      throw e;
    }
  }

  void open(Path page) throws IOException, InterruptedException {
    post("/url", Map.of("url", page.toUri().toString()));
  }

  /** An expression's value once the page has drawn its next frame. */
  Object value(String expression) throws IOException, InterruptedException {
    String script = "return new Promise(requestAnimationFrame).then(() => " + expression + ")";
    return post("/execute/sync", Map.of("script", script, "args", List.of()));
  }

  double number(String expression) throws IOException, InterruptedException {
    return ((Number) value(expression)).doubleValue();
  }

  void click(String selector) throws IOException, InterruptedException {
    post(element(selector) + "/click", Map.of());
  }

  void type(String selector, String keys) throws IOException, InterruptedException {
    post(element(selector) + "/value", Map.of("text", keys));
  }

  /** Presses the mouse at one pixel of the window, and lets go at another. */
  void drag(int x, int y, int toX, int toY) throws IOException, InterruptedException {
    act(
        "pointer",
        List.of(
            Map.of("type", "pointerMove", "x", x, "y", y),
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerMove", "x", toX, "y", toY),
            Map.of("type", "pointerUp", "button", 0)));
  }

  void wheel(int x, int y, int pixels) throws IOException, InterruptedException {
    act("wheel", List.of(Map.of("type", "scroll", "x", x, "y", y, "deltaX", 0, "deltaY", pixels)));
  }

  /** What reached the console since the last call, breaches of the page's policy included. */
  List<?> console() throws IOException, InterruptedException {
    return (List<?>) post("/se/log", Map.of("type", "browser"));
  }

  void quit() throws IOException, InterruptedException {
    try (http) {
      send(HttpRequest.newBuilder(URI.create(address)).DELETE());
    } finally {
      driver.destroy();
    }
  }

  private void act(String device, List<?> actions) throws IOException, InterruptedException {
    post(
        "/actions",
        Map.of("actions", List.of(Map.of("type", device, "id", device, "actions", actions))));
  }

  private String element(String selector) throws IOException, InterruptedException {
    Object found = post("/element", Map.of("using", "css selector", "value", selector));
    return "/element/" + ((Map<?, ?>) found).values().iterator().next();
  }

  private Object post(String path, Map<String, ?> body) throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(URI.create(address + path))
            .POST(HttpRequest.BodyPublishers.ofString(JSON.std.asString(body))));
  }

  private Object send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(
            request.timeout(Duration.ofMinutes(2)).build(), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JSON.std.mapFrom(response.body()).get("value");
  }

  private static List<String> flags() {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,900"));
    if (new UnixSystem().getUid() == 0) {
      // Chromium does not start as root otherwise.
      flags.add("--no-sandbox");
    }
    return flags;
  }

  private static String port(BufferedReader output) throws IOException {
    Pattern started = Pattern.compile("successfully on port (\\d+)");
    return output
        .lines()
        .map(started::matcher)
        .filter(Matcher::find)
        .findFirst()
        .orElseThrow(() -> new IOException("chromedriver did not start"))
        .group(1);
  }

  private static Optional<String> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(":", -1))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst();
  }
}
