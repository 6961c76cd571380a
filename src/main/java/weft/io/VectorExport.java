package weft.io;

import static weft.core.WeftException.require;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.core.Workers;

/**
 * Writes vectors for other programs. Each method gives the files that it wrote.
 *
 * @param inputs files and folders that must not be overwritten
 */
public record VectorExport(
    Path out, Collection<Path> inputs, Workers workers, Consumer<String> notes) {
  private static final int CHECKED_ROWS = 1024;

  /** {@code labels} names each row's classes for the projector, and is otherwise ignored. */
  public List<Path> write(
      VectorFormat format, List<String> ids, Table table, @Nullable List<String> labels) {
    require(!out.toString().endsWith(".gz"), "%s: exports are not gzipped; drop the .gz", out);
    requireFinite(ids, table);
    return switch (format) {
      case WORD2VEC, WORD2VEC_BINARY -> word2vec(format == VectorFormat.WORD2VEC, ids, table);
      case NPY -> write(bytes -> Npy.write(table, out.toString(), bytes), IdList.ownOf(out), ids);
      case PARQUET -> write(bytes -> ParquetExport.write(ids, table, workers, bytes));
      case PROJECTOR -> projector(ids, table, labels);
    };
  }

  /** The file beside {@code file} that has {@code ending} in place of its extension. */
  static Path beside(Path file, String ending) {
    String stem = String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    return file.resolveSibling(stem + "." + ending);
  }

  private List<Path> word2vec(boolean asText, List<String> ids, Table table) {
    List<String> written = ids.stream().map(id -> id.replace(' ', '_')).toList();
    StagedFile.Content content =
        bytes -> {
          if (asText) {
            VectorLines.word2vec(written, table, workers, bytes);
          } else {
            VectorLines.word2vecBinary(written, table, workers, bytes);
          }
        };
    if (written.equals(ids)) {
      return write(content);
    }
    Path file = beside(out, "id-table.txt");
    List<Path> files = write(content, file, idTable(written, ids));
    long changed = ids.stream().filter(id -> id.contains(" ")).count();
    notes.accept(
        "%s: wrote _ for the spaces in %s; %s has the true ids"
            .formatted(out, Messages.count(changed, "id"), file));
    return files;
  }

  private List<String> idTable(List<String> written, List<String> ids) {
    Map<String, String> trueIds = HashMap.newHashMap(ids.size());
    List<String> lines = new ArrayList<>(ids.size());
    for (int row = 0; row < ids.size(); row++) {
      String other = trueIds.put(written.get(row), ids.get(row));
      if (other != null) {
        throw new WeftException(
            "%s: word2vec has no spaces in ids, so %s and %s would become one; Parquet and .npy keep ids exact"
                .formatted(out, Messages.quote(other), Messages.quote(ids.get(row))));
      }
      lines.add(written.get(row) + '\t' + ids.get(row));
    }
    return lines;
  }

  private List<Path> projector(List<String> ids, Table table, @Nullable List<String> labels) {
    require(table.columns() >= 2, "%s: the projector needs at least 2 dimensions", out);
    // The projector wants a header over two columns, and none over one.
    List<String> lines = ids;
    if (labels != null) {
      lines = new ArrayList<>(List.of("id\tlabel"));
      for (int row = 0; row < ids.size(); row++) {
        String label = labels.get(row).replaceAll("[\\t\\v\\r\\n]", " ");
        lines.add(ids.get(row) + '\t' + (label.isEmpty() ? "(none)" : label));
      }
    }
    return write(
        bytes -> VectorLines.tabs(table, workers, bytes), beside(out, "metadata.tsv"), lines);
  }

  private List<Path> write(StagedFile.Content content) {
    StagedFile.claim(out, inputs).write(content);
    return List.of(out);
  }

  /** Neither file is replaced until both are written, so a failure leaves the old pair. */
  private List<Path> write(StagedFile.Content content, Path companion, List<String> lines) {
    StagedFile first = StagedFile.claim(out, inputs);
    StagedFile second = StagedFile.claim(companion, inputs);
    first.write(
        bytes -> {
          content.writeTo(bytes);
          bytes.flush();
          second.write(text -> ModelFolder.writeLines(lines, text));
        });
    return List.of(out, companion);
  }

  private void requireFinite(List<String> ids, Table table) {
    workers.forItems(
        table.rows(),
        CHECKED_ROWS,
        (row, _) -> {
          for (int column = 0; column < table.columns(); column++) {
            if (!Float.isFinite(table.get(row, column))) {
              throw new WeftException(
                  out + ": the vector of " + Messages.quote(ids.get(row)) + " is not finite");
            }
          }
        });
  }
}
