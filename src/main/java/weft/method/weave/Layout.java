package weft.method.weave;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;

/**
 * A vector's columns: the content channel, the link channel, and last the popularity if it has a
 * scale. A channel whose share is zero takes none.
 */
record Layout(int contentColumns, int linkColumns, double linkShare, Popularity popularity) {
  private static final String LINK_SHARE = "link share";

  private static final String CONTENT_COLUMNS = "content columns";
  private static final String LINK_COLUMNS = "link columns";
  private static final String POPULARITY_SCALE = "popularity scale";
  private static final String POPULARITY_OFFSET = "popularity offset";

  record Part(boolean ofLinks, int firstColumn, int columns, float length) {
    /** The name of the table that leads from content to this part. */
    String encoder() {
      return ofLinks ? "link-encoder" : "content-encoder";
    }

    String crowding() {
      return ofLinks ? "link-crowding" : "content-crowding";
    }
  }

  static Layout of(int dim, Choice choice, Csr neighbours) {
    double weight = dim > 2 ? choice.popularity().weight() : 0;
    int columns = weight > 0 ? dim - 1 : dim;
    double share = columns > 1 ? choice.linkShare() : Math.rint(choice.linkShare());
    int linkColumns = share == 0 ? 0 : share == 1 ? columns : columns / 2;
    return new Layout(
        columns - linkColumns,
        linkColumns,
        share,
        Popularity.among(neighbours, weight, choice.popularity().offset()));
  }

  static Layout of(Embedding model) {
    return new Layout(
        model.fact(CONTENT_COLUMNS).intValue(),
        model.fact(LINK_COLUMNS).intValue(),
        model.fact(LINK_SHARE).doubleValue(),
        new Popularity(
            model.fact(POPULARITY_SCALE).doubleValue(), model.fact(POPULARITY_OFFSET).intValue()));
  }

  void saveTo(Map<String, Number> facts) {
    facts.put(LINK_SHARE, linkShare);
    facts.put(CONTENT_COLUMNS, contentColumns);
    facts.put(LINK_COLUMNS, linkColumns);
    facts.put(POPULARITY_SCALE, popularity.scale());
    facts.put(POPULARITY_OFFSET, popularity.offset());
  }

  /** The channels that have columns. */
  List<Part> parts() {
    return Stream.of(
            new Part(false, 0, contentColumns, (float) Math.sqrt(1 - linkShare)),
            new Part(true, contentColumns, linkColumns, (float) Math.sqrt(linkShare)))
        .filter(part -> part.columns > 0)
        .toList();
  }

  void writePopularity(Csr links, Table vectors) {
    for (int node = 0; node < vectors.rows() && popularity.scale() > 0; node++) {
      vectors.set(node, vectors.columns() - 1, popularity.of(links, node));
    }
  }
}
