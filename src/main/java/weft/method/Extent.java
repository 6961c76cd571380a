package weft.method;

import weft.network.Corpus;
import weft.network.Features;
import weft.network.Network;

/**
 * The sizes that decide a {@link Footprint}, and the footprints of what many methods hold.
 *
 * @param links the entries of the graph with direction ignored: two for an edge
 * @param bags the distinct words of each text, summed
 * @param featureEntries those of sparse features; -1 if the features are dense
 * @param rowAlignment the device pads rows to a multiple of this many floats
 */
public record Extent(
    double nodes,
    double links,
    double tokens,
    double words,
    double bags,
    double features,
    double featureEntries,
    int rowAlignment) {
  private static final int SAMPLED_TEXTS = 2000;

  /** The most rows in the pools of noise, and in their transposes. */
  private static final int POOLED_ROWS = 1024;

  /** A column and a value. */
  private static final int ENTRY_BYTES = 8;

  /** A row's piece of a gather. */
  private static final int ROW_BYTES = 16;

  public static Extent of(Network network, int rowAlignment) {
    Corpus corpus = network.corpus();
    Features features = network.content().features();
    return new Extent(
        network.nodes(),
        2.0 * network.graph().edgeCount(),
        corpus.tokens().length,
        corpus.words().size(),
        corpus.tokens().length * distinctShare(corpus),
        features == null ? 0 : features.columns(),
        switch (features) {
          case Features.Sparse sparse -> sparse.entries().entries();
          case Features.Dense _ -> -1;
          case null -> 0;
        },
        rowAlignment);
  }

  public Extent withLinks(double count) {
    return new Extent(nodes, count, tokens, words, bags, features, featureEntries, rowAlignment);
  }

  /** About that of a sample with no more than this many nodes. */
  public Extent atMost(int most) {
    double share = Math.min(1, most / nodes);
    return new Extent(
        share * nodes,
        share * links,
        share * tokens,
        words,
        share * bags,
        features,
        featureEntries < 0 ? -1 : share * featureEntries,
        rowAlignment);
  }

  /** The tokens that are left if no text is longer than this; at most. */
  public double tokensUpTo(int length) {
    return Math.min(tokens, nodes * length);
  }

  /** Those of {@link ContentRows}. */
  public double columns() {
    return words + features;
  }

  public Footprint matrix(double rows, int width) {
    return new Footprint(
        rows * Math.ceilDiv(width, rowAlignment) * rowAlignment * Float.BYTES, 0, 0);
  }

  /** A matrix with a row for each node. */
  public Footprint tall(int width) {
    return matrix(nodes, width);
  }

  public Footprint sparse(double rows, double entries) {
    return new Footprint(0, ROW_BYTES * rows + ENTRY_BYTES * entries, 0);
  }

  /** A sparse matrix and its transpose. */
  public Footprint bothWays(double rows, double columns, double entries) {
    return sparse(rows + columns, 2 * entries);
  }

  /** A table on the host. */
  public Footprint result(double rows, int width) {
    return new Footprint(0, 0, rows * width * Float.BYTES);
  }

  /** The graph as a sparse matrix, with or without loops. */
  public Footprint graph() {
    return sparse(nodes, links + nodes);
  }

  public Footprint diagonal() {
    return sparse(nodes, nodes);
  }

  /** {@link ContentRows}. */
  public Footprint content() {
    Footprint text = words == 0 ? Footprint.NONE : bothWays(nodes, words, bags);
    return features == 0
        ? text
        : text.plus(
            featureEntries < 0 ? tall((int) features) : bothWays(nodes, features, featureEntries));
  }

  /** What {@link Operators#centred} adds to an operator with this many columns. */
  public Footprint centring(double columns) {
    return sparse(nodes + columns, 2 * (nodes + columns));
  }

  /** {@link EdgeLoss} over this many links, with its noise and pools. */
  public Footprint edgeLoss(double rows, double entries, int width) {
    return sparse(4 * rows, entries).plus(matrix(Math.min(rows, POOLED_ROWS), width));
  }

  private static double distinctShare(Corpus corpus) {
    long all = 0;
    long distinct = 0;
    int[] lastEnd = new int[corpus.words().size()];
    int step = Math.ceilDiv(corpus.documents(), SAMPLED_TEXTS);
    for (int text = 0; text < corpus.documents(); text += step) {
      int end = corpus.offsets()[text + 1];
      for (int at = corpus.offsets()[text]; at < end; at++, all++) {
        distinct += lastEnd[corpus.tokens()[at]] == end ? 0 : 1;
        lastEnd[corpus.tokens()[at]] = end;
      }
    }
    return all == 0 ? 1 : (double) distinct / all;
  }
}
