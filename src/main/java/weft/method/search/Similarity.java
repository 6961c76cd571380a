package weft.method.search;

/** How two vectors are compared. */
public enum Similarity {
  /** The cosine of their angle, or zero where one is all zeros. */
  COSINE,
  /** The dot product, which is the link score of Weft's methods. */
  DOT
}
