package weft.io;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;
import weft.core.Workers;
import weft.io.NetworkFiles.FeatureFile;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Features;

/** Reads documents and feature rows, and lines them up with the nodes once those are all known. */
final class ContentReader implements AutoCloseable {
  private final NetworkFiles files;
  private final NodeIds ids;
  private final Workers workers;
  private final List<String> notes;
  private final Map<String, String> sha256;
  private Corpus corpus = Corpus.withoutText(0);
  private boolean byLineNumber;
  private @Nullable FeatureRows rows;
  private BitSet withRow = new BitSet();

  ContentReader(
      NetworkFiles files,
      NodeIds ids,
      Workers workers,
      List<String> notes,
      Map<String, String> sha256) {
    this.files = files;
    this.ids = ids;
    this.workers = workers;
    this.notes = notes;
    this.sha256 = sha256;
  }

  /**
   * Makes nodes of the documents and then of the feature rows.
   *
   * @param vocabulary a model's words, or null to choose them by {@code rules}
   * @param shape that of a model's features, or null to choose it
   * @param onText sees each document's text, in the order of the nodes
   */
  void read(
      TextRules rules,
      @Nullable List<String> vocabulary,
      @Nullable FeatureShape shape,
      Consumer<String> onText) {
    Path path = files.docs();
    if (path != null) {
      try (Origin docs = DocumentForms.origin(path, files.charset())) {
        Documents documents = DocumentForms.open(docs, files.docsLayout(), rules);
        corpus =
            new DocumentReader(docs, documents, ids, onText)
                .read(rules, vocabulary, workers, notes);
        byLineNumber = documents instanceof LineDocuments;
        sha256.put("docs", docs.sha256());
      }
    }
    FeatureFile file = files.features();
    if (file != null) {
      rows = FeatureRows.open(file, files.charset(), shape);
      withRow = rows.readIds(ids);
    }
  }

  int documents() {
    return corpus.documents();
  }

  Coverage coverage(BitSet inEdges) {
    return new Coverage(inEdges, documents(), withRow);
  }

  boolean documentsAreNumbered() {
    return byLineNumber;
  }

  /** Checks that the feature rows speak of the nodes that documents or edges name. */
  void matchFeatures(BitSet inEdges) {
    BitSet others = (BitSet) inEdges.clone();
    others.set(0, documents());
    if (rows == null || files.features() == null || others.isEmpty()) {
      return;
    }
    Path path = files.features().path();
    boolean overlaps = others.intersects(withRow);
    others.andNot(withRow);
    WeftException.require(
        !rows.isNumbered() || others.isEmpty(),
        "%s: no row has the id %s: the ids were taken to be row numbers from 0 to %d;"
            + " name them with --feature-ids",
        path,
        IdMatch.samples(ids.list(), others),
        withRow.cardinality() - 1);
    WeftException.require(
        overlaps,
        "%s: no id matches a node's: the features have %s and the other files have %s",
        path,
        IdMatch.samples(ids.list(), withRow),
        IdMatch.samples(ids.list(), others));
  }

  /** The content of the first {@code nodes} nodes. Those that no file covers have none. */
  Content content(int nodes) {
    return new Content(corpus.grown(nodes), features(nodes));
  }

  @Override
  public void close() {
    if (rows != null) {
      rows.close();
    }
  }

  private @Nullable Features features(int nodes) {
    if (rows == null || files.features() == null) {
      return null;
    }
    Features features = rows.place(nodes, workers, notes, sha256);
    int missing = nodes - withRow.cardinality();
    notes.add(
        files.features().path()
            + ": "
            + Messages.count(withRow.cardinality(), "row")
            + " of "
            + Messages.count(features.columns(), "column")
            + (features instanceof Features.Sparse ? ", sparse" : ", dense")
            + (missing > 0
                ? "; zeros for " + Messages.count(missing, "node") + " without one"
                : ""));
    return features;
  }
}
