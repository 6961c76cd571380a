package weft.core.sampling;

import java.util.Arrays;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.Seed;

/**
 * Entries of a sparse matrix, drawn with replacement. A sequence is one {@link Tile}: its sources,
 * then their targets, then the bits of their labels.
 *
 * @param labels what the squared error aims at; empty for the logistic loss
 * @param chances empty if all entries are as likely
 */
public record Pairs(int rows, int[] sources, int[] targets, float[] labels, AliasTable chances)
    implements Sampler {
  private static final AliasTable EVEN = new AliasTable(new float[0], new int[0]);

  /** Draws each edge in proportion to its weight. */
  public static Pairs byWeight(Csr edges) {
    double[] weights = new double[edges.hasEqualValues() ? 0 : edges.entries()];
    Arrays.setAll(weights, entry -> edges.values()[entry]);
    return of(edges, new float[0], AliasTable.of(weights));
  }

  /** Draws the entries evenly, with their values as labels. */
  public static Pairs labelled(Csr entries) {
    return of(entries, entries.values(), EVEN);
  }

  private static Pairs of(Csr entries, float[] labels, AliasTable chances) {
    int[] sources = new int[entries.entries()];
    for (int row = 0; row < entries.rows(); row++) {
      Arrays.fill(sources, entries.start(row), entries.end(row), row);
    }
    return new Pairs(entries.rows(), sources, entries.indices(), labels, chances);
  }

  @Override
  public int room() {
    return 3 * Tile.INPUTS;
  }

  @Override
  public int window() {
    return 0;
  }

  @Override
  public boolean isLabelled() {
    return labels.length > 0;
  }

  @Override
  public void draw(Seed seed, long first, Sequences out) {
    int[] places = out.places();
    for (int sequence = 0; sequence < out.count(); sequence++) {
      for (int pair = 0; pair < Tile.INPUTS; pair++) {
        long counter = (first + sequence) * Tile.INPUTS + pair;
        int entry =
            chances.keep().length > 0
                ? chances.draw(seed, counter)
                : seed.below(counter, sources.length);
        int place = sequence * room() + pair;
        places[place] = sources[entry];
        places[place + Tile.INPUTS] = targets[entry];
        places[place + 2 * Tile.INPUTS] = isLabelled() ? Float.floatToRawIntBits(labels[entry]) : 0;
      }
      out.lengths()[sequence] = room();
    }
  }
}
