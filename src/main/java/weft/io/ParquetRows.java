package weft.io;

import dev.hardwood.InputFile;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/**
 * The rows of a Parquet file, or of a folder of them with the same columns. Only the columns that
 * are asked for are decoded. Messages count each file's rows from 0, as pandas does.
 */
final class ParquetRows implements Origin, Records {
  private static final String MAGIC = "PAR1";
  private static final String PANDAS_INDEX = "__index_level_0__";

  /** The library warns of each optional field that it skips. Held, since loggers are collected. */
  private final Logger log = Logger.getLogger("dev.hardwood");

  private final Path path;
  private final List<Path> parts;
  private final IntList rowsBeforePart = new IntList();
  private final List<String> names;
  private List<ColumnSchema> schemas = List.of();
  private @Nullable ParquetColumn[] columns = {};
  private @Nullable InputFile bytes;
  private @Nullable ParquetFileReader file;
  private long rowsInPart;
  private long rowInPart;
  private int number;

  private ParquetRows(Path path, List<Path> parts) {
    this.path = path;
    this.parts = parts;
    if (log.getLevel() == null) {
      log.setLevel(Level.SEVERE);
    }
    this.names = openNextPart();
  }

  /** The rows at {@code path}, or null if it is not Parquet. */
  static @Nullable ParquetRows open(Path path) {
    List<Path> parts = Files.isDirectory(path) ? Folders.entries(path) : List.of(path);
    boolean isParquet = !parts.isEmpty() && TextSource.begins(parts.getFirst(), MAGIC + "\u0015");
    return isParquet ? new ParquetRows(path, parts) : null;
  }

  @Override
  public String form() {
    return "Parquet";
  }

  @Override
  public boolean next() {
    while (rowInPart + 1 >= rowsInPart) {
      if (rowsBeforePart.size() == parts.size()) {
        return false;
      }
      List<String> own = openNextPart();
      if (!own.equals(names)) {
        throw new WeftException(
            "%s: has the columns %s, but the first part has %s"
                .formatted(part(), Columns.list(own), Columns.list(names)));
      }
    }
    WeftException.require(number < Integer.MAX_VALUE - 1, "%s: has over 2 billion rows", path);
    rowInPart++;
    number++;
    return true;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public int chosen(String choice) {
    return Columns.chosen(names, names.size(), choice);
  }

  @Override
  public List<String> scalars(int field) {
    try {
      ParquetColumn column = column(field);
      int count = column.seek(rowInPart);
      List<String> scalars = new ArrayList<>(1);
      for (int value = 0; value < count; value++) {
        String text = column.isNull(value) ? null : column.text(value);
        if (text != null) {
          scalars.add(text);
        }
      }
      return scalars;
    } catch (CharacterCodingException e) {
      throw error(number, Messages.quote(names.get(field)) + " is not UTF-8 text");
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  /**
   * Puts a field's values at {@code out[start]}, as far as they fit, with NaN for a null.
   *
   * @return how many it has
   */
  int numbers(int field, float[] out, int start) {
    try {
      ParquetColumn column = column(field);
      int count = column.seek(rowInPart);
      for (int value = 0; value < Math.min(count, out.length - start); value++) {
        out[start + value] = column.isNull(value) ? Float.NaN : (float) column.number(value);
      }
      return count;
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  boolean isList(int field) {
    return schemas.get(field).maxRepetitionLevel() > 0;
  }

  boolean holdsNumbers(int field) {
    return ParquetColumn.holdsNumbers(schemas.get(field));
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String where(int record) {
    int part = rowsBeforePart.size() - 1;
    while (part > 0 && rowsBeforePart.get(part) >= record) {
      part--;
    }
    return parts.get(part) + ": row " + Math.max(0, record - rowsBeforePart.get(part) - 1);
  }

  @Override
  public String sha256() {
    return Sha256.ofFiles(parts);
  }

  @Override
  public void close() {
    try (ParquetFileReader _ = file) {
      file = null;
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  private ParquetColumn column(int field) throws IOException {
    ParquetColumn column = columns[field];
    if (column == null) {
      ParquetFileReader opened = Objects.requireNonNull(file);
      for (RowGroup group : opened.getFileMetaData().rowGroups()) {
        ParquetPages.check(Objects.requireNonNull(bytes), group.columns().get(field));
      }
      column = new ParquetColumn(opened, schemas.get(field));
      columns[field] = column;
    }
    return column;
  }

  /** Gives the names of the part's columns. */
  private List<String> openNextPart() {
    close();
    rowsBeforePart.add(number);
    try {
      bytes = InputFile.of(part());
      ParquetFileReader opened = ParquetFileReader.open(bytes);
      file = opened;
      schemas = opened.getFileSchema().getColumns();
      columns = new ParquetColumn[schemas.size()];
      rowsInPart = opened.getFileMetaData().numRows();
      rowInPart = -1;
      requireAgreeingCounts(opened.getFileMetaData().rowGroups());
      return namesOf(schemas);
    } catch (IOException | RuntimeException e) {
      close();
      throw damaged(e);
    }
  }

  /** A count that is too low would lose rows without a word. */
  private void requireAgreeingCounts(List<RowGroup> groups) throws IOException {
    if (groups.stream().mapToLong(RowGroup::numRows).sum() != rowsInPart) {
      throw new IOException("the footer's counts of rows disagree");
    }
  }

  /** A struct's members go by their whole path, so that none is taken for a column of that name. */
  private static List<String> namesOf(List<ColumnSchema> schemas) {
    Map<String, Integer> leaves = new HashMap<>();
    schemas.forEach(leaf -> leaves.merge(leaf.fieldPath().topLevelName(), 1, Integer::sum));
    List<String> names = new ArrayList<>();
    for (ColumnSchema leaf : schemas) {
      String top = leaf.fieldPath().topLevelName();
      boolean isAlone = leaves.getOrDefault(top, 1) == 1;
      names.add(top.equals(PANDAS_INDEX) ? "" : isAlone ? top : leaf.fieldPath().toString());
    }
    return List.copyOf(names);
  }

  private Path part() {
    return parts.get(rowsBeforePart.size() - 1);
  }

  /** The library reports a damaged file with unchecked exceptions of several kinds. */
  private WeftException damaged(Exception e) {
    String cause = Messages.escaped(String.valueOf(e.getMessage()));
    return new WeftException(part() + ": cannot read as Parquet: " + cause, e);
  }
}
