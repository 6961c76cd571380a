package weft.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.network.Labels;

/** Gathers the labels of one file, and checks them against the nodes. */
final class LabelBuilder {
  private static final int SAMPLES = 3;

  private final Origin lines;
  private final Numbering ids;
  private final int documents;
  private final Numbering classes = new Numbering();
  private final IntList lineOfClass = new IntList();
  private final IntList nodeOfLabel = new IntList();
  private final IntList classOfLabel = new IntList();
  private final Tally unknown = new Tally();
  private final List<String> unknownIds = new ArrayList<>();
  private int linesInOrder;
  private int lastLineInOrder;
  private int filledLinesInOrder;

  LabelBuilder(Origin lines, Numbering ids, int documents) {
    this.lines = lines;
    this.ids = ids;
    this.documents = documents;
  }

  /** An empty name is no label. */
  void add(int line, String id, List<String> names) {
    if (id.isEmpty()) {
      throw lines.error(line, "an id is empty beside " + Columns.list(names));
    }
    int node = ids.find(id);
    for (String name : names) {
      if (name.isEmpty()) {
        continue;
      }
      if (name.length() > NodeIds.LONGEST_ID) {
        throw lines.error(line, "a label is longer than " + NodeIds.LONGEST_ID + " characters");
      }
      if (node == StringIntMap.ABSENT) {
        unknown.add(line);
        if (unknownIds.size() < SAMPLES) {
          unknownIds.add(id);
        }
        continue;
      }
      nodeOfLabel.add(node);
      classOfLabel.add(classes.numberOf(name));
      if (lineOfClass.size() < classes.size()) {
        lineOfClass.add(line);
      }
    }
  }

  /** The labels of the next node, in a file without ids. */
  void addInOrder(int line, List<String> names) {
    int place = linesInOrder++;
    lastLineInOrder = line;
    if (!names.equals(List.of(""))) {
      filledLinesInOrder = linesInOrder;
    }
    if (documents == 0) {
      add(line, Integer.toString(place), names);
    } else if (place < documents) {
      add(line, ids.names().get(place), names);
    }
  }

  String order() {
    return documents > 0 ? "in the documents' order" : "the ids being line numbers from 0";
  }

  Labels build(List<String> notes) {
    if (linesInOrder > 0) {
      requireOneLineForEachNode();
    }
    if (nodeOfLabel.size() == 0) {
      throw unknown.count() == 0
          ? lines.holdsNo("labels")
          : lines.error(
              unknown.firstLine(),
              "no id matches a node's: the labels have %s and the nodes are %s"
                  .formatted(IdMatch.samples(unknownIds), IdMatch.samples(ids.names())));
    }
    Csr members = members();
    Tally lonely = new Tally();
    for (int label = 0; label < members.rows(); label++) {
      if (members.length(label) == 1) {
        lonely.add(lineOfClass.get(label));
      }
    }
    List<String> kept =
        IntStream.range(0, members.rows())
            .filter(label -> members.length(label) > 1)
            .mapToObj(classes.names()::get)
            .sorted()
            .toList();
    if (kept.size() < 2) {
      throw lines.error(
          lineOfClass.get(0),
          "two classes of two or more nodes are needed, but "
              + (kept.isEmpty()
                  ? "each class has one node, such as " + IdMatch.samples(classes.names())
                  : "there is only " + Messages.quote(kept.getFirst())));
    }
    Csr ofNode = members.select(kept.stream().mapToInt(classes::find).toArray()).transpose();
    Labels labels = new Labels(kept, ofNode);
    notes.add(
        lines.path()
            + ": "
            + kept.size()
            + " classes on "
            + ofNode.filledRows()
            + " of "
            + Messages.count(ids.size(), "node")
            + (labels.isMultiLabel() ? ", some with several" : "")
            + (ofNode.filledRows() < ids.size() ? "; the others are left out of the scores" : ""));
    unknown.report(notes, lines, "skipped, for want of such a node,", "label");
    lonely.report(notes, lines, "left out, as only one node has it,", "label");
    return labels;
  }

  /** Blank lines after the last document do no harm. */
  private void requireOneLineForEachNode() {
    String read = "the file was read as one label per line, and has " + linesInOrder + " lines";
    if (documents > 0) {
      if (linesInOrder < documents || filledLinesInOrder > documents) {
        throw lines.error(
            lastLineInOrder, read + ", but there are " + Messages.count(documents, "document"));
      }
      return;
    }
    for (String id : ids.names()) {
      if (!Numbers.isDigits(id) || Numbers.parse(id) >= linesInOrder) {
        throw lines.error(
            lastLineInOrder,
            read
                + ", but the id "
                + Messages.quote(id)
                + " is no line number from 0; give the documents too, or rows of id and label");
      }
    }
  }

  /** Row c lists the nodes of class c, each once. */
  private Csr members() {
    long[] pairs = new long[nodeOfLabel.size()];
    Arrays.setAll(pairs, i -> (long) classOfLabel.get(i) << 32 | nodeOfLabel.get(i));
    Arrays.sort(pairs);
    int[] counts = new int[classes.size() + 1];
    IntList nodes = new IntList();
    for (int i = 0; i < pairs.length; i++) {
      if (i == 0 || pairs[i] != pairs[i - 1]) {
        counts[(int) (pairs[i] >>> 32)]++;
        nodes.add((int) pairs[i]);
      }
    }
    float[] ones = new float[nodes.size()];
    Arrays.fill(ones, 1);
    return new Csr(ids.size(), Csr.countsToOffsets(counts), nodes.toArray(), ones);
  }
}
