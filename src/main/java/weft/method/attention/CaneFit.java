package weft.method.attention;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Diffusion;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Operators;
import weft.method.TextCnn;
import weft.method.TextStart;
import weft.method.Trainer;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.LinkPairs;
import weft.network.LinkSplit;

/** One run of CANE: its start, its training and its export. It lives in the current scope. */
final class CaneFit {
  private static final int START_ROUNDS = 12;
  private static final float START_REACH = 0.95f;

  /** Gives nodes without text, and all spare dimensions, something to spread. */
  private static final float START_NOISE = 0.3f;

  /** A typical word's starting score against itself, well into the flat part of tanh. */
  private static final double START_SELF_SCORE = 8;

  /** A node's text half is a mean over its edges, of which this many tell enough. */
  private static final int ENOUGH_EDGES = 32;

  private final Cane settings;
  private final Job job;
  private final Backend ops;
  private final CaneEncoder encoder;
  private final Matrix structure;

  CaneFit(Cane settings, Corpus texts, Job job) {
    this.settings = settings;
    this.job = job;
    ops = job.backend();
    int width = settings.width();
    TextCnn.Weights weights =
        TextCnn.Weights.zeros(ops, texts.words().size(), settings.window(), width);
    encoder = new CaneEncoder(ops, texts, weights, ops.zeros(width, width));
    structure = ops.zeros(texts.documents(), width);
  }

  Embedding run(Graph graph) {
    Trainer.Outcome outcome =
        new Trainer(job, graph, settings.training().steps())
            .train("cane", this::start, this::scores);
    Table vectors = Table.zeros(graph.nodes(), settings.dim());
    int free = settings.structureWidth();
    if (free > 0) {
      // With an odd --dim, the text half's first column then replaces the last of this one.
      ops.download(structureHalf(graph), vectors, 0);
    }
    ops.download(textHalf(graph), vectors, free);
    Map<String, Table> parts = new LinkedHashMap<>();
    encoder.weights.saveTo(ops, parts);
    parts.put(Cane.ATTENTION, ops.download(encoder.attention));
    return PairModel.assemble(vectors, parts, encoder.texts, graph, outcome);
  }

  private Learner start(Graph graph) {
    Seed seed = job.seed().child("structure");
    int width = structure.columns();
    boolean fitted = settings.training().start() == Cane.Start.FITTED;
    if (fitted) {
      TextStart.fitted(encoder.texts, graph, job, encoder.weights);
    } else {
      TextStart.random(job, encoder.weights);
    }
    encoder.encode();
    double scale = (fitted ? START_SELF_SCORE : 1) / encoder.typicalSquare();
    ops.upload(PairModel.scaledIdentity(width, scale), encoder.attention);
    ops.fillUniform(structure, 1, seed);
    if (fitted) {
      spreadTexts(graph);
    }
    ops.normalizeRows(structure, 1);
    return new CaneLearner(settings.training(), job, encoder, structure, graph.directed());
  }

  /** The loss ties s to the neighbours' texts, so s starts as the texts spread over the graph. */
  private void spreadTexts(Graph graph) {
    Corpus texts = encoder.texts;
    Csr ones = Csr.diagonal(texts.tokens().length, _ -> 1);
    Csr sums = new Csr(ones.columns(), texts.offsets(), ones.indices(), ones.values());
    try (Scope _ = ops.scope()) {
      Matrix own = ops.zerosLike(structure);
      ops.multiply(ops.sparse(sums), encoder.words, own);
      ops.normalizeRows(own, 1);
      ops.normalizeRows(structure, START_NOISE);
      Operators.add(ops, 1, structure, 1, own);
      new Diffusion(ops, graph.neighbours(), START_ROUNDS, START_REACH)
          .apply(own, ops.zerosLike(own), structure);
    }
  }

  /** The dot products that the exported vectors would have. */
  private float[] scores(LinkSplit split) {
    LinkPairs test = split.test();
    try (Scope _ = ops.scope()) {
      float[] scores = ops.pairDots(textHalf(split.train()), test.left(), test.right());
      float[] free = ops.pairDots(structureHalf(split.train()), test.left(), test.right());
      for (int pair = 0; pair < scores.length; pair++) {
        scores[pair] += free[pair];
      }
      return scores;
    }
  }

  /** Zero for a node without edges, whose s was never trained. */
  private Matrix structureHalf(Graph graph) {
    double[] strengths = graph.strengths();
    Csr lengths =
        Csr.diagonal(graph.nodes(), node -> strengths[node] > 0 ? Cane.STRUCTURE_LENGTH : 0);
    Matrix half = ops.zerosLike(structure);
    ops.multiply(ops.sparse(lengths), structure, half);
    return half;
  }

  /** The mean of t over a node's edges, or its text beside itself if it has none. */
  private Matrix textHalf(Graph graph) {
    Csr edges = thinned(graph);
    IntStream.Builder sides = IntStream.builder();
    boolean[] linked = new boolean[graph.nodes()];
    for (int node = 0; node < graph.nodes(); node++) {
      for (int edge = edges.start(node); edge < edges.end(node); edge++) {
        sides.add(node).add(edges.indices()[edge]);
        linked[node] = true;
        linked[edges.indices()[edge]] = true;
      }
    }
    IntStream.range(0, linked.length).filter(u -> !linked[u]).forEach(u -> sides.add(u).add(u));
    int[] listed = sides.build().toArray();
    float[] weights = new float[listed.length / 2];
    for (int pair = 0; pair < weights.length; pair++) {
      weights[pair] = pair < edges.entries() ? edges.values()[pair] : 1;
    }
    Matrix half = ops.zerosLike(structure);
    encoder.sumByText(listed, weights, half);
    return half;
  }

  /** Each edge once. Of those between hubs only a sample, at weights that make up for the rest. */
  private Csr thinned(Graph graph) {
    Csr edges = graph.edges();
    Csr neighbours = graph.neighbours();
    Csr chances =
        edges.map(
            (u, v, _) ->
                Math.min(
                    1,
                    (double) ENOUGH_EDGES / Math.min(neighbours.length(u), neighbours.length(v))));
    Seed seed = job.seed().child("export");
    return edges
        .merge(chances, (weight, chance) -> Math.min(weight / chance, Float.MAX_VALUE))
        .filter(
            (node, edge) ->
                (graph.directed() || node < edges.indices()[edge])
                    && seed.uniform(edge) < chances.values()[edge]);
  }
}
