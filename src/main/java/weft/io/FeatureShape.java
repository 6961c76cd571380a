package weft.io;

import weft.core.CsrBuilder;
import weft.core.Table;
import weft.core.Workers;
import weft.network.Features;

/** How feature rows are held. A model's newcomers get the shape that it was trained on. */
public record FeatureShape(int columns, boolean sparse) {
  static final int MOST_COLUMNS = 2_000_000;

  private static final double DENSE_SHARE = 0.2;

  public static FeatureShape of(Features features) {
    return new FeatureShape(features.columns(), features instanceof Features.Sparse);
  }

  static FeatureShape suiting(int rows, int columns, long nonZeros) {
    return new FeatureShape(columns, nonZeros < DENSE_SHARE * rows * columns);
  }

  String misfit(int found) {
    return "a row has " + Messages.count(found, "value") + ", but the model's have " + columns;
  }

  Features hold(Table table, Workers workers) {
    if (!sparse) {
      return new Features.Dense(table);
    }
    CsrBuilder.RowWriter nonZeros =
        (row, entries) -> {
          for (int column = 0; column < columns; column++) {
            if (table.get(row, column) != 0) {
              entries.add(column, table.get(row, column));
            }
          }
        };
    return new Features.Sparse(CsrBuilder.build(table.rows(), columns, workers, () -> nonZeros));
  }
}
