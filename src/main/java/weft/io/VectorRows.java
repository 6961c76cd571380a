package weft.io;

import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import weft.core.WeftException;

/** Gives each node the first vector that a file has for its id. */
final class VectorRows {
  private VectorRows() {}

  /**
   * Fills {@code rows}, and notes how the file was read.
   *
   * @param nodeOf numbers an id that is known to be well formed
   */
  static void read(
      Path path,
      VectorRecords records,
      ToIntFunction<String> nodeOf,
      WaitingRows rows,
      List<String> notes) {
    int width = records.width();
    WeftException.require(
        width >= 1 && width <= FeatureShape.MOST_COLUMNS,
        "%s: its vectors have %,d values, and Weft takes 1 to %,d",
        path,
        width,
        FeatureShape.MOST_COLUMNS);
    SkippedRecords repeated = new SkippedRecords();
    SkippedRecords nameless = new SkippedRecords();
    float[] values = new float[width];
    int zeros = 0;
    for (String id; (id = records.next()) != null; ) {
      records.values(values);
      if (id.isBlank() || records.isCut(id)) {
        nameless.add(records);
      } else if (rows.addValues(nodeOf.applyAsInt(checked(id, records)), 0, values)
          != WaitingRows.Outcome.NEW) {
        repeated.add(records);
      } else if (VectorRecords.isZero(values)) {
        zeros++;
      }
    }
    WeftException.require(!rows.nodes().isEmpty(), "%s: holds no vectors", path);
    notes.add(
        "%s: %s; %s of %s%s"
            .formatted(
                path,
                records.form(),
                Messages.count(rows.nodes().cardinality(), "vector"),
                Messages.count(width, "value"),
                zeros > 0 ? ", " + zeros + " of them all zeros" : ""));
    repeated.report(notes, "repeated id");
    nameless.report(notes, "blank or cut-off id");
  }

  private static String checked(String id, VectorRecords records) {
    if (id.length() > NodeIds.LONGEST_ID || !NodeIds.fitsOnOneLine(id)) {
      throw new WeftException(
          "%s: the id %s holds a control code, or is longer than %s characters"
              .formatted(records.where(), Messages.quote(id), NodeIds.LONGEST_ID));
    }
    return id;
  }
}
