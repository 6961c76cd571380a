package weft.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.evaluate.Classification;
import weft.evaluate.Clustering;
import weft.evaluate.LinkPrediction;
import weft.evaluate.Scores;
import weft.evaluate.Task;
import weft.io.StagedFile;
import weft.network.Summary;
import weft.query.Communities;
import weft.report.NodeMap;
import weft.report.Page;
import weft.report.PageData;
import weft.report.Picture;

/**
 * A network's statistics, the scores that its inputs allow, and a map of its vectors. It shows the
 * nodes' texts if the dataset was loaded with {@link Input#openings}.
 */
public final class Report {
  /** The map of a larger network shows a random sample of this many nodes. */
  public static final int MOST_POINTS = NodeMap.MOST_POINTS;

  /** The titles of the {@link #scores}. */
  public static final String LINKS = "Link prediction";

  public static final String CLASSES = "Classification";
  public static final String CLUSTERS = "Clustering";

  private static final double LINK_SHARE = 0.9;

  private final Dataset data;
  private final Vectors vectors;
  private final Map<String, Object> settings = new LinkedHashMap<>();
  private final Map<String, Scores> scores = new LinkedHashMap<>();
  private final Map<String, String> protocols = new LinkedHashMap<>();
  private final Map<String, String> leftOut = new LinkedHashMap<>();
  private final Summary summary;
  private final NodeMap map;

  /** Links are scored only by a second training, since the vectors may have seen every edge. */
  Report(Weft weft, Dataset data, Vectors vectors, @Nullable Training training, long seed) {
    this.data = data;
    this.vectors = vectors;
    Table table = vectors.alignedTo(data, weft.listener());
    if (training == null) {
      leftOut.put(LINKS, "ready vectors may have seen every edge, so none can be hidden from them");
    } else {
      Task links = new LinkPrediction(LINK_SHARE);
      String how = "A second training on 90% of the edges, scored on the others.";
      score(LINKS, how, links, () -> weft.evaluate(training, data, links));
    }
    Task.OnVectors classes = new Classification(Classification.USUAL_SHARE);
    score(
        CLASSES,
        "Logistic regression on half of the labelled nodes, scored on the others.",
        classes,
        () -> weft.run(seed, job -> classes.score(table, data.network(), data.labels(), job)));
    map =
        weft.run(seed, job -> new NodeMap(table, data.network(), data.labels(), MOST_POINTS, job));
    if (map.communities().list().isEmpty()) {
      leftOut.put(CLUSTERS, "every vector is zero");
    } else {
      Task.OnVectors clusters = new Clustering();
      // Without labels the task would only find the map's communities again.
      Supplier<Scores> run =
          data.labels() == null
              ? () -> scoresOf(map.communities())
              : () ->
                  weft.run(seed, job -> clusters.score(table, data.network(), data.labels(), job));
      score(CLUSTERS, "k-means on the vectors.", clusters, run);
    }
    summary = Summary.of(data.network());
    if (vectors instanceof Model model) {
      settings.put("method", model.method());
      settings.putAll(model.settings());
      settings.put("training's seed", Long.toString(model.seed()));
      settings.put("trained on", model.device());
    }
    // In place of the setting, which may have left the choice to the method.
    settings.put("dim", vectors.dim());
    settings.put("report's seed", Long.toString(seed));
    settings.put("report made on", weft.device());
    settings.put("Weft", Weft.version());
  }

  public Summary summary() {
    return summary;
  }

  /** By title, such as {@link #LINKS}. */
  public Map<String, Scores> scores() {
    return Collections.unmodifiableMap(scores);
  }

  /** Why an evaluation was not run, by its title. */
  public Map<String, String> leftOut() {
    return Collections.unmodifiableMap(leftOut);
  }

  /** The nodes on the map. */
  public int points() {
    return map.points();
  }

  /** Writes one HTML file that works offline. It appears whole or not at all. */
  public void write(Path file) {
    StagedFile.claim(file, List.of()).write(out -> Page.write(pageData(), out));
  }

  /** Writes the map with its legend, as PNG or SVG by the file's name. */
  public void writeMap(Path file) {
    Picture kind = Picture.of(file);
    StagedFile.claim(file, List.of()).write(out -> kind.write(map, out));
  }

  /** Refuses, before any work is done, a name that {@link #writeMap} would. */
  public static void checkMapName(Path file) {
    Picture _ = Picture.of(file);
  }

  /** Whether a file is one that {@link #write} made. */
  public static boolean isReport(Path file) {
    return Page.isPage(file);
  }

  private void score(String title, String how, Task task, Supplier<Scores> run) {
    try {
      task.check(data.network(), data.labels());
    } catch (WeftException unfit) {
      leftOut.put(title, String.valueOf(unfit.getMessage()));
      return;
    }
    scores.put(title, run.get());
    protocols.put(title, how + " Scores are in percent.");
  }

  private static Scores scoresOf(Communities found) {
    return new Scores(
        Map.of("modularity", found.modularity()),
        Map.of("clusters", found.list().size()),
        List.of());
  }

  private Map<String, Object> pageData() {
    Map<String, Object> page = new LinkedHashMap<>();
    Map<String, String> hashes = new LinkedHashMap<>(data.sha256());
    String maker = "Ready vectors";
    if (vectors instanceof Model model) {
      maker = model.method();
      page.put("losses", model.lossCurves().stream().map(PageData::of).toList());
      Map<String, Number> facts = new LinkedHashMap<>(model.facts());
      // Edges that were built from the content are no test of it.
      facts.keySet().removeIf(name -> name.endsWith("AUC") && !model.sha256().containsKey("edges"));
      page.put("facts", PageData.pairs(facts));
      model.sha256().entrySet().stream()
          .filter(trained -> !trained.getValue().equals(data.sha256().get(trained.getKey())))
          .forEach(other -> hashes.put("training's " + other.getKey(), other.getValue()));
    }
    page.put("subject", maker + ", " + vectors.dim() + " dimensions");
    page.put("network", PageData.of(summary));
    page.put(
        "scores",
        scores.entrySet().stream()
            .map(e -> PageData.of(e.getKey(), protocols.getOrDefault(e.getKey(), ""), e.getValue()))
            .toList());
    page.put("leftOut", PageData.pairs(leftOut));
    page.put("settings", PageData.pairs(settings));
    page.put("hashes", PageData.pairs(hashes));
    page.put("map", PageData.of(map, data.openings()));
    return page;
  }
}
