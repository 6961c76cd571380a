package weft.evaluate;

import static weft.core.WeftException.require;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Seed;
import weft.core.WeftException;
import weft.io.Messages;
import weft.network.Labels;
import weft.network.Network;

/** Labelled nodes to learn from and to score, each in rising order. */
record LabelSplit(int[] train, int[] test) {
  /** Trains on the labelled ones of {@code trainIds} or, without those, on a random share. */
  static LabelSplit of(
      Network network, Labels labels, double share, @Nullable List<String> trainIds, Seed seed) {
    int[] labelled = labels.labelled();
    boolean[] trains =
        trainIds == null ? drawn(network, labelled, share, seed) : named(network, trainIds);
    LabelSplit split =
        new LabelSplit(
            IntStream.of(labelled).filter(node -> trains[node]).toArray(),
            IntStream.of(labelled).filter(node -> !trains[node]).toArray());
    require(
        split.train.length > 0 && split.test.length > 0,
        "%s leaves none of the %,d labelled nodes %s",
        trainIds == null ? "--train-share " + share : "--train-ids",
        labelled.length,
        split.train.length == 0 ? "to train on" : "to test");
    return split;
  }

  /** The labels, which must be there and within the limits. */
  static Labels usable(@Nullable Labels labels) {
    if (labels == null) {
      throw new WeftException("classification needs --labels");
    }
    NodeClassifier.check(labels);
    return labels;
  }

  private static boolean[] drawn(Network network, int[] labelled, double share, Seed seed) {
    boolean[] trains = new boolean[network.nodes()];
    Arrays.stream(seed.child("labelled").permutation(labelled.length))
        .limit((long) (share * labelled.length))
        .forEach(place -> trains[labelled[place]] = true);
    return trains;
  }

  private static boolean[] named(Network network, List<String> ids) {
    Set<String> unmet = new LinkedHashSet<>(ids);
    boolean[] trains = new boolean[network.nodes()];
    for (int node = 0; node < trains.length; node++) {
      trains[node] = unmet.remove(network.ids().get(node));
    }
    if (!unmet.isEmpty()) {
      throw new WeftException(
          "--train-ids: there is no node " + Messages.quote(unmet.iterator().next()));
    }
    return trains;
  }
}
