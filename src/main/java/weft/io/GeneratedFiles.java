package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import weft.core.Csr;
import weft.core.Workers;
import weft.network.Generator;

/** Writes a generated network as {@code edges.tsv}, {@code docs.tsv} and {@code labels.tsv}. */
public final class GeneratedFiles {
  /** About how many words or edges one task formats. */
  private static final int BLOCK_ITEMS = 1 << 16;

  private static final int BLOCKS_PER_THREAD = 4;

  private final Generator network;
  private final StagedFolder folder;
  private final Workers workers;

  private GeneratedFiles(Generator network, StagedFolder folder, Workers workers) {
    this.network = network;
    this.folder = folder;
    this.workers = workers;
  }

  /** Generates into {@code out}, a new or empty folder, which appears whole or not at all. */
  public static void write(Generator.Settings settings, Path out, Workers workers) {
    try (StagedFolder folder = new StagedFolder(out, _ -> Set.of())) {
      GeneratedFiles files = new GeneratedFiles(new Generator(settings), folder, workers);
      files.write("edges.tsv", (int) (settings.edges() / settings.nodes()), files::appendEdges);
      files.write("docs.tsv", settings.wordsPerDocument(), files::appendText);
      files.write("labels.tsv", 1, files::appendLabel);
      folder.publish();
    }
  }

  private void appendEdges(StringBuilder rows, int node) {
    Csr edges = network.graph().edges();
    for (int entry = edges.start(node); entry < edges.end(node); entry++) {
      if (edges.indices()[entry] > node) {
        appendRow(rows, node, network.id(edges.indices()[entry]));
      }
    }
  }

  private void appendText(StringBuilder rows, int node) {
    appendRow(rows, node, network.text(node));
  }

  private void appendLabel(StringBuilder rows, int node) {
    appendRow(rows, node, network.communityName(network.community(node)));
  }

  private void appendRow(StringBuilder rows, int node, String value) {
    rows.append(network.id(node)).append('\t').append(value).append('\n');
  }

  /** Formats a few blocks of nodes at a time on all threads, and writes them in order. */
  private void write(String name, int itemsPerNode, ObjIntConsumer<StringBuilder> rowsOfNode) {
    int blockNodes = Math.ceilDiv(BLOCK_ITEMS, itemsPerNode + 1);
    int roundNodes = blockNodes * BLOCKS_PER_THREAD * workers.threads();
    folder.write(
        name,
        out -> {
          for (int first = 0; first < network.nodes(); first += roundNodes) {
            int count = Math.min(roundNodes, network.nodes() - first);
            for (byte[] block : format(first, count, blockNodes, rowsOfNode)) {
              out.write(block);
            }
          }
        });
  }

  private byte[][] format(
      int first, int count, int blockNodes, ObjIntConsumer<StringBuilder> rowsOfNode) {
    byte[][] blocks = new byte[Math.ceilDiv(count, blockNodes)][];
    workers.forRanges(
        count,
        blockNodes,
        (from, to, _) -> {
          StringBuilder rows = new StringBuilder();
          for (int node = first + from; node < first + to; node++) {
            rowsOfNode.accept(rows, node);
          }
          blocks[from / blockNodes] = rows.toString().getBytes(UTF_8);
        });
    return blocks;
  }
}
