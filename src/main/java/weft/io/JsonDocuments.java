package weft.io;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Documents in JSON Lines: one object a line, with an id and text fields. */
final class JsonDocuments implements Documents {
  private final Lines lines;
  private final List<String> chosen;
  private final Set<String> textFields = new LinkedHashSet<>();
  private final JsonLines objects;
  private String idField;

  JsonDocuments(Lines lines, List<String> chosen) {
    this.lines = lines;
    this.chosen = chosen;
    this.objects = new JsonLines(lines);
    this.idField = chosen.isEmpty() ? "" : chosen.getFirst();
  }

  @Override
  public @Nullable Document next() {
    if (!objects.next()) {
      if (textFields.isEmpty()) {
        throw lines.error(1, "no object has a text field; name it with --docs-columns ID,TEXT");
      }
      return null;
    }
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
    List<String> names = objects.names();
    int field =
        idField.isEmpty() ? Columns.find(names, ID_NAMES) : Columns.chosen(names, 0, idField);
    if (field == Columns.MISSING) {
      throw lines.error(
          lines.number(),
          "no id among the fields " + Columns.list(names) + "; see --docs-columns ID,TEXT");
    }
    idField = names.get(field);
    return objects.text(field).strip();
  }

  /** Looks the fields up anew in each object, since writers leave out those that are null. */
  private String text() {
    List<String> names = objects.names();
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
        text.add(objects.text(field));
      }
    }
    return text.toString();
  }
}
