package weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weft.io.Sheet;
import weft.io.StagedFile;

/** The options that say where rows of results go, and for whom. */
final class OutputOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "table, tsv, csv or json (an object a line). A file goes by its name, or gets tsv.")
  Sheet.@Nullable Format format;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the results to this file.")
  @Nullable Path out;

  /** Refuses, before any work is done, a file that cannot be written. */
  void check() {
    if (out != null) {
      StagedFile _ = claim(out);
    }
  }

  boolean isTable() {
    return format == null ? out == null : format == Sheet.Format.TABLE;
  }

  void write(List<String> columns, Consumer<Sheet> rows) {
    Path file = out;
    if (file == null) {
      print(columns, rows);
    } else {
      StagedFile staged = claim(file);
      Sheet.Format usual =
          switch (PathUtils.getExtension(file).toLowerCase(Locale.ROOT)) {
            case "json", "jsonl" -> Sheet.Format.JSON;
            case "csv" -> Sheet.Format.CSV;
            default -> Sheet.Format.TSV;
          };
      staged.write(bytes -> fill(new OutputStreamWriter(bytes, UTF_8), usual, columns, rows));
    }
  }

  private void print(List<String> columns, Consumer<Sheet> rows) {
    PrintWriter stdout = command.commandLine().getOut();
    try {
      fill(new BufferedWriter(new Checked(stdout)), Sheet.Format.TABLE, columns, rows);
    } catch (UncheckedIOException e) {
      // Rows that nobody gets are not worth finding. StandardOutput tells the cause.
      if (!stdout.checkError()) {
        throw e;
      }
    }
  }

  private StagedFile claim(Path file) {
    return StagedFile.claim(file, Verb.inputs(command));
  }

  private void fill(Writer writer, Sheet.Format usual, List<String> columns, Consumer<Sheet> rows) {
    Sheet sheet = new Sheet(writer, format == null ? usual : format, columns);
    boolean finished = false;
    try {
      rows.accept(sheet);
      finished = true;
    } finally {
      // A failure before the first row leaves no bare header above its message.
      if (finished || sheet.isStarted()) {
        sheet.close();
      }
    }
  }

  /** Fails when its printer has. */
  private static final class Checked extends FilterWriter {
    private final PrintWriter printer;

    Checked(PrintWriter printer) {
      super(printer);
      this.printer = printer;
    }

    @Override
    public void write(char[] text, int from, int count) throws IOException {
      printer.write(text, from, count);
      if (printer.checkError()) {
        throw new IOException("stdout failed");
      }
    }
  }
}
