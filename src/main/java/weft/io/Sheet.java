package weft.io;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Streams rows of results. A cell is text, a number, a list of texts, or null; a number that is not
 * finite counts as null. Closing writes what is held back, and flushes.
 */
public final class Sheet implements AutoCloseable {
  /** Who the rows are for. */
  public enum Format {
    /** People: aligned, with floats to four decimals. */
    TABLE,
    /** Programs and spreadsheets: a header, and no quoting. */
    TSV,
    /** The same with commas, and every text in quotes. */
    CSV,
    /** Programs: an object a line, with every text exact. */
    JSON
  }

  private static final int ROWS_THAT_SET_WIDTHS = 1000;
  private static final int WIDEST_PADDING = 48;
  private static final int TABLE_DECIMALS = 4;

  /**
   * Such as -1 and @name, which ids often are, and with which a spreadsheet can compute nothing.
   */
  private static final Pattern HARMLESS = Pattern.compile("[-+]\\d*(\\.\\d+)?|@[\\w.]*");

  private final Writer out;
  private final Format format;
  private final List<String> columns;
  private final int[] widths;
  private final boolean[] numeric;
  private final StringBuilder line = new StringBuilder();
  private @Nullable List<String[]> held;
  private boolean started;

  public Sheet(Writer out, Format format, List<String> columns) {
    this.out = out;
    this.format = format;
    this.columns = columns;
    widths = new int[columns.size()];
    numeric = new boolean[columns.size()];
    held = format == Format.TABLE ? new ArrayList<>() : null;
  }

  /** A share as a cell in percent, to two decimals. */
  public static @Nullable BigDecimal percent(double share) {
    return rounded(100 * share, 2);
  }

  public static @Nullable BigDecimal rounded(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN)
        : null;
  }

  public void row(@Nullable Object... cells) {
    if (cells.length != columns.size()) {
      throw new IllegalArgumentException(cells.length + " cells for " + columns);
    }
    start();
    if (format == Format.TABLE) {
      tableRow(cells);
      return;
    }
    for (int column = 0; column < cells.length; column++) {
      Object cell = isAbsent(cells[column]) ? null : cells[column];
      if (format == Format.TSV) {
        line.append(column == 0 ? "" : "\t").append(tsv(cell));
      } else if (format == Format.CSV) {
        String quote = cell == null || cell instanceof Number ? "" : "\"";
        line.append(column == 0 ? "" : ",");
        line.append(quote).append(tsv(cell).replace("\"", "\"\"")).append(quote);
      } else {
        json(columns.get(column), line.append(column == 0 ? '{' : ','));
        json(cell, line.append(':'));
      }
    }
    endLine(format == Format.JSON ? "}\n" : "\n");
  }

  /** Whether a row was given. Until then nothing is written, not even the header. */
  public boolean isStarted() {
    return started;
  }

  @Override
  public void close() {
    start();
    release();
    try {
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void start() {
    if (!started) {
      started = true;
      if (format != Format.JSON) {
        row(columns.toArray());
      }
    }
  }

  private static boolean isAbsent(@Nullable Object cell) {
    return cell instanceof Number number && !Double.isFinite(number.doubleValue());
  }

  private static String text(Object cell) {
    return cell instanceof List<?> items
        ? String.join(", ", items.stream().map(String::valueOf).toList())
        : cell.toString();
  }

  private static String tsv(@Nullable Object cell) {
    if (cell == null || cell instanceof Number) {
      return cell == null ? "" : cell.toString();
    }
    String text = Messages.escaped(text(cell));
    String start = text.stripLeading();
    // A leading quote would make spreadsheets read on past the tab, or unwrap a formula.
    boolean mayRun =
        !start.isEmpty()
            && "=+-@\"".indexOf(start.charAt(0)) >= 0
            && !HARMLESS.matcher(start).matches();
    return mayRun ? "'" + text : text;
  }

  private static void json(@Nullable Object cell, StringBuilder json) {
    if (cell instanceof List<?> items) {
      json.append('[');
      for (int i = 0; i < items.size(); i++) {
        json(items.get(i), json.append(i == 0 ? "" : ","));
      }
      json.append(']');
    } else if (cell == null || cell instanceof Number || cell instanceof Boolean) {
      json.append(cell);
    } else {
      JsonStringEncoder.getInstance().quoteAsString(cell.toString(), json.append('"'));
      json.append('"');
    }
  }

  private void tableRow(@Nullable Object[] cells) {
    String[] texts = new String[cells.length];
    for (int column = 0; column < cells.length; column++) {
      Object cell = cells[column];
      if (cell instanceof Float || cell instanceof Double) {
        cell = rounded(((Number) cell).doubleValue(), TABLE_DECIMALS);
      }
      texts[column] = cell == null ? "-" : Messages.escaped(text(cell));
      if (held != null) {
        numeric[column] |= cell instanceof Number;
        widths[column] = Math.clamp(texts[column].length(), widths[column], WIDEST_PADDING);
      }
    }
    if (held == null) {
      align(texts);
    } else {
      held.add(texts);
      if (held.size() > ROWS_THAT_SET_WIDTHS) {
        release();
      }
    }
  }

  private void release() {
    if (held != null) {
      held.forEach(this::align);
      held = null;
    }
  }

  private void align(String[] texts) {
    for (int column = 0; column < texts.length; column++) {
      int padding = Math.max(0, widths[column] - texts[column].length());
      boolean isLast = column == texts.length - 1;
      line.repeat(' ', (column == 0 ? 0 : 2) + (numeric[column] ? padding : 0));
      line.append(texts[column]).repeat(' ', numeric[column] || isLast ? 0 : padding);
    }
    endLine("\n");
  }

  private void endLine(String end) {
    try {
      out.append(line.append(end));
      line.setLength(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
