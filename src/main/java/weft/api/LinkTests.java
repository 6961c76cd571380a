package weft.api;

import static weft.core.WeftException.require;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.api.Input.Role;
import weft.core.Seed;
import weft.evaluate.GivenLinks;
import weft.evaluate.Task;
import weft.io.NodeLists;
import weft.io.SplitFiles;
import weft.method.Method;
import weft.method.search.Similarity;
import weft.network.HiddenLinks;
import weft.network.LinkPairs;

/** Link prediction through files, so that any tool can train on a split and be scored on it. */
public final class LinkTests {
  /** The numbers of linked pairs on either side of a split, and of the strangers in its test. */
  public record Split(int trainLinks, int testLinks, int strangers) {}

  private final Weft weft;

  LinkTests(Weft weft) {
    this.weft = weft;
  }

  /**
   * Writes {@code train.tsv} and {@code test.tsv} into a new or empty folder. It is the split that
   * {@link weft.evaluate.LinkPrediction} draws from the same seed.
   */
  public Split split(Dataset data, double trainShare, long seed, Path folder) {
    HiddenLinks hidden = HiddenLinks.of(data.network(), trainShare, Seed.of(seed));
    SplitFiles.write(hidden, folder);
    LinkPairs test = hidden.test();
    int trainLinks = hidden.train().graph().neighbours().entries() / 2;
    return new Split(trainLinks, test.links(), test.count() - test.links());
  }

  /**
   * Reads a test to give {@link Weft#evaluate} with the same vectors and dataset. It refuses a
   * model that was trained on other edges than the dataset's, or from a warm start.
   *
   * @param training the edges that the vectors were trained on, loaded for those vectors
   * @param file rows of two ids and 1 or 0, or of the test edges' ids alone
   */
  public Task.OnVectors read(
      Path file, Charset charset, Vectors vectors, Dataset training, Similarity by) {
    if (vectors instanceof Model model) {
      String trained = model.sha256().get(Role.EDGES.key);
      require(
          trained == null || trained.equals(training.sha256().get(Role.EDGES.key)),
          "%s: was trained on another edge file than --edges, so it may have seen the test edges; train it on the train.tsv of weft split",
          model.name());
      require(
          !model.description().fields().containsKey(Alignment.FIELD),
          "%s: had a warm start, which may have seen the test edges; train it without one",
          model.name());
    }
    NodeLists.Pairs read = NodeLists.pairs(file, charset, training.ids(), NodeLists.Unknown.ADD);
    read.notes().forEach(weft.listener()::note);
    LinkPairs pairs = linksFirst(read);
    if (pairs.count() < read.sources().length) {
      int dropped = read.sources().length - pairs.count();
      weft.listener().note(file + ": dropped pairs of a node with itself: " + dropped);
    }
    GivenLinks.Scorer own = ownScorer(vectors, by);
    if (own != null) {
      IntStream rows = training.ids().stream().mapToInt(vectors::find);
      IntStream none = IntStream.range(0, read.added()).map(_ -> -1);
      own = throughRows(own, IntStream.concat(rows, none).toArray());
    }
    return new GivenLinks(file.toString(), pairs, read.added(), by, own);
  }

  /** The scores of a model that reads pairs together, where they stand in for the dot product. */
  static GivenLinks.@Nullable Scorer ownScorer(Vectors vectors, Similarity by) {
    return by == Similarity.DOT
            && vectors instanceof Model model
            && model.trainedMethod() instanceof Method.Pairwise method
        ? (left, right, job) -> method.score(model.embedding(), left, right, job)
        : null;
  }

  /** A pair with a node that has no row scores zero, as a vector of zeros would. */
  private static GivenLinks.Scorer throughRows(GivenLinks.Scorer scorer, int[] rows) {
    return (left, right, job) -> {
      LinkPairs all = new LinkPairs(left, right, 0).renumbered(rows);
      LinkPairs known = all.among(row -> row >= 0);
      float[] some = scorer.score(known.left(), known.right(), job);
      int[] places = all.placesAmong(row -> row >= 0);
      float[] scores = new float[left.length];
      for (int pair = 0; pair < places.length; pair++) {
        scores[places[pair]] = some[pair];
      }
      return scores;
    };
  }

  private static LinkPairs linksFirst(NodeLists.Pairs read) {
    int[] left = read.sources();
    int[] right = read.targets();
    boolean[] linked = read.linked();
    int[] proper = IntStream.range(0, left.length).filter(i -> left[i] != right[i]).toArray();
    int[] links = Arrays.stream(proper).filter(i -> linked == null || linked[i]).toArray();
    IntStream rest = Arrays.stream(proper).filter(i -> linked != null && !linked[i]);
    int[] order = IntStream.concat(Arrays.stream(links), rest).toArray();
    return new LinkPairs(
        Arrays.stream(order).map(i -> left[i]).toArray(),
        Arrays.stream(order).map(i -> right[i]).toArray(),
        links.length);
  }
}
