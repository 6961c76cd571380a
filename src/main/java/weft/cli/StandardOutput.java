package weft.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;

/** Remembers why results could not be written, which a {@link PrintWriter} would hide. */
final class StandardOutput extends OutputStream {
  /** What a shell reports for a program that SIGPIPE ended. */
  static final int READER_LEFT = 141;

  private final OutputStream target;
  private @Nullable IOException failure;

  StandardOutput(OutputStream target) {
    this.target = target;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int count) throws IOException {
    try {
      target.write(bytes, from, count);
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  /** A verb that succeeded has still failed if its results were lost. */
  int conclude(int status, PrintWriter err) {
    if (failure == null || status != 0) {
      return status;
    }
    // A reader such as head has all that it wants, and needs no message.
    if ("Broken pipe".equals(failure.getMessage())) {
      return READER_LEFT;
    }
    err.println("weft: cannot write to stdout: " + failure.getMessage());
    return 1;
  }
}
