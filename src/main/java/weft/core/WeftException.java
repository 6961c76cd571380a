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
}
