package weft.query;

import static weft.core.WeftException.require;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.compute.Nearest;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.evaluate.Calibration;
import weft.evaluate.NodeClassifier;
import weft.evaluate.Rehearsal;
import weft.method.Job;
import weft.network.Labels;

/** Labels for some nodes, each with the chance that it is right. */
public final class Guesses {
  /** In place of a count: one label for each node or, where nodes have several, the likely ones. */
  public static final int LIKELY = 0;

  /** One label of one node. The confidence is NaN where it could not be measured. */
  public record Guess(String label, float confidence) {}

  /**
   * The nodes to label: some rows of a table, which has these ids.
   *
   * @param rehearsal makes their like, if they were embedded from their content
   */
  public record Asked(Table vectors, List<String> ids, int[] rows, @Nullable Rehearsal rehearsal) {
    public Asked(Table vectors, List<String> ids, int[] rows) {
      this(vectors, ids, rows, null);
    }
  }

  private final List<String> ids;
  private final List<String> classes;
  private final int[] offsets;
  private int[] labels = new int[0];
  private float[] confidences = new float[0];

  private Guesses(List<String> ids, List<String> classes) {
    this.ids = ids;
    this.classes = classes;
    offsets = new int[ids.size() + 1];
  }

  public static void requireCount(int top) {
    WeftException.requireRange("--top", top, 0, Calibration.RANKED);
  }

  /**
   * Learns from the labelled rows of {@code vectors}. Zero vectors teach nothing and get no label.
   *
   * @param top the labels to give each node, or {@link #LIKELY}
   */
  public static Guesses of(Table vectors, Labels known, Asked asked, int top, Job job) {
    requireCount(top);
    NodeClassifier.check(known);
    require(
        (long) asked.rows.length * top <= Csr.MOST_ENTRIES,
        "%,d nodes with %d labels each are too many to hold; lower --top",
        asked.rows.length,
        top);
    int[] taught = IntStream.of(known.labelled()).filter(node -> !vectors.isZero(node)).toArray();
    require(
        Arrays.stream(known.select(taught).ofNode().columnSums()).filter(n -> n > 0).count() > 1,
        "fewer than two classes have a node with a vector");
    job.progress().stage("calibrating");
    Calibration calibration =
        Calibration.fit(
            vectors, known.ofNode(), taught, !known.isMultiLabel(), asked.rehearsal, job);
    job.progress().stage("classifying");
    NodeClassifier classifier = NodeClassifier.fit(vectors, known.ofNode(), taught, job);
    int[] rows = IntStream.of(asked.rows).filter(row -> !asked.vectors.isZero(row)).toArray();
    Guesses guesses =
        new Guesses(IntStream.of(rows).mapToObj(asked.ids::get).toList(), known.classes());
    // A softmax needs a node's other classes too.
    int ranked = known.isMultiLabel() ? Math.max(top, classifier.mostLabels()) : Calibration.RANKED;
    classifier.rank(
        asked.vectors,
        rows,
        ranked,
        job,
        (block, first) -> guesses.add(block, first, top, classifier, calibration));
    return guesses;
  }

  /** For nodes that are unlike those on which the confidences were measured. */
  public void dropConfidences() {
    Arrays.fill(confidences, Float.NaN);
  }

  /** The nodes that were given labels. */
  public List<String> ids() {
    return ids;
  }

  /** The labels of the node at a place in {@link #ids}, the likeliest first. */
  public List<Guess> at(int place) {
    return IntStream.range(offsets[place], offsets[place + 1])
        .mapToObj(entry -> new Guess(classes.get(labels[entry]), confidences[entry]))
        .toList();
  }

  private void add(
      Nearest block, int first, int top, NodeClassifier classifier, Calibration calibration) {
    for (int at = 0, node = first; at < block.rows().length; at += block.k(), node++) {
      double[] chances =
          calibration.chances(Arrays.copyOfRange(block.scores(), at, at + block.k()));
      int count =
          top == LIKELY
              ? classifier.likelyCount(rank -> chances[rank] > 0.5)
              : Math.min(top, block.k());
      offsets[node + 1] = Math.addExact(offsets[node], count);
      if (offsets[node + 1] > labels.length) {
        labels = Arrays.copyOf(labels, (int) Math.min(Csr.MOST_ENTRIES, 2L * offsets[node + 1]));
        confidences = Arrays.copyOf(confidences, labels.length);
      }
      for (int rank = 0; rank < count; rank++) {
        labels[offsets[node] + rank] = block.rows()[at + rank];
        confidences[offsets[node] + rank] = (float) chances[rank];
      }
    }
  }
}
