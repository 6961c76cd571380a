package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a network is stored and how to read it.
 *
 * @param useWeights false ignores a weight column ({@code --no-weights})
 * @param charset the encoding of files without a byte-order mark ({@code --encoding})
 */
public record NetworkFiles(
    Path edges,
    @Nullable Path docs,
    boolean directed,
    boolean useWeights,
    Charset charset,
    Layout edgesLayout,
    Layout docsLayout) {

  /** An undirected network in UTF-8 files whose layout is detected. */
  public static NetworkFiles of(Path edges, @Nullable Path docs) {
    return new NetworkFiles(edges, docs, false, true, UTF_8, Layout.DETECT, Layout.DETECT);
  }
}
