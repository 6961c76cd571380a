package weft.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine.Command;
import weft.core.WeftException;

/** The build runs it to learn which classes to archive, so that those verbs start sooner. */
@Command(name = "rehearse", hidden = true, description = "Runs the usual verbs on a tiny network.")
final class RehearseCommand extends Verb {
  private static final String FILES = " --edges @edges.tsv --docs @docs.tsv --device cpu";
  private static final String SMALL = FILES + " --dim 8 --out @model --method ";

  /** In these, {@code @name} is a file in a scratch folder. */
  private static final List<String> LINES =
      List.of(
          "generate --nodes 300 --words 20 --vocabulary 200 --out @",
          "train" + SMALL + "cahne-a --steps 2",
          "train" + SMALL + "deepwalk --walks 1",
          "train" + SMALL + "idne --steps 2",
          "train" + SMALL + "tadw",
          "train" + SMALL + "weave",
          "embed @model --out @new" + FILES,
          "nearest @model --all --device cpu",
          "evaluate labels @model --labels @labels.tsv --device cpu",
          "export @model --out @vectors.txt",
          "report --labels @labels.tsv --dim 8 --out @report.html" + FILES);

  @Override
  public void run() {
    try {
      Path folder = Files.createTempDirectory("weft");
      try {
        LINES.forEach(line -> run(line, folder));
      } finally {
        PathUtils.deleteDirectory(folder);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String line, Path folder) {
    String[] arguments =
        Arrays.stream(line.split(" ", -1))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) + "" : word)
            .toArray(String[]::new);
    int status = Main.run(arguments, new PrintWriter(Writer.nullWriter()), err());
    WeftException.require(status == 0, "the rehearsal failed at: %s", line);
  }
}
