package weft.io;

import static weft.io.Columns.MISSING;

import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Tells from its first lines, and the ids that are known, how a file of labels is laid out. */
record LabelShape(Preview preview, Layout layout, Numbering ids) {
  /** The separator is {@link Separator#NONE} for one label per line. */
  Preview.Shape find() {
    if (preview.stated() != Separator.NONE) {
      Preview.Shape shape = preview.findHeader(Preview.SEPARATORS, this::isHeader);
      if (shape != null) {
        return shape;
      }
    }
    Separator separator = Objects.requireNonNullElseGet(preview.stated(), this::guess);
    if (separator != Separator.NONE) {
      preview.refuseUnknownHeader(separator, 1);
    } else if (layout.header() == Layout.Header.AUTO
        && Columns.find(preview.texts().subList(0, 1), LabelCells.NAMES) != MISSING) {
      return new Preview.Shape(separator, true, preview.firstLine() - 1);
    }
    return preview.withoutKnownHeader(separator);
  }

  private boolean isHeader(List<String> names) {
    boolean namesId = Columns.find(names, Documents.ID_NAMES) != MISSING;
    boolean namesLabel = Columns.find(names, LabelCells.NAMES) != MISSING;
    boolean startsWithId = ids.has(names.getFirst()) || Numbers.isDigits(names.getFirst());
    // "Group Theory" is a label, not the names of two columns.
    boolean isTable = preview.stated() != null || guess() != Separator.NONE;
    return Columns.hasAll(names, layout.columns())
        || (namesId && namesLabel)
        || ((namesId || namesLabel) && !startsWithId && isTable);
  }

  /** Rows with ids all differ, whereas lines that are only labels repeat. */
  private Separator guess() {
    List<String> texts = preview.texts();
    Separator best = preview.likeliest();
    for (Separator separator : Preview.SEPARATORS) {
      best = startingWithIds(separator) > startingWithIds(best) ? separator : best;
    }
    int single = 0;
    for (String text : texts) {
      single += best.split(text).size() < 2 ? 1 : 0;
    }
    int repeats = texts.size() - Set.copyOf(texts).size();
    boolean onlyLabels =
        startingWithIds(best) == 0
            ? single > 0 || (repeats > 0 && best != Separator.TAB)
            : single > 0 && 4 * repeats >= texts.size();
    return onlyLabels && layout.columns().isEmpty() ? Separator.NONE : best;
  }

  private int startingWithIds(Separator separator) {
    int count = 0;
    for (String text : preview.texts()) {
      List<String> fields = separator.splitUnquoting(text);
      count += fields.size() > 1 && ids.has(fields.getFirst()) ? 1 : 0;
    }
    return count;
  }
}
