package weft.compute;

/** A dense float32 matrix that lives on the back end that made it. */
public interface Matrix {
  int rows();

  int columns();

  /** A view of {@code count} rows that shares this matrix's memory. */
  Matrix slice(int firstRow, int count);

  /** One of the {@code blocks} equal blocks of rows that this matrix stacks. */
  default Matrix block(int index, int blocks) {
    return slice(index * (rows() / blocks), rows() / blocks);
  }
}
