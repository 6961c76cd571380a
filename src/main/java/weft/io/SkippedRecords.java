package weft.io;

import java.util.List;

/** Counts vectors of one kind, for a note that names the first. */
final class SkippedRecords {
  private int count;
  private String first = "";

  void add(VectorRecords records) {
    if (count++ == 0) {
      first = records.where();
    }
  }

  void report(List<String> notes, String noun) {
    if (count > 0) {
      notes.add(Tally.note(first, "skipped", count, noun));
    }
  }
}
