package weft.api;

import static weft.core.WeftException.require;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weft.api.Input.Role;
import weft.core.Csr;
import weft.core.WeftException;
import weft.core.Workers;
import weft.evaluate.GivenLinks;
import weft.io.Messages;
import weft.io.NodeLists;
import weft.io.QueryTexts;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.method.search.BestPairs;
import weft.method.search.Search;
import weft.method.search.Similarity;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.GraphBuilder;
import weft.query.Matches;

/**
 * Exact searches among some vectors. Matches reach the consumer in the order of the queries, best
 * first, a block at a time, so a batch of any size takes little memory. A query whose vector is all
 * zeros, or whose text has no word that the model knows, gets none.
 */
public final class Searches {
  /** The best pairs are held in memory. */
  public static final int MOST_PAIRS = 100_000_000;

  private final Weft weft;
  private final Vectors vectors;
  private final Similarity by;

  Searches(Weft weft, Vectors vectors, Similarity by) {
    this.weft = weft;
    this.vectors = vectors;
    this.by = by;
  }

  /** Reads one id a line, and refuses those without a vector. */
  public List<String> readIds(Path file, Charset charset) {
    List<String> ids = vectors.ids();
    return Arrays.stream(NodeLists.nodes(file, charset, ids)).mapToObj(ids::get).toList();
  }

  /** The {@code k} other nodes nearest to each of some nodes. */
  public void nearest(List<String> ids, int k, Consumer<Match> out) {
    int nodes = vectors.ids().size();
    ofNodes(ids, Csr.empty(nodes, nodes), k, out);
  }

  /** The {@code k} nodes nearest to each text. The vectors must be a model that can embed text. */
  public void nearestToTexts(List<String> texts, int k, Consumer<Match> out) {
    Model model = textModel();
    ofTexts(model, workers -> QueryTexts.of(texts, model.known(), workers), texts::get, k, out);
  }

  /** The same for each line of a file. A query is called by its line number, from 1. */
  public void nearestToLines(Path file, Charset charset, int k, Consumer<Match> out) {
    Model model = textModel();
    ofTexts(
        model,
        workers -> QueryTexts.read(file, charset, model.known(), workers),
        line -> Integer.toString(line + 1),
        k,
        out);
  }

  /** The {@code k} likeliest links of each of some nodes, less those known in either direction. */
  public void suggest(Dataset known, List<String> ids, int k, Consumer<Match> out) {
    ofNodes(ids, neighbours(known), k, out);
  }

  /** The {@code k} likeliest links among all pairs, less those known in either direction. */
  public void suggest(Dataset known, int k, Consumer<Match> out) {
    WeftException.requireRange("-k", k, 1, MOST_PAIRS);
    Csr excluded = neighbours(known);
    BestPairs best = weft.run(0, job -> BestPairs.of(vectors.table(), by, k, excluded, job));
    List<String> ids = vectors.ids();
    for (int pair = 0; pair < best.count(); pair++) {
      String left = ids.get(best.left()[pair]);
      out.accept(new Match(left, ids.get(best.right()[pair]), best.scores()[pair], pair + 1));
    }
  }

  /**
   * The score of {@code sources[i]} and {@code targets[i]}, for each i. With {@code DOT}, a model
   * that reads pairs together gives its own.
   */
  public float[] score(List<String> sources, List<String> targets) {
    require(sources.size() == targets.size(), "each source needs a target");
    return score(rows(sources), rows(targets));
  }

  /** The same for a file of pairs. A match's rank is its place in the file. */
  public void score(Path file, Charset charset, Consumer<Match> out) {
    List<String> ids = vectors.ids();
    NodeLists.Pairs pairs = NodeLists.pairs(file, charset, ids, NodeLists.Unknown.STOP);
    pairs.notes().forEach(weft.listener()::note);
    float[] scores = score(pairs.sources(), pairs.targets());
    for (int pair = 0; pair < scores.length; pair++) {
      String source = ids.get(pairs.sources()[pair]);
      out.accept(new Match(source, ids.get(pairs.targets()[pair]), scores[pair], pair + 1));
    }
  }

  private float[] score(int[] left, int[] right) {
    GivenLinks.Scorer own = LinkTests.ownScorer(vectors, by);
    return weft.run(
        0,
        job ->
            own != null
                ? own.score(left, right, job)
                : Search.scores(job.backend(), vectors.table(), by, left, right));
  }

  private void ofNodes(List<String> ids, Csr known, int k, Consumer<Match> out) {
    int[] rows = rows(ids);
    stream(0, k, ids::get, out, (matches, receiver) -> matches.ofNodes(rows, known, receiver));
  }

  private void ofTexts(
      Model model,
      Function<Workers, Corpus> texts,
      IntFunction<String> names,
      int k,
      Consumer<Match> out) {
    Method.Inductive method = Methods.inductive(model.method(), model.trainedMethod());
    stream(
        model.seed(),
        k,
        names,
        out,
        (matches, receiver) -> {
          Content content = new Content(texts.apply(matches.job().workers()), null);
          matches.ofContent(
              content,
              some -> Embedder.place(model, method, some, matches.job()).vectors(),
              receiver);
        });
  }

  private void stream(
      long seed,
      int k,
      IntFunction<String> names,
      Consumer<Match> out,
      BiConsumer<Matches, Matches.Receiver> search) {
    WeftException.requireRange("-k", k, 1, Integer.MAX_VALUE);
    Delivery delivery = new Delivery(names, out);
    weft.<Delivery>run(
            seed,
            job -> {
              search.accept(new Matches(vectors.table(), by, k, job), delivery);
              return delivery;
            })
        .noteUnanswered();
  }

  private Model textModel() {
    if (vectors instanceof Model model
        && model.description().wasTrainedWith(Role.DOCS)
        && !model.description().wasTrainedWith(Role.FEATURES)) {
      return model;
    }
    throw new WeftException(
        vectors.name()
            + ": only a model that was trained with --docs, and without --features, can place a text");
  }

  private int[] rows(List<String> ids) {
    return ids.equals(vectors.ids())
        ? IntStream.range(0, ids.size()).toArray()
        : ids.stream().mapToInt(vectors::row).toArray();
  }

  /** The dataset's links among the vectors' rows. */
  private Csr neighbours(Dataset known) {
    Csr edges = known.network().graph().edges();
    int[] rows = known.ids().stream().mapToInt(vectors::find).toArray();
    GraphBuilder graph = new GraphBuilder(false);
    for (int node = 0; node < edges.rows(); node++) {
      for (int entry = edges.start(node); rows[node] >= 0 && entry < edges.end(node); entry++) {
        if (rows[edges.indices()[entry]] >= 0) {
          graph.add(rows[node], rows[edges.indices()[entry]]);
        }
      }
    }
    require(
        graph.size() > 0 || edges.entries() == 0,
        "%s: no known edge has a vector at both ends; do the ids match?",
        vectors.name());
    return graph.build(vectors.ids().size()).edges();
  }

  /** Names the nodes of each block, and counts the queries that got none. */
  private final class Delivery implements Matches.Receiver {
    private final IntFunction<String> names;
    private final Consumer<Match> out;
    private int unanswered;
    private String firstUnanswered = "";

    Delivery(IntFunction<String> names, Consumer<Match> out) {
      this.names = names;
      this.out = out;
    }

    @Override
    public void accept(int first, Csr lists) {
      weft.listener().idle();
      List<String> ids = vectors.ids();
      for (int query = 0; query < lists.rows(); query++) {
        String name = names.apply(first + query);
        if (lists.length(query) == 0 && unanswered++ == 0) {
          firstUnanswered = name;
        }
        for (int at = lists.start(query), rank = 1; at < lists.end(query); at++, rank++) {
          out.accept(new Match(name, ids.get(lists.indices()[at]), lists.values()[at], rank));
        }
      }
    }

    void noteUnanswered() {
      if (unanswered > 0) {
        weft.listener()
            .note(
                "queries without a match (no known word, a vector of zeros, or no node left): "
                    + unanswered
                    + ", the first being "
                    + Messages.quote(firstUnanswered));
      }
    }
  }
}
