package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.cli.Shell;
import weft.network.Summary;

@Tag("browser")
class BrowserTest {
  private static final String PIXELS = "byId('points').toDataURL()";

  @TempDir static Path folder;
  private static Browser browser;

  @BeforeAll
  static void start() throws IOException, InterruptedException {
    browser = new Browser();
    Shell shell = new Shell(folder);
    shell.succeed("generate --nodes 300 --words 30 --communities 4 --out @data");
    shell.succeed(
        "report --edges @data/edges.tsv --docs @data/docs.tsv --method cahne --dim 16 --steps 4"
            + " --device cpu --out @report.html");
  }

  @AfterEach
  void theConsoleIsEmpty() throws IOException, InterruptedException {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.number("performance.getEntriesByType('resource').length")).isZero();
  }

  @AfterAll
  static void stop() throws IOException, InterruptedException {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void showsScoresAndLossCurves() throws IOException, InterruptedException {
    browser.open(folder.resolve("report.html"));
    assertThat((String) browser.value("document.body.innerText"))
        .contains("Link prediction", "Clustering", "cahne", "300")
        .doesNotContain("NaN", "undefined", "no loss curve");
    assertThat(browser.number("document.querySelectorAll('#scores polyline').length")).isPositive();
    assertThat(browser.number("document.querySelectorAll('#details polyline').length"))
        .isPositive();
  }

  @Test
  void zoomKeepsThePointUnderTheMouseAndDraggingMovesIt() throws IOException, InterruptedException {
    browser.open(folder.resolve("report.html"));
    Object whole = browser.value(PIXELS);
    int[] at = pixelOf(7);
    browser.wheel(at[0], at[1], -300);
    assertThat(browser.value(PIXELS)).isNotEqualTo(whole);
    assertThat(browser.number("view.zoom")).isGreaterThan(2);
    assertThat(pixelOf(7)[0]).isCloseTo(at[0], within(2));
    browser.drag(400, 400, 430, 400);
    assertThat(pixelOf(7)[0]).isCloseTo(at[0] + 30, within(2));
    assertThat(browser.value("byId('panel').textContent")).isEqualTo("");
    browser.click("#zoom-fit");
    assertThat(browser.value(PIXELS)).isEqualTo(whole);
  }

  @Test
  void searchFindsANodeAndAClickShowsItsTextAndLinks() throws IOException, InterruptedException {
    browser.open(folder.resolve("report.html"));
    List<String> documents = Files.readAllLines(folder.resolve("data/docs.tsv"));
    String[] last = documents.getLast().split("\t", 2);
    Object whole = browser.value(PIXELS);
    browser.type("#search", last[0]);
    assertThat(browser.value(PIXELS)).isNotEqualTo(whole);
    browser.click("#matches button");
    assertThat(browser.value("byId('node').textContent")).isEqualTo(last[0]);

    browser.drag(30, 300, 30, 300);
    int[] at = pixelOf(299);
    browser.wheel(at[0], at[1], -300);
    at = pixelOf(299);
    browser.drag(at[0], at[1], at[0], at[1]);
    assertThat((String) browser.value("byId('text').textContent"))
        .startsWith(last[1].substring(0, 60));
    assertThat(browser.number("byId('nearest').children.length")).isEqualTo(8);
    List<String> edges = Files.readAllLines(folder.resolve("data/edges.tsv"));
    assertThat(
            (List<?>)
                browser.value("[...document.querySelectorAll('#links b')].map(b => b.textContent)"))
        .isNotEmpty()
        .allMatch(id -> edges.contains(id + "\t" + last[0]) || edges.contains(last[0] + "\t" + id));
  }

  @Test
  void hostileTextStaysTextInASampledMap() throws IOException, InterruptedException {
    NodeMap map = Hostile.map(40, 30);
    List<String> texts = new ArrayList<>(map.network.ids());
    Map<String, Object> data = new HashMap<>();
    for (String list : List.of("scores", "leftOut", "hashes")) {
      data.put(list, List.of());
    }
    data.put("subject", Hostile.TEXT);
    data.put("settings", PageData.pairs(Map.of(Hostile.TEXT, Hostile.TEXT)));
    data.put("network", PageData.of(Summary.of(map.network)));
    data.put("map", PageData.of(map, texts));
    Path page = folder.resolve("hostile.html");
    try (OutputStream out = Files.newOutputStream(page)) {
      Page.write(data, out);
    }
    browser.open(page);
    browser.type("#search", "</script>");
    browser.click("#matches button");
    for (String shown : List.of("#node", "#text", "#legend span", "#subject")) {
      String text = "document.querySelector('" + shown + "').textContent";
      assertThat((List<?>) browser.value(text + ".split('').map(c => c.charCodeAt(0))"))
          .map(Object::toString)
          .containsSequence(Hostile.TEXT.chars().mapToObj(Integer::toString).toList());
    }
    assertThat(browser.number("document.querySelectorAll('img, script').length")).isEqualTo(2);
    assertThat((String) browser.value("byId('caption').textContent"))
        .contains("sample of 30 of the 40");
  }

  private static int[] pixelOf(int point) throws IOException, InterruptedException {
    String onStage = "view.toScreen(" + point + ")";
    String stage = "byId('marks').getBoundingClientRect()";
    return new int[] {
      (int) Math.round(browser.number(onStage + "[0] + " + stage + ".left")),
      (int) Math.round(browser.number(onStage + "[1] + " + stage + ".top"))
    };
  }
}
