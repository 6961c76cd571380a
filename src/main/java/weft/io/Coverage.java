package weft.io;

import java.util.BitSet;

/**
 * The nodes that each file names.
 *
 * @param documents those below this number have a document, which may be empty
 */
public record Coverage(BitSet inEdges, int documents, BitSet withFeatures) {
  public static Coverage none() {
    return new Coverage(new BitSet(), 0, new BitSet());
  }
}
