package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a network is stored and how to read it. At least one of its three files is named.
 *
 * @param useWeights false ignores a weight column ({@code --no-weights})
 * @param adjacency each row of the edges is a node and its neighbours ({@code --adjacency})
 * @param selfLoops true keeps them ({@code --self-loops})
 * @param charset the encoding of files without a byte-order mark ({@code --encoding})
 */
public record NetworkFiles(
    @Nullable Path edges,
    @Nullable Path docs,
    @Nullable FeatureFile features,
    boolean directed,
    boolean useWeights,
    Charset charset,
    Layout edgesLayout,
    Layout docsLayout,
    boolean adjacency,
    boolean selfLoops) {

  /** Files whose edges are one a row. */
  public NetworkFiles(
      @Nullable Path edges,
      @Nullable Path docs,
      @Nullable FeatureFile features,
      boolean directed,
      boolean useWeights,
      Charset charset,
      Layout edgesLayout,
      Layout docsLayout) {
    this(
        edges,
        docs,
        features,
        directed,
        useWeights,
        charset,
        edgesLayout,
        docsLayout,
        false,
        false);
  }

  /**
   * Ready feature rows.
   *
   * @param ids one id a line, for rows that have none of their own ({@code --feature-ids})
   */
  public record FeatureFile(Path path, @Nullable Path ids, Layout layout) {}

  /** An undirected network in UTF-8 files whose layout is detected. */
  public static NetworkFiles of(@Nullable Path edges, @Nullable Path docs) {
    return of(edges, docs, null);
  }

  public static NetworkFiles of(
      @Nullable Path edges, @Nullable Path docs, @Nullable Path features) {
    FeatureFile rows = features == null ? null : new FeatureFile(features, null, Layout.DETECT);
    return new NetworkFiles(edges, docs, rows, false, true, UTF_8, Layout.DETECT, Layout.DETECT);
  }
}
