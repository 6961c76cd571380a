package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import weft.core.Csr;
import weft.network.Graph;
import weft.network.HiddenLinks;
import weft.network.LinkPairs;

/** Writes a split as {@code train.tsv} and {@code test.tsv}, without headers. */
public final class SplitFiles {
  private final List<String> fields;

  private SplitFiles(List<String> ids) {
    fields = ids.stream().map(SplitFiles::field).toList();
  }

  /** Writes into {@code out}, a new or empty folder, which appears whole or not at all. */
  public static void write(HiddenLinks split, Path out) {
    try (StagedFolder folder = new StagedFolder(out, _ -> Set.of())) {
      SplitFiles files = new SplitFiles(split.train().ids());
      folder.write("train.tsv", bytes -> files.writeEdges(split.train().graph(), bytes));
      folder.write("test.tsv", bytes -> files.writePairs(split.test(), bytes));
      folder.publish();
    }
  }

  private void writeEdges(Graph graph, OutputStream out) throws IOException {
    Csr edges = graph.edges();
    boolean weighted = !edges.hasEqualValues();
    for (int source = 0; source < edges.rows(); source++) {
      for (int entry = edges.start(source); entry < edges.end(source); entry++) {
        int target = edges.indices()[entry];
        if (graph.directed() || source < target) {
          writeRow(source, target, weighted ? "\t" + edges.values()[entry] : "", out);
        }
      }
    }
  }

  private void writePairs(LinkPairs pairs, OutputStream out) throws IOException {
    for (int pair = 0; pair < pairs.count(); pair++) {
      writeRow(pairs.left()[pair], pairs.right()[pair], pair < pairs.links() ? "\t1" : "\t0", out);
    }
  }

  private void writeRow(int left, int right, String rest, OutputStream out) throws IOException {
    out.write((fields.get(left) + "\t" + fields.get(right) + rest + "\n").getBytes(UTF_8));
  }

  /** In quotes if it would otherwise be read as a comment, or as quoted. */
  private static String field(String id) {
    return Preview.isComment(id) || id.startsWith("\"") ? '"' + id.replace("\"", "\"\"") + '"' : id;
  }
}
