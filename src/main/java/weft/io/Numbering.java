package weft.io;

import java.util.List;

/** Numbers distinct strings from 0, in order of first appearance. For one thread at a time. */
final class Numbering {
  private final StringIntMap numbers = new StringIntMap();
  private final IntList positions = new IntList();
  private final Keys asked = new Keys();

  static Numbering of(List<String> distinct) {
    Numbering numbering = new Numbering();
    NameBatch batch = new NameBatch();
    for (String name : distinct) {
      if (batch.add(name) == NameBatch.FULL) {
        batch.number(numbering);
        batch.clear();
      }
    }
    batch.number(numbering);
    return numbering;
  }

  boolean has(String name) {
    return find(name) != StringIntMap.ABSENT;
  }

  /** The number of {@code name}; a new name gets the next one. */
  int numberOf(String name) {
    int key = ask(name);
    return numberOf(asked, key, asked.hash(key));
  }

  int numberOf(Keys names, int key, int hash) {
    int number = numbers.get(names, key, hash);
    if (number == StringIntMap.ABSENT) {
      number = size();
      positions.add(numbers.put(names, key, hash, number));
    }
    return number;
  }

  /** The number of {@code name}, or {@link StringIntMap#ABSENT}. */
  int find(String name) {
    int key = ask(name);
    return numbers.get(asked, key, asked.hash(key));
  }

  int size() {
    return positions.size();
  }

  /** For looking up only. */
  StringIntMap numbers() {
    return numbers;
  }

  /** The names so far. */
  List<String> names() {
    return new NameList(numbers.keys().snapshot(), positions);
  }

  private int ask(String name) {
    asked.clear();
    return asked.add(name);
  }
}
