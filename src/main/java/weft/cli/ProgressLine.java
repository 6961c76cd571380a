package weft.cli;

import java.io.Console;
import java.io.PrintWriter;
import java.util.Locale;
import weft.api.Listener;

/** One line that a terminal rewrites. A log gets every stage, and a report every few seconds. */
final class ProgressLine implements Listener {
  private static final long NANOS_PER_LOG_LINE = 5_000_000_000L;

  private final PrintWriter err;
  private final boolean terminal;
  private String stage = "";
  private long loggedAt = System.nanoTime();
  private int shownLength;

  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
  ProgressLine(PrintWriter err) {
    Console console = System.console();
    this.err = err;
    this.terminal = console != null && console.isTerminal();
  }

  @Override
  public void note(String line) {
    idle();
    err.println(line);
  }

  @Override
  public void stage(String name) {
    stage = name;
    show(name, true);
  }

  @Override
  public void round(String name) {
    show(name, false);
  }

  @Override
  public void report(Report report) {
    long left = Math.round(report.secondsLeft());
    show(
        String.format(
            Locale.ROOT,
            "%s: step %d/%d, %.3g M %s/s, loss %.4f, %d:%02d left",
            stage,
            report.step(),
            report.lastStep(),
            report.perSecond() / 1e6,
            report.unit(),
            report.loss(),
            left / 60,
            left % 60),
        report.step() == report.lastStep());
  }

  @Override
  public void idle() {
    if (shownLength > 0) {
      err.print("\r" + " ".repeat(shownLength) + "\r");
      err.flush();
      shownLength = 0;
    }
  }

  private void show(String line, boolean always) {
    if (terminal) {
      idle();
      err.print(line);
      err.flush();
      shownLength = line.length();
    } else if (always || System.nanoTime() - loggedAt > NANOS_PER_LOG_LINE) {
      err.println(line);
      loggedAt = System.nanoTime();
    }
  }
}
