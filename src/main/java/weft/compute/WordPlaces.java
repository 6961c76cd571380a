package weft.compute;

import weft.core.Csr;

/**
 * Texts, and the way back from a word to where it stands, so that it can gather its own gradient. A
 * position counts the tokens of all texts. Both matrices are patterns, without values.
 *
 * @param texts row i lists the words of text i in reading order
 * @param places row w lists the positions of word w
 * @param owners for each entry of {@code places}, the text that holds it
 */
public record WordPlaces(Csr texts, Csr places, int[] owners) {
  public static WordPlaces of(int vocabulary, int[] offsets, int[] tokens) {
    Csr texts = new Csr(vocabulary, offsets, tokens, new float[0]);
    Shapes.sparse(texts);
    int[] starts = texts.columnOffsets();
    int[] next = starts.clone();
    int[] positions = new int[texts.entries()];
    int[] owners = new int[texts.entries()];
    for (int text = 0; text < texts.rows(); text++) {
      for (int position = texts.start(text); position < texts.end(text); position++) {
        int entry = next[tokens[position]]++;
        positions[entry] = position;
        owners[entry] = text;
      }
    }
    return new WordPlaces(texts, new Csr(texts.entries(), starts, positions, new float[0]), owners);
  }
}
