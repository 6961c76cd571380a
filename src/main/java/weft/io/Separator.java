package weft.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What stands between the fields of a row. */
public enum Separator {
  TAB('\t'),
  SEMICOLON(';'),
  COMMA(','),
  /** Any run of spaces. */
  SPACE(' '),
  /** Nothing: each line is one text. */
  NONE('\n');

  /** Twice the widest features. A field takes far more memory than its characters in a file. */
  static final int MOST_FIELDS = 1 << 22;

  /** For whoever knows the line to turn into a message. */
  static final class TooManyFields extends RuntimeException {
    private static final long serialVersionUID = 1;

    TooManyFields() {
      super("the row has over " + MOST_FIELDS + " fields");
    }
  }

  final char character;

  Separator(char character) {
    this.character = character;
  }

  /** The fields of one line, without the blanks round them. Quotes are ordinary characters. */
  List<String> split(String line) {
    List<String> fields = new ArrayList<>(4);
    for (int from = 0, to; from <= line.length(); from = to + 1) {
      to = line.indexOf(character, from);
      to = to < 0 ? line.length() : to;
      addField(fields, line.substring(from, to));
    }
    return fields;
  }

  /** As {@link #split}, but a field that is wholly in quotes loses them. */
  List<String> splitUnquoting(String line) {
    List<String> fields = split(line);
    for (int i = 0; i < fields.size(); i++) {
      String field = fields.get(i);
      if (field.length() >= 2 && field.startsWith("\"") && field.endsWith("\"")) {
        fields.set(i, field.substring(1, field.length() - 1).replace("\"\"", "\"").strip());
      }
    }
    return fields;
  }

  void addField(List<String> fields, String field) {
    if (fields.size() == MOST_FIELDS) {
      throw new TooManyFields();
    }
    String stripped = field.strip();
    if (this != SPACE || !stripped.isEmpty()) {
      fields.add(stripped);
    }
  }

  String adjective() {
    return name().toLowerCase(Locale.ROOT) + "-separated";
  }
}
