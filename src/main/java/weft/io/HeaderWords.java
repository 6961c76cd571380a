package weft.io;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges whether a first row without the usual names, such as {@code user,item}, is a header. */
final class HeaderWords {
  enum Verdict {
    ROW,
    UNSURE,
    HEADER
  }

  private static final int LEAST_ROWS = 3;
  private static final int LONGEST_NAME = 40;
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_:][\\p{L}_:. -]*[012]?");

  /** What people call the things at the ends of an edge. */
  private static final Pattern NOUN =
      Pattern.compile(
          "(?i)(.*[_:. -])?(id|name|node|vertex|source|target|user|item|author|paper|article|doc"
              + "|document|page|url|reference|follower|followee|friend|parent|child|head|tail"
              + "|sender|receiver|recipient|origin|customer|product|movie|person|gene|protein"
              + "|entity|subject|object|left|right|quelle|ziel|von|nach)[_ ]?(id|name|[ab12])?");

  private HeaderWords() {}

  /** The first row's two ids are the candidates; the other rows show what ids look like. */
  static Verdict judge(List<List<String>> rows) {
    List<String> first = rows.getFirst();
    if (first.size() < 2 || !isPlain(first.get(0)) || !isPlain(first.get(1))) {
      return Verdict.ROW;
    }
    List<String> names = first.subList(0, 2);
    List<List<String>> others = rows.stream().filter(row -> !row.equals(first)).toList();
    Set<String> ids = new HashSet<>();
    others.forEach(row -> ids.addAll(row.subList(0, Math.min(2, row.size()))));
    if (others.isEmpty() || !Collections.disjoint(ids, names)) {
      return Verdict.ROW;
    }
    boolean unlike = Collections.disjoint(looks(ids), looks(names));
    // "user1" is a name above "9606.ENSP1", and an id above "user7".
    boolean named =
        names.stream().allMatch(name -> isNoun(name) && (unlike || !look(name).contains("9")));
    boolean namesNumbers = namesNumbers(first, others);
    if ((named && unlike) || (namesNumbers && (named || unlike))) {
      return Verdict.HEADER;
    }
    return named || (unlike && others.size() >= LEAST_ROWS) ? Verdict.UNSURE : Verdict.ROW;
  }

  /** The same for rows of an id and its text, such as {@code user,bio}. */
  static Verdict judgeDocuments(List<List<String>> rows) {
    List<String> first = rows.getFirst();
    List<String> ids =
        rows.stream().skip(1).filter(row -> !row.isEmpty()).map(List::getFirst).toList();
    boolean named =
        first.size() > 1
            && isNoun(first.getFirst())
            && first.stream().allMatch(name -> isPlain(name) && !name.contains(" "));
    boolean unlike = named && !ids.isEmpty() && !looks(ids).contains(look(first.getFirst()));
    return unlike ? Verdict.HEADER : Verdict.ROW;
  }

  static boolean isNoun(String name) {
    return name.length() <= LONGEST_NAME && NOUN.matcher(name).matches();
  }

  /** For each text, the kinds of character that it holds. */
  static Set<String> looks(Collection<String> texts) {
    return texts.stream().map(HeaderWords::look).collect(Collectors.toSet());
  }

  private static String look(String text) {
    BitSet kinds = new BitSet();
    text.chars().limit(LONGEST_NAME).map(HeaderWords::kind).forEach(kinds::set);
    return kinds.stream().mapToObj(Character::toString).collect(Collectors.joining());
  }

  private static int kind(int c) {
    if (Character.isDigit(c)) {
      return '9';
    }
    if (Character.isUpperCase(c)) {
      return 'A';
    }
    return Character.isLowerCase(c) ? 'a' : Character.isLetter(c) ? 'o' : c < 128 ? c : '?';
  }

  private static boolean isPlain(String field) {
    return field.length() <= LONGEST_NAME && PLAIN.matcher(field).matches();
  }

  /** Whether a word stands above a third column of numbers. */
  private static boolean namesNumbers(List<String> first, List<List<String>> others) {
    return first.size() > 2
        && isPlain(first.get(2))
        && !Weights.resemblesOne(first.get(2))
        && others.stream().allMatch(row -> row.size() > 2 && Weights.resemblesOne(row.get(2)));
  }
}
