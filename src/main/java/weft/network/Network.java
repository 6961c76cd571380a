package weft.network;

import java.util.List;

/** A graph whose nodes carry text. Node {@code i} has the id {@code ids.get(i)}. */
public record Network(List<String> ids, Graph graph, Corpus corpus) {
  public int nodes() {
    return ids.size();
  }

  public Network withGraph(Graph other) {
    return new Network(ids, other, corpus);
  }
}
