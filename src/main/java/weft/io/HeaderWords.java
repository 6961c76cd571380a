package weft.io;

import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges whether a first row, such as {@code user,item}, is a header. */
final class HeaderWords {
  enum Verdict {
    ROW,
    UNSURE,
    HEADER
  }

  private static final int LEAST_ROWS = 3;
  private static final int LONGEST_NAME = 40;
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_:][\\p{L}_:. -]*[012]?");

  /** What tells the ids of a series apart. */
  private static final Pattern COUNTER =
      Pattern.compile("(?:[0-9]+|(?<=[a-z])[A-Z]|(?<=[_ ])\\p{L})$");

  /** What people call the things at the ends of an edge. */
  private static final Pattern NOUN =
      Pattern.compile(
          "(?i)(.*[_:. -])?(id|name|node|vertex|source|target|user|item|author|paper|article|doc"
              + "|document|page|url|reference|follower|followee|friend|parent|child|head|tail"
              + "|sender|receiver|recipient|origin|customer|product|movie|person|gene|protein"
              + "|entity|subject|object|left|right|quelle|ziel|von|nach)[_ ]?(id|name|[ab12])?");

  private static final Pattern TEXT =
      Pattern.compile(
          "(?i)(.*[_:.-])?(text|bio|biography|about|review|comment|tweet|post|message|note|caption"
              + "|plot|overview|sentence|word|keyword|title|abstract|desc|description)s?");

  private HeaderWords() {}

  /** The first row's two ids are the candidates; the other rows show what ids look like. */
  static Verdict judge(List<List<String>> rows) {
    List<String> first = rows.getFirst();
    if (first.size() > 2 && first.getFirst().isEmpty() && !first.get(1).isEmpty()) {
      // pandas leaves its index column without a name.
      return judge(rows.stream().map(row -> row.stream().skip(1).toList()).toList());
    }
    if (first.size() < 2 || !isPlain(first.get(0)) || !isPlain(first.get(1))) {
      return Verdict.ROW;
    }
    List<String> names = first.subList(0, 2);
    List<List<String>> others = rows.stream().filter(row -> !row.equals(first)).toList();
    Set<String> ids = idsOf(others);
    if (others.isEmpty() || !Collections.disjoint(ids, names) || isOfASeries(first, others)) {
      return Verdict.ROW;
    }
    boolean unlike = Collections.disjoint(looks(ids), looks(names));
    // "user1" is a name above "9606.ENSP1", and an id above "u7".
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
    if (!unlike) {
      return Verdict.ROW;
    }
    // Otherwise it may be a text of one word.
    boolean namesText = first.size() > 2 || TEXT.matcher(first.get(1)).matches();
    return namesText ? Verdict.HEADER : Verdict.UNSURE;
  }

  /**
   * Judges a row that has a header's usual names. {@code node1,node2} is an edge beside {@code
   * node2,node3}, and a header above {@code TP53,MDM2}.
   *
   * @param areAll the file has no more rows than these
   */
  static Verdict judgeUsual(List<String> row, List<List<String>> rows, boolean areAll) {
    List<List<String>> others = rows.stream().filter(other -> !other.equals(row)).toList();
    List<String> names = row.stream().limit(2).toList();
    Set<String> ids = idsOf(others);
    if (isOfASeries(row, others)) {
      return areAll || !Collections.disjoint(ids, names) ? Verdict.ROW : Verdict.UNSURE;
    }
    return row.size() == 2 && ids.containsAll(names) ? Verdict.UNSURE : Verdict.HEADER;
  }

  private static Set<String> idsOf(List<List<String>> rows) {
    return rows.stream().flatMap(row -> row.stream().limit(2)).collect(Collectors.toSet());
  }

  /** Whether it starts as another row does, but for a counter. */
  private static boolean isOfASeries(List<String> row, List<List<String>> others) {
    String series = row.isEmpty() ? "" : series(row.getFirst());
    return !series.isEmpty()
        && others.stream()
            .anyMatch(other -> !other.isEmpty() && series(other.getFirst()).equals(series))
        && !namesNumbers(row, others);
  }

  /** The id with its counter's look in place of the counter, or nothing if it has none. */
  private static String series(String id) {
    Matcher counter = COUNTER.matcher(id);
    return id.length() <= LONGEST_NAME && counter.find() && counter.start() > 0
        ? id.substring(0, counter.start()) + look(counter.group())
        : "";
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
