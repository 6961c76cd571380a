package weft.api;

import static weft.core.WeftException.require;

import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.api.Input.Role;
import weft.core.Table;
import weft.core.WeftException;
import weft.evaluate.Rehearsal;
import weft.method.ContentGraph;
import weft.method.Job;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.network.Corpus;
import weft.network.Labels;
import weft.query.Bags;
import weft.query.Communities;
import weft.query.Guesses;

/** Puts nodes into given classes, or into communities of their own. */
final class LabelQueries {
  private LabelQueries() {}

  /** Labels the newcomers or, without any, the dataset's unlabelled nodes. */
  static Guesses classify(
      Vectors vectors,
      Dataset data,
      @Nullable Vectors newcomers,
      int top,
      Job job,
      Listener listener) {
    Labels labels = data.labels();
    if (labels == null) {
      throw new WeftException("classify needs --labels");
    }
    Table known = vectors.alignedTo(data, listener);
    boolean areHarder = false;
    Rehearsal rehearsal = null;
    if (newcomers != null && vectors instanceof Model model) {
      Embedder.requireMadeBy(model, newcomers);
      areHarder = Embedder.usedContentAlone(newcomers);
      rehearsal = areHarder ? rehearsal(model, data) : null;
    }
    Guesses.Asked asked =
        newcomers == null ? unlabelled(known, data, labels) : all(newcomers, vectors, rehearsal);
    Guesses guesses = Guesses.of(known, labels, asked, top, job);
    if (areHarder && rehearsal == null) {
      guesses.dropConfidences();
      listener.note(
          "for the confidences of new nodes, also give the files that "
              + vectors.name()
              + " was trained on");
    }
    int skipped = asked.rows().length - guesses.ids().size();
    if (skipped > 0) {
      listener.note("nodes that get no label, since their vectors are zero: " + skipped);
    }
    return guesses;
  }

  static Communities communities(
      Vectors vectors, Dataset data, int count, Job job, Listener listener) {
    Corpus corpus = data.words() > 0 ? data.network().corpus() : keptWords(vectors, data);
    Table table = vectors.alignedTo(data, listener);
    Communities found = Communities.of(table, data.network().graph(), corpus, count, job);
    long outside = IntStream.of(found.ofNode()).filter(community -> community < 0).count();
    if (outside > 0) {
      listener.note("nodes in no community, since their vectors are zero: " + outside);
    }
    if (found.list().size() < count) {
      listener.note("communities that the vectors can fill: " + found.list().size());
    }
    return found;
  }

  private static Guesses.Asked unlabelled(Table vectors, Dataset data, Labels labels) {
    int[] nodes =
        IntStream.range(0, vectors.rows()).filter(v -> labels.ofNode().length(v) == 0).toArray();
    require(nodes.length > 0, "every node has a label already; to label others, give --new");
    return new Guesses.Asked(vectors, data.ids(), nodes);
  }

  private static Guesses.Asked all(
      Vectors newcomers, Vectors known, @Nullable Rehearsal rehearsal) {
    require(
        newcomers.dim() == known.dim(),
        "%s: its vectors have %,d values, and those of %s have %,d",
        newcomers.name(),
        newcomers.dim(),
        known.name(),
        known.dim());
    int[] rows = IntStream.range(0, newcomers.ids().size()).toArray();
    return new Guesses.Asked(newcomers.table(), newcomers.ids(), rows, rehearsal);
  }

  /** Null unless the dataset is the one that the model was trained on. */
  private static @Nullable Rehearsal rehearsal(Model model, Dataset data) {
    boolean same =
        Stream.of(Role.values())
            .filter(role -> role != Role.LABELS)
            .allMatch(
                role -> Objects.equals(model.sha256().get(role.key), data.sha256().get(role.key)));
    if (!same) {
      return null;
    }
    int neighbours = model.description().neighbours();
    Method method = model.trainedMethod();
    method = neighbours == 0 ? method : ContentGraph.before(method, neighbours);
    return new Rehearsal(Methods.inductive(model.method(), method), data.network());
  }

  /** The bags that a model keeps, in the order of the dataset's nodes. */
  private static @Nullable Corpus keptWords(Vectors vectors, Dataset data) {
    if (!(vectors instanceof Model model) || !Bags.areIn(model.subject())) {
      return null;
    }
    int empty = model.ids().size();
    int[] rows = data.ids().stream().mapToInt(model::find).map(r -> r < 0 ? empty : r).toArray();
    return Bags.of(model.subject()).grown(empty + 1).select(rows);
  }
}
