package weft.method.cahne;

import java.util.Arrays;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Statistics;
import weft.network.Corpus;

/** Each node's context nodes and their weights as training left them, for {@code weft explain}. */
public final class SavedContexts {
  /** Node i has the places from offset i up to offset i + 1 of the other two. */
  public static final String OFFSETS = "context-offsets";

  public static final String NODES = "context-nodes";

  /** What a context's text is multiplied by; with attention, that is a second column. */
  public static final String WEIGHTS = "context-weights";

  private SavedContexts() {}

  /** Adds the weights to {@code parts}, which holds the text encoder, and returns the indices. */
  static Map<String, int[]> save(
      Cahne settings, Csr contexts, Corpus corpus, Job job, Map<String, Table> parts) {
    if (settings.variant() == Cahne.Variant.ATTENTION) {
      Embedding encoder = new Embedding(Table.zeros(0, 0), parts, Map.of());
      try (Scope _ = job.backend().scope()) {
        parts.put(
            WEIGHTS, attended(job.backend(), contexts, texts(settings, corpus, encoder, job)));
      }
    } else {
      parts.put(WEIGHTS, Table.of(contexts.entries(), 1, (at, _) -> contexts.values()[at]));
    }
    return Map.of(OFFSETS, contexts.offsets(), NODES, contexts.indices());
  }

  /** As in training, where an empty text is the activated bias. */
  static Matrix texts(Cahne settings, Corpus corpus, Embedding encoder, Job job) {
    Backend ops = job.backend();
    Matrix texts = settings.encode(corpus, encoder, job);
    Table bias = encoder.part("bias");
    Matrix blank =
        ops.upload(Table.of(1, bias.columns(), (_, c) -> StrictMath.tanh(bias.get(0, c))));
    Csr isEmpty = Csr.column(texts.rows(), node -> corpus.length(node) == 0 ? 1 : 0);
    ops.multiply(ops.sparse(isEmpty), blank, 1, texts, texts);
    return texts;
  }

  private static Table attended(Backend ops, Csr contexts, Matrix texts) {
    int[] owners = new int[contexts.entries()];
    for (int node = 0; node < contexts.rows(); node++) {
      Arrays.fill(owners, contexts.start(node), contexts.end(node), node);
    }
    float[] squares = Statistics.rowSquares(ops, texts);
    float[] scores = ops.pairDots(texts, owners, contexts.indices());
    Table weights = Table.zeros(owners.length, 2);
    for (int node = 0; node < contexts.rows(); node++) {
      // −‖t_i − t_j‖², less the ‖t_i‖² that all of a node's contexts share.
      for (int at = contexts.start(node); at < contexts.end(node); at++) {
        scores[at] = 2 * scores[at] - squares[contexts.indices()[at]];
      }
      softmax(scores, contexts.start(node), contexts.end(node));
      for (int at = contexts.start(node); at < contexts.end(node); at++) {
        weights.set(at, 0, contexts.values()[at] * contexts.length(node) * scores[at]);
        weights.set(at, 1, scores[at]);
      }
    }
    return weights;
  }

  private static void softmax(float[] scores, int from, int to) {
    float largest = Float.NEGATIVE_INFINITY;
    for (int at = from; at < to; at++) {
      largest = Math.max(largest, scores[at]);
    }
    float sum = 0;
    for (int at = from; at < to; at++) {
      scores[at] = (float) StrictMath.exp(scores[at] - largest);
      sum += scores[at];
    }
    for (int at = from; at < to; at++) {
      scores[at] /= sum;
    }
  }
}
