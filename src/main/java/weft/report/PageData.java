package weft.report;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.evaluate.Scores;
import weft.evaluate.Scores.Curve;
import weft.network.Labels;
import weft.network.Summary;

/** Turns results into the maps, lists and arrays that the page's scripts read. */
public final class PageData {
  /** These keep the file's size in proportion to its points, however dense the graph. */
  private static final int MOST_LINKS = 50;

  private static final int MOST_NEAREST = 8;

  /** A place is a whole number up to this. */
  private static final int PLACES = 1_000_000;

  private PageData() {}

  public static Map<String, Object> of(Summary network) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("nodes", network.nodes());
    data.put("edges", network.edges());
    data.put("directed", network.directed());
    data.put("degrees", of(network.degrees()));
    data.put("degreeHistogram", network.degreeHistogram());
    data.put("components", network.components());
    data.put("largestComponent", network.largestComponent());
    data.put("isolated", network.isolated());
    data.put("vocabulary", network.vocabulary());
    data.put("texts", network.texts());
    data.put("textLengths", of(network.textLengths()));
    data.put("features", network.features());
    return data;
  }

  /** A score that is NaN becomes the text "NaN". */
  public static Map<String, Object> of(String title, String how, Scores scores) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("title", title);
    data.put("how", how);
    data.put("values", pairs(scores.values()));
    data.put("counts", pairs(scores.counts()));
    data.put("curves", scores.curves().stream().map(PageData::of).toList());
    return data;
  }

  public static Map<String, Object> of(Curve curve) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("name", curve.name());
    data.put("xLabel", curve.xLabel());
    data.put("yLabel", curve.yLabel());
    data.put("x", Arrays.stream(curve.x()).boxed().toList());
    data.put("y", Arrays.stream(curve.y()).boxed().toList());
    return data;
  }

  /** Node i's text is opening i, where there is one. */
  public static Map<String, Object> of(NodeMap map, List<String> openings) {
    Csr links = map.network.graph().neighbours();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("ids", Arrays.stream(map.nodes).mapToObj(map.network.ids()::get).toList());
    data.put(
        "texts",
        Arrays.stream(map.nodes)
            .mapToObj(i -> i < openings.size() ? openings.get(i) : "")
            .toList());
    data.put(
        "places",
        IntStream.range(0, map.places.length)
            .map(i -> Math.round(PLACES * map.places[i]))
            .toArray());
    data.put("degrees", Arrays.stream(map.nodes).map(links::length).toArray());
    data.put("links", lists(map, point -> linkedPoints(map, links, point), MOST_LINKS));
    data.put("nearest", lists(map, point -> row(map.nearest, point), MOST_NEAREST));
    data.put("colourings", map.colourings.stream().map(PageData::of).toList());
    Labels labels = map.labels;
    if (labels != null) {
      data.put("classes", labels.classes());
      data.put("labels", lists(map, i -> row(labels.ofNode(), map.nodes[i]), Integer.MAX_VALUE));
    }
    return data;
  }

  /** Names and values in order, which a JavaScript object would not keep. */
  public static List<List<Object>> pairs(Map<String, ?> values) {
    return values.entrySet().stream().map(e -> List.<Object>of(e.getKey(), e.getValue())).toList();
  }

  private static List<Number> of(Summary.Quantiles q) {
    return List.of(q.least(), q.median(), q.p90(), q.p99(), q.most(), q.mean());
  }

  private static Map<String, Object> of(Colouring colouring) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("by", colouring.by());
    data.put(
        "groups",
        colouring.groups().stream()
            .map(g -> List.<Object>of(g.name(), g.rgb(), g.size(), g.keywords()))
            .toList());
    data.put("ofPoint", colouring.ofPoint());
    return data;
  }

  private static IntStream linkedPoints(NodeMap map, Csr links, int point) {
    return row(links, map.nodes[point])
        .map(node -> Arrays.binarySearch(map.nodes, node))
        .filter(other -> other >= 0);
  }

  private static IntStream row(Csr matrix, int row) {
    return Arrays.stream(matrix.indices(), matrix.start(row), matrix.end(row));
  }

  private static List<int[]> lists(NodeMap map, IntFunction<IntStream> ofPoint, int most) {
    return IntStream.range(0, map.points())
        .mapToObj(point -> ofPoint.apply(point).limit(most).toArray())
        .toList();
  }
}
