package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the id of each record in the field that the user chose, or that the first record had. */
final class RecordIds {
  private final Places places;
  private final Records records;
  private final String advice;
  private @Nullable String name;

  /** {@code advice} names the option that chooses the fields, of which the id is the first. */
  RecordIds(Places places, Records records, List<String> chosen, String advice) {
    this.places = places;
    this.records = records;
    this.advice = advice;
    this.name = chosen.isEmpty() ? null : chosen.getFirst();
  }

  String current() {
    int field = name == null ? records.usualId() : records.chosen(name);
    if (field == Columns.MISSING) {
      throw places.error(
          records.number(),
          "no id among the fields " + Columns.list(records.names()) + "; see " + advice);
    }
    name = records.names().get(field);
    return records.text(field).strip();
  }

  String describe() {
    String field = name == null || name.isEmpty() ? "the index" : Messages.quote(name);
    return records.form() + "; ids in " + field;
  }
}
