package weft.network;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import weft.core.Csr;
import weft.core.Table;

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

  /** This network and, after its nodes, some that have neither edges nor content. */
  public Network withBareNodes(List<String> more) {
    List<String> all = Stream.concat(ids.stream(), more.stream()).toList();
    int nodes = all.size();
    Features features =
        switch (content.features()) {
          case Features.Sparse(Csr rows) -> new Features.Sparse(rows.grown(nodes, rows.columns()));
          case Features.Dense(Table rows) -> new Features.Dense(rows.grown(nodes));
          case null -> null;
        };
    return new Network(
        all,
        new Graph(graph.edges().grown(nodes, nodes), graph.directed(), graph.loops()),
        new Content(corpus().grown(nodes), features, content.wordVectors()));
  }
}
