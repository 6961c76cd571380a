package weft.method.cahne;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.TextCnn;
import weft.method.TrainedParts;
import weft.method.Trainer;
import weft.network.Corpus;
import weft.network.Network;

/**
 * One run of CAHNE. The halves share no weights, so they train one after the other: each stops at
 * its own best, and only one is in memory at a time.
 */
final class CahneFit {
  /** No search can count them, since the old model has seen the edges that it would hold out. */
  private static final int WARM_STEPS = 5;

  private final Cahne settings;
  private final Network network;
  private final Job job;
  private final Backend ops;
  private final boolean warm;
  private final TrainedParts halves;
  private final Neighbourhoods neighbourhoods;
  private final Map<String, Table> parts = new LinkedHashMap<>();
  private Map<String, int[]> indices = Map.of();

  CahneFit(Cahne settings, Network network, Job job) {
    this.settings = settings;
    this.network = network;
    this.job = job;
    ops = job.backend();
    warm = job.warm().isClose() && settings.steps() == Trainer.AUTOMATIC;
    halves = new TrainedParts(job, network.graph(), warm ? WARM_STEPS : settings.steps());
    neighbourhoods = new Neighbourhoods(settings.context(), job);
  }

  Embedding run() {
    int structureWidth = settings.structureWidth();
    int textWidth = settings.dim() - structureWidth;
    try (Scope _ = ops.scope()) {
      Table text = textWidth == 0 ? null : trainText(textWidth);
      Matrix structure = structureWidth == 0 ? null : trainStructure(structureWidth);
      Table vectors = Table.zeros(network.nodes(), settings.dim());
      if (structure != null) {
        Csr neighbours = network.graph().neighbours();
        halves.export(
            structure, settings.structureLength(), node -> neighbours.length(node) > 0, vectors, 0);
      }
      if (text != null) {
        halves.export(ops.upload(text), 1, reachedByText(), vectors, structureWidth);
      }
      float[] importance = neighbourhoods.importance(network.graph());
      parts.put("importance", Table.of(importance.length, 1, (node, _) -> importance[node]));
      return halves.embedding(vectors, parts).withIndices(indices);
    }
  }

  private Table trainText(int width) {
    Map<String, Table> trained = new HashMap<>();
    job.checkpoints().keep("parts", parts);
    job.checkpoints().keep("text", trained);
    halves.stage("text", () -> trained.put("vectors", ops.download(trainEncoder(width))));
    Csr contexts = neighbourhoods.contexts(network.graph());
    indices = SavedContexts.save(settings, contexts, network.corpus(), job, parts);
    return Objects.requireNonNull(trained.get("vectors"));
  }

  private Matrix trainEncoder(int width) {
    Corpus corpus = network.corpus();
    Matrix vectors = ops.zeros(network.nodes(), width);
    TextCnn.Weights weights =
        TextCnn.Weights.zeros(ops, corpus.words().size(), settings.window(), width);
    halves.train(
        "text",
        graph -> {
          if (warm) {
            job.warm().write(ops, weights);
          } else {
            settings.start().write(corpus, graph, job, weights);
          }
          return new TextHalf(settings, neighbourhoods, job, corpus, weights, vectors);
        },
        vectors);
    weights.saveTo(ops, parts);
    return vectors;
  }

  private Matrix trainStructure(int width) {
    Matrix vectors = ops.zeros(network.nodes(), width);
    halves.train(
        "structure",
        graph -> StructureHalf.start(settings, neighbourhoods, job, graph, vectors, warm),
        vectors);
    return vectors;
  }

  /** The nodes that have a text, or a context node with one. */
  private IntPredicate reachedByText() {
    Corpus corpus = network.corpus();
    if (IntStream.range(0, network.nodes()).allMatch(node -> corpus.length(node) > 0)) {
      return _ -> true;
    }
    Csr contexts = neighbourhoods.contexts(network.graph());
    Csr withText = contexts.filter((_, entry) -> corpus.length(contexts.indices()[entry]) > 0);
    return node -> corpus.length(node) > 0 || withText.length(node) > 0;
  }
}
