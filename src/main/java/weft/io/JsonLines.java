package weft.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The objects of a file that has one a line, each seen as named lists of scalars. */
final class JsonLines implements Records {
  private final JsonFactory json =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Lines.LONGEST_LINE)
                  .maxTokenCount(Separator.MOST_FIELDS)
                  .build())
          .build();
  private final Lines lines;
  private final List<String> names = new ArrayList<>();
  private final List<List<String>> values = new ArrayList<>();

  JsonLines(Lines lines) {
    this.lines = lines;
  }

  /** Whether the file is JSON Lines, and nobody has said otherwise. */
  static boolean fill(Preview preview) {
    return preview.stated() == null
        && (isJson(preview.texts().getFirst()) || isJson(preview.texts().getLast()));
  }

  @Override
  public String form() {
    return "JSON Lines";
  }

  @Override
  public int number() {
    return lines.number();
  }

  @Override
  public boolean next() {
    for (String line; (line = lines.next()) != null; ) {
      if (!line.isBlank()) {
        parse(line);
        return true;
      }
    }
    return false;
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public List<String> scalars(int field) {
    return values.get(field);
  }

  private static boolean isJson(String line) {
    String text = line.strip();
    return text.startsWith("{")
        && (text.endsWith("}") || text.substring(1).strip().startsWith("\""));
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
    } catch (StreamConstraintsException e) {
      throw lines.error(
          lines.number(), "the object is too large or too deep: " + Messages.quote(line));
    } catch (IOException e) {
      throw lines.error(lines.number(), "broken JSON in " + Messages.quote(line));
    }
    throw lines.error(lines.number(), "expected one JSON object, not " + Messages.quote(line));
  }

  private static List<String> value(JsonParser parser) throws IOException {
    List<String> scalars = new ArrayList<>(1);
    int depth = 0;
    do {
      JsonToken token = parser.nextToken();
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
        scalars.add(parser.getText());
      }
    } while (depth > 0);
    return scalars;
  }
}
