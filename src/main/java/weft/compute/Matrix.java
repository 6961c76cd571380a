package weft.compute;

/** A dense float32 matrix that lives on the back end that made it. */
public interface Matrix {
  int rows();

  int columns();

  /** A view of {@code count} rows that shares this matrix's memory. */
  Matrix slice(int firstRow, int count);
}
