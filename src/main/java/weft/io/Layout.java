package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user states about one file. Whatever is left open is detected. The options are {@code
 * --edges-separator}, {@code --edges-header} and {@code --edges-columns}, and likewise for {@code
 * --docs} and {@code --features}.
 *
 * @param columns names, or positions from 1: source, target and optionally weight for edges; the id
 *     and then the text columns for documents, or the value columns for features
 */
public record Layout(@Nullable Separator separator, Header header, List<String> columns) {
  public static final Layout DETECT = new Layout(null, Header.AUTO, List.of());

  /** Whether the file names its columns. */
  public enum Header {
    AUTO,
    YES,
    NO
  }
}
