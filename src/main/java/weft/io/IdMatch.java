package weft.io;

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

  void check(List<String> ids, Lines edges, Lines docs, boolean byLineNumber, List<String> notes) {
    int unknown = ids.size() - documents;
    if (unknown == 0) {
      return;
    }
    List<String> edgeOnly = ids.subList(documents, ids.size());
    if (byLineNumber) {
      throw edges.error(
          firstLineWithoutDocument,
          "no document has the id "
              + Messages.quote(edgeOnly.getFirst())
              + ": "
              + docs.path()
              + " was read as one text per line, with ids from 0 to "
              + (documents - 1)
              + " (see --docs-separator and --docs-columns)");
    }
    int matched = inEdges.cardinality() - unknown;
    if (matched == 0) {
      throw edges.error(
          firstLineWithoutDocument,
          "no id matches a document's: the edges have "
              + samples(edgeOnly)
              + " and "
              + docs.path()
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

  private static String samples(List<String> ids) {
    List<String> quoted = new ArrayList<>();
    for (String id : ids.subList(0, Math.min(SAMPLES, ids.size()))) {
      quoted.add(Messages.quote(id));
    }
    return String.join(", ", quoted);
  }
}
