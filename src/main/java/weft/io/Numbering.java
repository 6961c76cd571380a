package weft.io;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Numbers distinct strings from 0, in order of first appearance. */
final class Numbering {
  private final StringIntMap numbers = new StringIntMap();
  private final List<String> names = new ArrayList<>();

  static Numbering of(List<String> distinct) {
    Numbering numbering = new Numbering();
    for (String name : distinct) {
      int _ = numbering.numberOf(name);
    }
    return numbering;
  }

  boolean has(String name) {
    return find(name) != StringIntMap.ABSENT;
  }

  /** The number of {@code name}; a new name gets the next one. */
  int numberOf(String name) {
    int number = find(name);
    if (number == StringIntMap.ABSENT) {
      number = names.size();
      numbers.put(name, number);
      names.add(name);
    }
    return number;
  }

  /** The number of {@code name}, or {@link StringIntMap#ABSENT}. */
  int find(String name) {
    return numbers.get(name, 0, name.length());
  }

  int size() {
    return names.size();
  }

  List<String> names() {
    return Collections.unmodifiableList(names);
  }
}
