package weft.method.skipgram;

import weft.compute.SkipGramOps;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Method;

/** A method whose two tables have a row for each node. A card can train them block by block. */
interface OnNodeTables extends Method.Streamable {
  /** The tables, the noise, and the sparse matrices that merge them. */
  static Footprint footprint(Extent size, int width) {
    return size.tall(width).times(2).plus(size.diagonal().times(3));
  }

  @Override
  default double streamingBytes(Extent size) {
    return size.nodes() * SkipGramOps.HELD_PAIRS_PER_ROW * 2 * Integer.BYTES;
  }
}
