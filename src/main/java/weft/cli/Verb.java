package weft.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;
import weft.io.NodeVectorFile;

/** A command, with somewhere to write. */
abstract class Verb implements Runnable {
  private static final List<String> OUTPUTS = List.of("--out", "--map");

  @Spec CommandSpec spec;

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Writes a line of results, with numbers that do not depend on the locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  void print(String format, Object... values) {
    spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
  }

  /**
   * The paths that a command line names, other than those that it writes to, and their id lists.
   */
  static List<Path> inputs(CommandSpec command) {
    List<Path> paths = new ArrayList<>();
    for (ArgSpec argument : command.args()) {
      boolean isOutput =
          argument instanceof OptionSpec option && OUTPUTS.contains(option.longestName());
      if (!isOutput && argument.getValue() instanceof Path path) {
        paths.addAll(NodeVectorFile.withIdList(path));
      }
    }
    return paths;
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.2f", 100 * share);
  }
}
