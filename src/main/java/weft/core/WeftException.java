package weft.core;

import java.util.Locale;

/** A failure that the user can act on. Its message is one line and is shown as it is. */
public class WeftException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public WeftException(String message) {
    super(message);
  }

  public WeftException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Throws unless {@code condition} holds; the message is a format for {@code arguments}. */
  @SuppressWarnings("AnnotateFormatMethod")
  public static void require(boolean condition, String message, Object... arguments) {
    if (!condition) {
      throw new WeftException(String.format(Locale.ROOT, message, arguments));
    }
  }

  /** Throws unless the setting called {@code name} is from {@code least} to {@code most}. */
  public static void requireRange(String name, long value, long least, long most) {
    require(
        value >= least && value <= most,
        "%s must be from %,d to %,d, not %d",
        name,
        least,
        most,
        value);
  }
}
