package weft.network;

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

  public Network withGraph(Graph other) {
    return new Network(ids, other, content);
  }
}
