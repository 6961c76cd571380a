package weft.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Checks that the edges and the documents speak of the same nodes. */
final class IdMatch {
  private static final int SAMPLES = 3;

  /** The nodes below this number have a document. */
  private final int documents;

  private final BitSet inEdges = new BitSet();
  private int firstLineWithoutDocument;

  IdMatch(int documents) {
    this.documents = documents;
  }

  void sawInEdge(int node, int line) {
    inEdges.set(node);
    if (node >= documents && firstLineWithoutDocument == 0) {
      firstLineWithoutDocument = line;
    }
  }

  BitSet inEdges() {
    return inEdges;
  }

  void check(List<String> ids, Places edges, Path docs, boolean byLineNumber, List<String> notes) {
    BitSet edgeOnly = (BitSet) inEdges.clone();
    edgeOnly.clear(0, documents);
    int unknown = edgeOnly.cardinality();
    if (unknown == 0) {
      return;
    }
    if (byLineNumber) {
      throw edges.error(
          firstLineWithoutDocument,
          "no document has the id "
              + Messages.quote(ids.get(edgeOnly.nextSetBit(0)))
              + ": "
              + docs
              + " was read as one text per line, with ids from 0 to "
              + (documents - 1)
              + " (see --docs-separator and --docs-columns)");
    }
    int matched = inEdges.cardinality() - unknown;
    if (matched == 0) {
      throw edges.error(
          firstLineWithoutDocument,
          "no id matches a document's: the edges have "
              + samples(ids, edgeOnly)
              + " and "
              + docs
              + " has "
              + samples(ids.subList(0, documents)));
    }
    notes.add(
        Tally.note(edges.where(firstLineWithoutDocument), "found no document for", unknown, "id")
            + "; "
            + matched
            + " of "
            + Messages.count(documents, "document")
            + " matched an id in the edges");
  }

  static String samples(List<String> ids, BitSet nodes) {
    List<String> first = new ArrayList<>();
    for (int node = -1; first.size() < SAMPLES && (node = nodes.nextSetBit(node + 1)) >= 0; ) {
      first.add(ids.get(node));
    }
    return samples(first);
  }

  static String samples(List<String> ids) {
    List<String> quoted = new ArrayList<>();
    for (String id : ids.subList(0, Math.min(SAMPLES, ids.size()))) {
      quoted.add(Messages.quote(id));
    }
    return String.join(", ", quoted);
  }
}
