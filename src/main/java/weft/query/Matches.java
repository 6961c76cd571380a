package weft.query;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Job;
import weft.method.Statistics;
import weft.method.search.Base;
import weft.method.search.Search;
import weft.method.search.Similarity;
import weft.network.Content;
import weft.network.Newcomers;

/**
 * The {@code k} best nodes for each of any number of queries, a block at a time. A query whose
 * vector is all zeros is as near to one node as to any other, and gets none.
 */
public record Matches(Table vectors, Similarity by, int k, Job job) {
  private static final int QUERIES_AT_ONCE = 1 << 13;
  private static final int MATCHES_AT_ONCE = 1 << 22;

  /** Takes the lists in the order of their queries. */
  @FunctionalInterface
  public interface Receiver {
    /** Row i lists the nodes of query {@code first + i}, best first, with their scores. */
    void accept(int first, Csr lists);
  }

  /** A block of queries on the device, and the nodes that each passes over. */
  private record Block(Matrix queries, Csr excluded) {}

  /** For some of the nodes. Each passes over itself and its row of {@code known}. */
  public void ofNodes(int[] nodes, Csr known, Receiver receiver) {
    Backend ops = job.backend();
    inBlocks(
        nodes.length,
        places -> {
          int[] some = Arrays.stream(places).map(place -> nodes[place]).toArray();
          return new Block(
              Search.upload(ops, vectors.select(some), by), Search.selfAndNeighbours(known, some));
        },
        receiver);
  }

  /** For new documents, which the model places. One without a known word gets no nodes. */
  public void ofContent(Content content, Function<Newcomers, Table> model, Receiver receiver) {
    Backend ops = job.backend();
    inBlocks(
        content.nodes(),
        places -> {
          Content some = content.select(places);
          Csr none = Csr.empty(places.length, vectors.rows());
          var ids = Arrays.stream(places).mapToObj(Integer::toString).toList();
          Table placed = model.apply(new Newcomers(ids, some, none));
          int[] rows = IntStream.range(0, places.length).map(i -> some.has(i) ? i : -1).toArray();
          return new Block(Search.upload(ops, placed.select(rows), by), none);
        },
        receiver);
  }

  private void inBlocks(int count, Function<int[], Block> blocks, Receiver receiver) {
    Backend ops = job.backend();
    int size = Math.clamp(MATCHES_AT_ONCE / Math.clamp(vectors.rows(), 1, k), 1, QUERIES_AT_ONCE);
    try (Scope _ = ops.scope()) {
      Base base = Base.of(ops, vectors, by, count > size);
      for (int first = 0; first < count; first += size) {
        job.progress().round("searching, " + first + " of " + count + " done");
        Csr lists;
        try (Scope _ = ops.scope()) {
          Block block =
              blocks.apply(IntStream.range(first, Math.min(count, first + size)).toArray());
          float[] squares = Statistics.rowSquares(ops, block.queries());
          lists =
              base.best(block.queries(), k, block.excluded())
                  .filter((query, _) -> squares[query] > 0);
        }
        receiver.accept(first, lists);
      }
    }
  }
}
