package weft.method;

import weft.core.Table;
import weft.network.Network;
import weft.network.Newcomers;

/** A way to embed a network, with its settings fixed. {@link Recipe} describes and makes one. */
public interface Method {
  /** The network has what the method's recipe needs. */
  Embedding fit(Network network, Job job);

  /** About what {@link #fit} holds at its peak. Every method of the catalogue states it. */
  default Footprint footprint(Extent size) {
    return Footprint.NONE;
  }

  /** A method that trains on the self-loops of a graph that has kept any. */
  interface OnLoops extends Method {}

  /** A method that also runs on a card which streams its tables from the host. */
  interface Streamable extends Method {
    /** What the host then holds beside the footprint. */
    default double streamingBytes(Extent size) {
      return 0;
    }
  }

  /** A method that can place new nodes among those that it was fitted to, without moving them. */
  interface Inductive extends Method {
    /** One row for each newcomer, comparable with the model's vectors. */
    Table embed(Embedding model, Newcomers newcomers, Job job);
  }

  /** A method that takes the word vectors of the network's content, where it has any. */
  interface OnWordVectors extends Method {}

  /** A method that reads two nodes together, and so scores a pair better than its vectors can. */
  interface Pairwise extends Method, PairWords {
    /**
     * The link score of the model's nodes {@code left[i]} and {@code right[i]}, for each i. Where
     * the graph was directed, the left one is the source. Each distinct node is read once, so ask
     * for many pairs at a time.
     */
    float[] score(Embedding model, int[] left, int[] right, Job job);

    /** The words of two of the model's nodes, as each is read beside the other. */
    Reading read(Embedding model, int left, int right, Job job);

    /** Each side has the words that the method reads, in order; their weights add up to 1. */
    record Reading(Weighted left, Weighted right) {}

    @Override
    default Weighted wordsFacing(Embedding model, int node, int other, Job job) {
      return read(model, node, other, job).left();
    }
  }
}
