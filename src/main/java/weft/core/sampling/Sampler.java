package weft.core.sampling;

import weft.core.Seed;

/** An endless supply of sequences of rows. Sequence i depends on the seed and on i alone. */
public sealed interface Sampler permits Walks, Texts, Pairs {
  /** The rows that a sequence may name. */
  int rows();

  /** The most places that one sequence fills. */
  int room();

  /**
   * How far apart two places of a sequence may be and still form a pair; zero for {@link Pairs}.
   */
  int window();

  /** Whether a pair comes with a value to aim at. */
  default boolean isLabelled() {
    return false;
  }

  /** Fills {@code out} with the sequences from {@code first} on. */
  void draw(Seed seed, long first, Sequences out);
}
