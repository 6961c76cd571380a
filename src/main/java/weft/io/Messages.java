package weft.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HexFormat;
import weft.core.WeftException;

/** Pieces of one-line messages. */
public final class Messages {
  private static final int LONGEST_QUOTE = 60;

  private Messages() {}

  /** The start of {@code text} in quotes, safe to print on one line. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < Math.min(text.length(), LONGEST_QUOTE); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\t' -> quoted.append("\\t");
        case '\n' -> quoted.append("\\n");
        default -> quoted.append(isControl(c) ? '?' : c);
      }
    }
    return quoted.append(text.length() > LONGEST_QUOTE ? "...'" : "'").toString();
  }

  /** Writes control characters, and those that turn the direction of a line, as JSON escapes. */
  public static String escaped(String text) {
    StringBuilder safe = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean turns = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      if (isControl(c) || turns) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** Control characters, and whatever else some programs take for the end of a line. */
  static boolean isControl(int c) {
    return Character.isISOControl(c) || c == 0x2028 || c == 0x2029;
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  public static WeftException cannot(String verb, Path path, IOException cause) {
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file or folder";
          case AccessDeniedException _ -> "permission denied";
          case FileSystemException e when e.getReason() != null -> e.getReason();
          default -> cause.getMessage();
        };
    return new WeftException(path + ": cannot " + verb + ": " + reason, cause);
  }
}
