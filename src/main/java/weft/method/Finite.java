package weft.method;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import weft.core.Table;
import weft.core.WeftException;

/** Stops a run that has diverged, before its values reach anyone. */
public final class Finite {
  private Finite() {}

  public static Embedding trained(Embedding model) {
    String remedy = "lower any --learning-rate, or scale extreme weights or features down";
    require(model.vectors(), "training diverged: the vectors hold ", remedy);
    model
        .parts()
        .forEach(
            (name, part) -> require(part, "training diverged: its " + name + " hold ", remedy));
    return model;
  }

  public static Table placed(Table rows) {
    require(
        rows,
        "embedding diverged: the new nodes' values hold ",
        "scale their extreme weights or features down");
    return rows;
  }

  /** For what goes into a factorisation, which would otherwise fail with no cause or never end. */
  static Table product(Table table) {
    require(
        table,
        "the computation diverged: a product holds ",
        "scale extreme weights or features down");
    return table;
  }

  private static void require(Table table, String opening, String remedy) {
    long size = (long) table.rows() * table.columns();
    for (long at = 0; at < size; at++) {
      float value = table.data().getAtIndex(JAVA_FLOAT, at);
      if (!Float.isFinite(value)) {
        throw new WeftException(
            opening + value + " in row " + at / table.columns() + "; " + remedy);
      }
    }
  }
}
