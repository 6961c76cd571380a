package weft.io;

import java.util.List;

/** Records whose named fields hold any number of scalars: JSON objects, or Parquet's rows. */
interface Records {
  /** The form's name for people. */
  String form();

  /** Moves to the next record, and says whether there is one. */
  boolean next();

  /** The record's place in its {@link Origin}. */
  int number();

  /** Those of the current record. An index that pandas stored without a name has an empty one. */
  List<String> names();

  /** A field's scalars as text that keeps numbers exact. Null has none. */
  List<String> scalars(int field);

  /** The field that the user chose, or {@link Columns#MISSING}. */
  default int chosen(String choice) {
    return Columns.chosen(names(), 0, choice);
  }

  /** The field that is named as ids are, or {@link Columns#MISSING}. */
  default int usualId() {
    int named = Columns.find(names(), Documents.ID_NAMES);
    return named != Columns.MISSING ? named : names().indexOf("");
  }

  default String text(int field) {
    List<String> scalars = scalars(field);
    return scalars.size() == 1 ? scalars.getFirst() : String.join(" ", scalars);
  }
}
