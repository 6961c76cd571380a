package weft.evaluate;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Job;
import weft.network.HiddenLinks;
import weft.network.Labels;
import weft.network.Network;

/**
 * Fits logistic regression to the vectors of some labelled nodes, and classifies the others. Its
 * scores are {@code Micro-F1} and {@code Macro-F1}, for which a node gets as many labels as it
 * truly has; {@code untold Micro-F1} and {@code untold Macro-F1} where nodes have several; and
 * {@code Micro-AUC}.
 *
 * @param trainIds the nodes to train on, in place of a random share of the labelled ones
 */
public record Classification(double trainShare, @Nullable List<String> trainIds)
    implements Task.OnVectors {
  public static final double USUAL_SHARE = 0.5;

  public Classification {
    HiddenLinks.requireShare(trainShare);
  }

  public Classification(double trainShare) {
    this(trainShare, null);
  }

  public Classification(List<String> trainIds) {
    this(USUAL_SHARE, trainIds);
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    LabelSplit _ = split(network, LabelSplit.usable(labels), Seed.of(0));
  }

  @Override
  public Scores score(Table vectors, Network network, @Nullable Labels labels, Job job) {
    Labels known = LabelSplit.usable(labels);
    return LabelScores.of(vectors, known, split(network, known, job.seed()), job);
  }

  LabelSplit split(Network network, Labels labels, Seed seed) {
    return LabelSplit.of(network, labels, trainShare, trainIds, seed);
  }
}
