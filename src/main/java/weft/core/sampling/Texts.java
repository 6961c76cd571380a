package weft.core.sampling;

import java.util.Arrays;
import weft.core.Seed;

/**
 * Texts, with their frequent words thinned anew on every pass. Long ones are cut into pieces.
 *
 * @param bounds each piece's first token and the one past its last, in the order of a pass
 * @param keep each word's chance to stay
 */
public record Texts(int[] tokens, int[] bounds, float[] keep, int room, int window)
    implements Sampler {
  /** Bounds a worker's scratch space. A cut loses the pairs across it: about 1% at window 15. */
  public static final int LONGEST_PIECE = 512;

  /** Text t has the tokens from {@code offsets[t]} up to {@code offsets[t + 1]}. */
  public static Texts of(int[] offsets, int[] tokens, float[] keep, int window, Seed order) {
    int[] bounds = new int[2 * (offsets.length + tokens.length / LONGEST_PIECE)];
    int filled = 0;
    int room = 1;
    for (int text : order.permutation(offsets.length - 1)) {
      int length = offsets[text + 1] - offsets[text];
      int pieces = length < 2 ? 0 : Math.ceilDiv(length, LONGEST_PIECE);
      for (long piece = 0; piece < pieces; piece++) {
        bounds[filled++] = offsets[text] + (int) (length * piece / pieces);
        bounds[filled++] = offsets[text] + (int) (length * (piece + 1) / pieces);
        room = Math.max(room, Math.ceilDiv(length, pieces));
      }
    }
    return new Texts(tokens, Arrays.copyOf(bounds, filled), keep, room, window);
  }

  /** The sequences of one pass. A text of one word has no pair, and is left out. */
  public int pieces() {
    return bounds.length / 2;
  }

  @Override
  public int rows() {
    return keep.length;
  }

  @Override
  public void draw(Seed seed, long first, Sequences out) {
    for (int sequence = 0; sequence < out.count(); sequence++) {
      Seed own = seed.child(first + sequence);
      int piece = (int) ((first + sequence) % pieces());
      int length = 0;
      for (int token = bounds[2 * piece]; token < bounds[2 * piece + 1]; token++) {
        out.places()[sequence * room + length] = tokens[token];
        length += own.uniform(token) < keep[tokens[token]] ? 1 : 0;
      }
      out.lengths()[sequence] = length;
    }
  }
}
