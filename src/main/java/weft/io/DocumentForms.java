package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import weft.core.WeftException;

/** Tells from its first lines which form a file of documents has. */
final class DocumentForms {
  private static final List<Separator> SEPARATORS =
      List.of(Separator.TAB, Separator.SEMICOLON, Separator.COMMA);

  private DocumentForms() {}

  static Origin origin(Path path, Charset charset) {
    ParquetRows rows = ParquetRows.open(path);
    if (rows != null) {
      return rows;
    }
    return FolderDocuments.fill(path)
        ? new FolderDocuments(path, charset)
        : new Lines(path, charset);
  }

  static Documents open(Origin origin, Layout layout, TextRules rules) {
    WeftException.require(layout.columns().size() != 1, "--docs-columns takes ID,TEXT[,TEXT...]");
    return switch (origin) {
      case ParquetRows rows -> new RecordDocuments(rows, rows, layout.columns());
      case FolderDocuments files -> files;
      default -> inLines((Lines) origin, layout, rules);
    };
  }

  private static Documents inLines(Lines lines, Layout layout, TextRules rules) {
    Preview preview = new Preview(lines, layout, "--docs", false);
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("documents");
    }
    if (preview.stated() == Separator.NONE) {
      return new LineDocuments(lines);
    }
    if (JsonLines.fill(preview)) {
      return new RecordDocuments(lines, new JsonLines(lines), layout.columns());
    }
    Preview.Shape shape =
        preview.findHeader(SEPARATORS, names -> TableDocuments.isHeader(names, layout.columns()));
    if (shape == null) {
      if (rules.language() != TextRules.Language.SEGMENTED && holdsNumbers(preview.texts())) {
        throw lines.error(
            preview.firstLine(),
            "expected text but found numbers in "
                + Messages.quote(preview.texts().getFirst())
                + "; feature rows go to --features, and numbered words need --language segmented");
      }
      Separator separator =
          Objects.requireNonNullElseGet(preview.stated(), () -> guess(lines, preview, layout));
      if (separator == Separator.NONE) {
        return new LineDocuments(lines);
      }

      shape = preview.withUnusualHeader(separator, HeaderWords::judgeDocuments);
      if (!shape.hasHeader()) {
        preview.refuseUnknownHeader(separator, 1);
        refuseTitle(lines, preview, layout, separator);
      }
    }
    return new TableDocuments(lines, shape, layout.columns());
  }

  private static Separator guess(Lines lines, Preview preview, Layout layout) {
    List<String> texts = preview.texts();
    if (texts.getFirst().indexOf('\t') >= 0 || preview.mostlyHolds(Separator.TAB)) {
      return Separator.TAB;
    }
    boolean isTable = layout.header() == Layout.Header.YES || !layout.columns().isEmpty();
    for (Separator separator : List.of(Separator.SEMICOLON, Separator.COMMA)) {
      if (isTable
          ? texts.getFirst().indexOf(separator.character) >= 0
          : startWithIds(texts, separator)) {
        return separator;
      }
    }
    if (isTable) {
      throw lines.error(preview.firstLine(), "the line has no columns; see --docs-separator");
    }
    if (Columns.find(texts.subList(0, 1), Documents.TEXT_NAMES) != Columns.MISSING) {
      throw lines.error(
          preview.firstLine(),
          Messages.quote(texts.getFirst())
              + " may be a header; remove it, or say --docs-separator none");
    }
    if (texts.size() > 1 && startWithNumbers(texts)) {
      throw lines.error(
          preview.firstLine(),
          "the lines start with numbers; say --docs-separator space if those are ids, or none");
    }
    return Separator.NONE;
  }

  /** A spreadsheet pads a title with separators, so it looks like an id without a text. */
  private static void refuseTitle(
      Lines lines, Preview preview, Layout layout, Separator separator) {
    List<List<String>> rows = preview.fields(separator);
    if (layout.header() == Layout.Header.AUTO
        && rows.size() > 2
        && rows.getFirst().size() == 1
        && rows.getFirst().getFirst().contains(" ")
        && !Preview.isComment(rows.getFirst().getFirst())
        && rows.stream().skip(1).noneMatch(row -> row.getFirst().contains(" "))) {
      throw lines.error(
          preview.firstLine(),
          Messages.quote(preview.texts().getFirst())
              + " may be a title or an id; remove it, or say --docs-header no");
    }
  }

  /** Whether most lines start with a word of their own and the separator, as prose does not. */
  private static boolean startWithIds(List<String> texts, Separator separator) {
    Set<String> ids = new HashSet<>();
    for (String text : texts) {
      int end = text.indexOf(separator.character);
      if (end < 0 || text.lastIndexOf(' ', end) >= 0) {
        continue;
      }
      // A quoted text may go on over the next lines, so they prove nothing.
      if (text.startsWith("\"", end + 1)) {
        return true;
      }
      ids.add(text.substring(0, end));
    }
    return 2 * ids.size() > texts.size();
  }

  private static boolean startWithNumbers(List<String> texts) {
    for (String text : texts) {
      int end = text.indexOf(' ');
      if (!Numbers.isDigits(end < 0 ? text : text.substring(0, end))) {
        return false;
      }
    }
    return true;
  }

  /** Whether nearly all that follows the ids is numbers or {@code index:value} pairs. */
  private static boolean holdsNumbers(List<String> texts) {
    int numbers = 0;
    int words = 0;
    for (String text : texts) {
      String start = text.substring(0, Math.min(text.length(), 200));
      List<String> fields = Separator.SPACE.split(start.replace('\t', ' ').replace(',', ' '));
      for (int i = 1; i < fields.size(); i++) {
        if (Numbers.consistsOf(fields.get(i), "+-.:eE")) {
          numbers++;
        } else {
          words++;
        }
      }
    }
    return numbers > 3 * words && numbers >= texts.size();
  }
}
