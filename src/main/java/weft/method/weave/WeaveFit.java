package weft.method.weave;

import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.ContentRows;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Operator;
import weft.method.Ridge;
import weft.method.weave.Layout.Part;
import weft.network.Content;

/** Fills in an embedding from all the edges, one channel at a time. */
record WeaveFit(Job job, Csr neighbours, Choice choice, Layout layout, Embedding embedding) {
  private static final int POWER_ITERATIONS = 2;
  private static final float RIDGE_PENALTY = 0.6f;

  /** More steps fit the known nodes better, and new ones no better. */
  private static final int RIDGE_STEPS = 3;

  private record Carried(Operator centred, double[] columnSquares) {}

  /** At most: the tuner may split the columns between the channels, which then take turns. */
  static Footprint footprint(Extent size, int dim) {
    Footprint spreading = size.graph().times(2).plus(size.diagonal());
    boolean hasContent = size.columns() > 0;
    Footprint links = Channel.ofLinks(size).plus(size.tall(hasContent ? dim / 2 : dim).times(5));
    if (!hasContent) {
      return spreading.plus(links);
    }
    int width = (int) Math.min(dim, size.columns());
    Footprint words = size.matrix(3 * size.nodes() + 2 * size.columns(), width);
    Footprint ridge = size.matrix(2 * size.nodes() + 5 * size.columns(), width);
    return spreading.plus(
        size.content(),
        size.centring(size.columns()),
        words.or(ridge).or(size.links() > 0 ? links : Footprint.NONE));
  }

  void run(Content content) {
    job.checkpoints().keep("vectors", embedding.vectors());
    job.checkpoints().keep("parts", embedding.parts());
    try (Scope _ = job.backend().scope()) {
      Carried carried = content.isEmpty() ? null : load(content);
      for (Part part : layout.parts()) {
        try (Scope _ = job.backend().scope()) {
          job.checkpoints().stage(part.ofLinks() ? "links" : "content", () -> fill(part, carried));
        }
      }
    }
  }

  private Carried load(Content content) {
    ContentRows rows = ContentRows.of(content, job);
    Table means = rows.means();
    rows.saveTo(embedding.parts());
    embedding.parts().put(ContentRows.MEANS, means);
    return new Carried(rows.centred(means), rows.columnSquares());
  }

  private void fill(Part part, @Nullable Carried carried) {
    Backend ops = job.backend();
    job.progress().stage(part.ofLinks() ? "weaving the links" : "weaving the content");
    Channel channel =
        part.ofLinks() || carried == null
            ? Channel.ofLinks(ops, neighbours, job.seed().child("links"))
            : new Channel(ops, carried.centred, job.seed().child("content"));
    Matrix words =
        channel.words(
            choice.fittingDepth().over(ops, neighbours), part.columns(), POWER_ITERATIONS);
    if (!part.ofLinks() && choice.unitWords()) {
      ops.normalizeRows(words, 1);
    }
    // A channel of low rank gives fewer columns than its part has; the rest stay zero.
    Matrix halves = ops.zeros(Math.multiplyExact(2, neighbours.rows()), words.columns());
    try (Scope _ = ops.scope()) {
      Matrix own = channel.own(words);
      Csr graph =
          !part.ofLinks() && choice.linksAlike() ? channel.withAlike(neighbours, own) : neighbours;
      Crowding crowding = Channel.spread(ops, choice.depth().over(ops, graph), own, halves);
      embedding.parts().put(part.crowding(), crowding.form());
      ops.download(
          crowding.scale(ops, halves, part.length()), embedding.vectors(), part.firstColumn());
    }
    if (carried != null) {
      job.progress().stage("fitting the encoder for new nodes");
      Matrix encoder = ops.zeros(carried.centred.columns(), words.columns());
      Ridge.solve(
          ops,
          carried.centred,
          carried.columnSquares,
          RIDGE_PENALTY,
          RIDGE_STEPS,
          halves.block(0, 2),
          encoder);
      embedding.parts().put(part.encoder(), ops.download(encoder));
    }
  }
}
