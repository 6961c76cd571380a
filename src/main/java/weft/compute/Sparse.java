package weft.compute;

/** A constant sparse matrix that lives on the back end that made it. */
public interface Sparse {
  int rows();

  int columns();
}
