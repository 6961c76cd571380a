package weft.io;

import java.util.List;

/** Numbers the ids of a network's nodes, and refuses those that could not be written back. */
final class NodeIds {
  static final int LONGEST_ID = 10_000;

  private final Numbering numbering = new Numbering();

  /** The node called {@code id} in {@code row}; a new id gets the next number. */
  int node(String id, Places places, int line, String row) {
    int known = numbering.size();
    int node = numbering.numberOf(id);
    if (node == known) {
      check(id, places, line, row);
    }
    return node;
  }

  static void check(String id, Places places, int line, String row) {
    if (id.isEmpty()) {
      throw places.error(line, "an id is empty in " + Messages.quote(row));
    }
    if (id.length() > LONGEST_ID) {
      throw places.error(line, "an id is longer than " + LONGEST_ID + " characters");
    }
    if (!fitsOnOneLine(id)) {
      throw places.error(
          line, "the id " + Messages.quote(id) + " holds a tab, a line break or a control code");
    }
  }

  /** Numbers ids that have passed the {@link #check}. */
  void number(NameBatch checked) {
    checked.number(numbering);
  }

  /** The nodes so far, for other threads to look up. */
  StringIntMap snapshot() {
    return numbering.numbers().snapshot();
  }

  /** The node whose id is this number. */
  int numbered(int number) {
    return numbering.numberOf(Integer.toString(number));
  }

  /** The node called {@code id}, or {@link StringIntMap#ABSENT}. */
  int find(String id) {
    return numbering.find(id);
  }

  int size() {
    return numbering.size();
  }

  List<String> list() {
    return numbering.names();
  }

  static boolean fitsOnOneLine(String id) {
    int plain = 0;
    while (plain < id.length() && id.charAt(plain) >= ' ' && id.charAt(plain) <= '~') {
      plain++;
    }
    for (int i = plain, c; i < id.length(); i += Character.charCount(c)) {
      c = id.codePointAt(i);
      if (Messages.isControl(c) || Character.getType(c) == Character.SURROGATE) {
        return false;
      }
    }
    return true;
  }
}
