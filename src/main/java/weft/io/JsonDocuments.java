package weft.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Documents in JSON Lines: one object a line, with an id and text fields. */
final class JsonDocuments implements Documents {
  private final JsonFactory json =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Lines.LONGEST_LINE).build())
          .build();
  private final Lines lines;
  private final List<String> chosen;
  private final Set<String> textFields = new LinkedHashSet<>();
  private final List<String> names = new ArrayList<>();
  private final List<String> values = new ArrayList<>();
  private String idField;

  JsonDocuments(Lines lines, List<String> chosen) {
    this.lines = lines;
    this.chosen = chosen;
    this.idField = chosen.isEmpty() ? "" : chosen.getFirst();
  }

  @Override
  public @Nullable Document next() {
    String line;
    do {
      line = lines.next();
    } while (line != null && line.isBlank());
    if (line == null) {
      if (textFields.isEmpty()) {
        throw lines.error(1, "no object has a text field; name it with --docs-columns ID,TEXT");
      }
      return null;
    }
    parse(line);
    return new Document(lines.number(), id(), text());
  }

  @Override
  public void report(List<String> notes) {
    StringJoiner texts = new StringJoiner(" and ");
    textFields.forEach(name -> texts.add(Messages.quote(name)));
    notes.add(
        lines.path() + ": JSON Lines; ids in " + Messages.quote(idField) + ", text in " + texts);
  }

  private String id() {
    int field =
        idField.isEmpty() ? Columns.find(names, ID_NAMES) : Columns.chosen(names, 0, idField);
    if (field == Columns.MISSING) {
      throw lines.error(
          lines.number(),
          "no id among the fields " + Columns.list(names) + "; see --docs-columns ID,TEXT");
    }
    idField = names.get(field);
    return values.get(field).strip();
  }

  /** Looks the fields up anew in each object, since writers leave out those that are null. */
  private String text() {
    List<Integer> fields = new ArrayList<>();
    if (chosen.isEmpty()) {
      fields.addAll(Columns.findAll(names, TEXT_NAMES));
    } else {
      chosen.subList(1, chosen.size()).forEach(name -> fields.add(Columns.chosen(names, 0, name)));
    }
    StringJoiner text = new StringJoiner(" ");
    for (int field : fields) {
      if (field != Columns.MISSING) {
        textFields.add(names.get(field));
        text.add(values.get(field));
      }
    }
    return text.toString();
  }

  private void parse(String line) {
    names.clear();
    values.clear();
    try (JsonParser parser = json.createParser(line)) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
        names.add(parser.currentName());
        values.add(value(parser));
      }
      if (isObject && parser.nextToken() == null) {
        return;
      }
    } catch (IOException e) {
      throw lines.error(lines.number(), "broken JSON in " + Messages.quote(line));
    }
    throw lines.error(lines.number(), "expected one JSON object, not " + Messages.quote(line));
  }

  /** The next value as written, so that numbers stay exact. Nested values are joined by spaces. */
  private static String value(JsonParser parser) throws IOException {
    StringJoiner text = new StringJoiner(" ");
    int depth = 0;
    do {
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
        text.add(parser.getText());
      }
    } while (depth > 0);
    return text.toString();
  }
}
