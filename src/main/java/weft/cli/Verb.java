package weft.cli;

import java.io.PrintWriter;
import java.util.Locale;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command, with somewhere to write. */
abstract class Verb implements Runnable {
  @Spec CommandSpec spec;

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Writes a line of results, with numbers that do not depend on the locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  void print(String format, Object... values) {
    spec.commandLine().getOut().println(String.format(Locale.ROOT, format, values));
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.2f", 100 * share);
  }
}
