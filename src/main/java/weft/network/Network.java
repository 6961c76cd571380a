package weft.network;

import java.util.Arrays;
import java.util.List;

/** A graph whose nodes carry text or features. Node {@code i} has the id {@code ids.get(i)}. */
public record Network(List<String> ids, Graph graph, Content content) {
  public Network(List<String> ids, Graph graph, Corpus corpus) {
    this(ids, graph, new Content(corpus, null));
  }

  public int nodes() {
    return ids.size();
  }

  public Corpus corpus() {
    return content.corpus();
  }

  /** The network among some distinct nodes, numbered in the given order. */
  public Network among(int... members) {
    return new Network(idsOf(members), graph.among(members), content.select(members));
  }

  List<String> idsOf(int... nodes) {
    return Arrays.stream(nodes).mapToObj(ids::get).toList();
  }

  public Network withGraph(Graph other) {
    return new Network(ids, other, content);
  }
}
