package weft.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import weft.core.WeftException;

/**
 * Parses rows that hold quotes with FastCSV. It is fed one line at a time, so it takes further
 * lines only while a quote is open, and rows without quotes never pay for it.
 */
final class QuotedRows {
  private final Lines lines;
  private final Separator separator;
  private final Iterator<String[]> records;
  private String pending = "";
  private int fed;

  QuotedRows(Lines lines, Separator separator) {
    this.lines = lines;
    this.separator = separator;
    StringArrayHandler handler =
        StringArrayHandler.builder()
            .maxFields(Separator.MOST_FIELDS)
            .maxRecordSize(Lines.LONGEST_LINE)
            .maxFieldSize(Lines.LONGEST_LINE)
            .build();
    this.records =
        CsvReader.builder()
            .fieldSeparator(separator.character)
            .trimWhitespacesAroundQuotes(
                separator == Separator.COMMA || separator == Separator.SEMICOLON)
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .maxBufferSize(Lines.LONGEST_LINE)
            .build(handler, new Feed())
            .iterator();
  }

  /** The fields of the row that starts with {@code line}, the last line taken. */
  List<String> parse(String line) {
    int number = lines.number();
    pending = line + "\n";
    fed = 0;
    try {
      List<String> fields = new ArrayList<>();
      for (String field : records.next()) {
        separator.addField(fields, field);
      }
      return fields;
    } catch (CsvParseException e) {
      if (e.getCause() instanceof WeftException unreadableLine) {
        throw unreadableLine;
      }
      throw lines.error(
          number, "a quote is left open or is followed by more text in " + Messages.quote(line));
    }
  }

  private final class Feed extends Reader {
    @Override
    public int read(char[] buffer, int offset, int length) {
      if (fed == pending.length()) {
        String line = lines.next();
        if (line == null) {
          throw new CsvParseException("the file ends inside quotes");
        }
        pending = line + "\n";
        fed = 0;
      }
      int count = Math.min(length, pending.length() - fed);
      pending.getChars(fed, fed + count, buffer, offset);
      fed += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
