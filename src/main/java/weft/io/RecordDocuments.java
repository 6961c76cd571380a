package weft.io;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Documents in JSON Lines or Parquet: records with an id and text fields. */
final class RecordDocuments implements Documents {
  private final Origin origin;
  private final Records records;
  private final List<String> chosen;
  private final RecordIds ids;
  private final Set<String> textNames = new LinkedHashSet<>();
  private List<String> names = List.of();
  private List<Integer> textFields = List.of();

  RecordDocuments(Origin origin, Records records, List<String> chosen) {
    this.origin = origin;
    this.records = records;
    this.chosen = chosen;
    this.ids = new RecordIds(origin, records, chosen, "--docs-columns ID,TEXT");
  }

  @Override
  public @Nullable Document next() {
    if (records.next()) {
      return new Document(records.number(), ids.current(), text());
    }
    if (records.number() > 0) {
      requireTextFields();
    }
    return null;
  }

  @Override
  public void report(List<String> notes) {
    StringJoiner texts = new StringJoiner(" and ");
    textNames.forEach(name -> texts.add(Messages.quote(name)));
    notes.add(origin.path() + ": " + ids.describe() + ", text in " + texts);
  }

  /** Writers of JSON leave out the fields that are null, so each record may have others. */
  private String text() {
    if (!names.equals(records.names())) {
      names = List.copyOf(records.names());
      textFields =
          chosen.isEmpty()
              ? Columns.findAll(names, TEXT_NAMES)
              : chosen.stream().skip(1).map(records::chosen).filter(at -> at >= 0).toList();
      textFields.forEach(field -> textNames.add(names.get(field)));
    }
    StringJoiner text = new StringJoiner(" ");
    textFields.forEach(field -> text.add(records.text(field)));
    if (text.length() > Lines.LONGEST_LINE) {
      throw origin.error(records.number(), TOO_LONG);
    }
    return text.toString();
  }

  private void requireTextFields() {
    if (textNames.size() < Math.max(1, chosen.size() - 1)) {
      throw origin.error(
          1,
          "a text field is missing among "
              + Columns.list(names)
              + "; name each once with --docs-columns ID,TEXT");
    }
  }
}
