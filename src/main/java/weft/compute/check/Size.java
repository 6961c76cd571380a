package weft.compute.check;

import java.util.List;

/** The shape of a case's main operand: nodes or texts, by dimensions. */
public record Size(int rows, int columns) {
  /** Quick enough to run before every job. */
  public static final Size TINY = new Size(45, 37);

  /** Every width class of the kernels with its edges, at a height that makes hubs get cut. */
  public static final List<Size> THOROUGH =
      List.of(
          new Size(2, 3),
          new Size(301, 1),
          new Size(301, 31),
          new Size(301, 128),
          new Size(131, 129),
          new Size(67, 257),
          new Size(19, 1021),
          new Size(7, 1024));

  @Override
  public String toString() {
    return rows + " x " + columns;
  }
}
