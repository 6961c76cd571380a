package weft.query;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Table;
import weft.core.Workers;
import weft.evaluate.Partition;
import weft.method.Job;
import weft.method.TfIdf;
import weft.network.Corpus;
import weft.network.Graph;

/**
 * Groups of nodes whose vectors point the same way.
 *
 * @param list the largest first
 * @param ofNode each node's place in the list, or −1 if its vector is zero
 * @param modularity NaN without edges
 */
public record Communities(List<Community> list, int[] ofNode, double modularity) {
  /** The length of the lists of keywords and of central nodes. */
  public static final int LISTED = 100;

  /**
   * One community. Each list has its best first, and at most {@link #LISTED} items.
   *
   * @param keywords the words that set its documents apart, as they spell them
   * @param central its nodes with the most edge weight inside it, and then nearest to its centre
   */
  public record Community(int size, List<String> keywords, int[] central) {}

  /**
   * The graph and the corpus have a row for each vector.
   *
   * @param count 0 to choose it
   */
  public static Communities of(
      Table vectors, @Nullable Graph graph, @Nullable Corpus corpus, int count, Job job) {
    Csr neighbours = graph == null ? Csr.empty(vectors.rows(), vectors.rows()) : graph.neighbours();
    Partition found = Partition.of(vectors, count, neighbours, job);
    job.progress().stage("describing the communities");
    Csr members = found.members();
    Corpus texts = corpus == null ? Corpus.withoutText(vectors.rows()) : corpus;
    Csr words = distinctiveWords(members, texts, job.workers());
    double[] strengths = new double[vectors.rows()];
    Arrays.setAll(strengths, node -> found.strengthInside(neighbours, node));
    Comparator<Integer> centrality =
        Comparator.<Integer>comparingDouble(node -> strengths[node])
            .thenComparingDouble(node -> found.closeness()[node]);
    Community[] list = new Community[found.count()];
    job.workers()
        .forEach(
            list.length,
            (group, _) -> {
              IntStream nodes = entries(members, group).map(entry -> members.indices()[entry]);
              List<String> keywords = keywords(words, group, texts.spellings());
              list[group] =
                  new Community(members.length(group), keywords, best(nodes, centrality).toArray());
            });
    return new Communities(List.of(list), found.ofNode(), found.modularity(neighbours));
  }

  /**
   * Row c scores c's words by p ln(p / q), where p is the share of its documents that hold the
   * word, and q that of all. A word must be both common there and rarer elsewhere.
   */
  private static Csr distinctiveWords(Csr members, Corpus corpus, Workers workers) {
    Csr held = TfIdf.of(corpus, workers).rows();
    int[] holders = held.columnOffsets();
    double documents = held.filledRows();
    return CsrBuilder.buildOnce(
        members.rows(),
        held.columns(),
        workers,
        (group, words) -> {
          int own = 0;
          for (int entry = members.start(group); entry < members.end(group); entry++) {
            int node = members.indices()[entry];
            own += Math.min(1, held.length(node));
            for (int word = held.start(node); word < held.end(node); word++) {
              words.add(held.indices()[word], 1);
            }
          }
          for (int place = 0; place < words.size(); place++) {
            int word = words.column(place);
            double here = words.value(place) / (double) own;
            double everywhere = (holders[word + 1] - holders[word]) / documents;
            words.setValue(place, (float) (here * Math.log(here / everywhere)));
          }
          words.keepAbove(0);
        });
  }

  private static List<String> keywords(Csr words, int group, List<String> spellings) {
    Comparator<Integer> order =
        Comparator.<Integer>comparingDouble(entry -> words.values()[entry])
            .thenComparingInt(entry -> -words.indices()[entry]);
    return best(entries(words, group), order)
        .mapToObj(entry -> spellings.get(words.indices()[entry]))
        .toList();
  }

  private static IntStream entries(Csr matrix, int row) {
    return IntStream.range(matrix.start(row), matrix.end(row));
  }

  private static IntStream best(IntStream items, Comparator<Integer> order) {
    PriorityQueue<Integer> kept = new PriorityQueue<>(order);
    items.forEach(
        item -> {
          kept.add(item);
          if (kept.size() > LISTED) {
            kept.remove();
          }
        });
    return kept.stream().sorted(order.reversed()).mapToInt(item -> item);
  }
}
