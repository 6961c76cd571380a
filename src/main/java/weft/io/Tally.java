package weft.io;

import java.util.List;

/** Counts the lines of one kind, for a note that names the first. */
final class Tally {
  private int count;
  private int firstLine;

  void add(int line) {
    if (count++ == 0) {
      firstLine = line;
    }
  }

  /** Adds those of a chunk that comes after {@code linesBefore} lines. */
  void addAll(Tally chunk, int linesBefore) {
    if (count == 0) {
      firstLine = linesBefore + chunk.firstLine;
    }
    count += chunk.count;
  }

  int count() {
    return count;
  }

  int firstLine() {
    return firstLine;
  }

  /** Adds a note such as "edges.tsv:7: dropped 230 self-loops", unless there were none. */
  void report(List<String> notes, Places places, String verb, String noun) {
    if (count > 0) {
      notes.add(note(places.where(firstLine), verb, count, noun));
    }
  }

  static String note(String where, String verb, int count, String noun) {
    String first = count > 1 ? ", the first here" : "";
    return where + ": " + verb + " " + Messages.count(count, noun) + first;
  }
}
