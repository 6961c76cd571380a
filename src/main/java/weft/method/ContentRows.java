package weft.method;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.core.Workers;
import weft.network.Content;
import weft.network.Features;

/**
 * What the nodes carry, as one matrix on the device: {@link TfIdf} for their texts, beside their
 * features at unit length. It lives in the scope in which it was made.
 */
public final class ContentRows {
  /** The names of two tables in a model. */
  public static final String IDF = "idf";

  public static final String MEANS = "means";

  private static final int ROWS_PER_UPLOAD = 8192;

  private final Backend ops;
  private final List<Operator> blocks = new ArrayList<>();
  private final boolean[] filled;
  private final float[] idf;
  private double[] columnSquares = new double[0];

  private ContentRows(Content content, Job job, Function<Csr, float[]> idfOfCounts) {
    ops = job.backend();
    filled = new boolean[content.nodes()];
    if (content.corpus().hasText()) {
      TfIdf text = TfIdf.of(content.corpus(), job.workers(), idfOfCounts);
      idf = text.idf();
      add(text.rows());
    } else {
      idf = new float[0];
    }
    switch (content.features()) {
      case Features.Sparse(Csr entries) -> add(entries.withUnitRows());
      case Features.Dense(Table values) -> add(values, job.workers());
      case null -> {}
    }
  }

  /** The content may not be empty. */
  public static ContentRows of(Content content, Job job) {
    return new ContentRows(content, job, TfIdf::idf);
  }

  /** New nodes' content, weighed as that of a model which kept {@link #saveTo} was. */
  public static ContentRows of(Content content, Embedding model, Job job) {
    return new ContentRows(content, job, _ -> model.part(IDF).toArray());
  }

  public void saveTo(Map<String, Table> parts) {
    if (idf.length > 0) {
      parts.put(IDF, Table.of(1, idf.length, (_, word) -> idf[word]));
    }
  }

  public boolean isFilled(int row) {
    return filled[row];
  }

  public Operator plain() {
    return blocks.size() == 1
        ? blocks.getFirst()
        : Operators.sideBySide(ops, blocks.getFirst(), blocks.getLast());
  }

  /** The columns' means over the rows that are not empty, as one row. */
  public Table means() {
    long count = IntStream.range(0, filled.length).filter(row -> filled[row]).count();
    try (Scope _ = ops.scope()) {
      Operator rows = plain();
      Matrix sums = ops.zeros(rows.columns(), 1);
      rows.backward()
          .apply(ops.upload(Table.of(filled.length, 1, (_, _) -> 1.0 / Math.max(1, count))), sums);
      return new Table(1, rows.columns(), ops.download(sums).data());
    }
  }

  public Operator centred(Table means) {
    return Operators.centred(
        ops,
        plain(),
        Csr.row(filled.length, row -> filled[row] ? 1 : 0),
        Csr.row(means.columns(), column -> means.get(0, column)));
  }

  /** Each column's sum of squares; for dense features, their average. */
  public double[] columnSquares() {
    return columnSquares;
  }

  private void add(Csr rows) {
    double[] squares = new double[rows.columns()];
    for (int entry = 0; entry < rows.entries(); entry++) {
      squares[rows.indices()[entry]] += rows.values()[entry] * rows.values()[entry];
    }
    add(Operators.of(ops, rows), row -> rows.length(row) > 0, squares);
  }

  private void add(Table values, Workers workers) {
    Matrix rows = ops.zeros(values.rows(), values.columns());
    Table batch = Table.zeros(Math.min(values.rows(), ROWS_PER_UPLOAD), values.columns());
    for (int first = 0; first < values.rows(); first += batch.rows()) {
      // The last batch overlaps the one before it.
      int from = Math.min(first, values.rows() - batch.rows());
      workers.forItems(
          batch.rows(), 256, (row, _) -> copyAtUnitLength(values, from + row, batch, row));
      ops.upload(batch, rows.slice(from, batch.rows()));
    }
    float[] lengths = Statistics.rowSquares(ops, rows);
    double[] squares = new double[values.columns()];
    Arrays.fill(squares, (double) values.rows() / values.columns());
    add(Operators.of(ops, rows), row -> lengths[row] > 0, squares);
  }

  /** In doubles, since the squares of features in a very large or small unit leave float32. */
  private static void copyAtUnitLength(Table from, int row, Table to, int toRow) {
    double square = 0;
    for (int column = 0; column < from.columns(); column++) {
      square += (double) from.get(row, column) * from.get(row, column);
    }
    double scale = square == 0 ? 0 : 1 / Math.sqrt(square);
    for (int column = 0; column < from.columns(); column++) {
      to.set(toRow, column, (float) (scale * from.get(row, column)));
    }
  }

  private void add(Operator block, IntPredicate hasRow, double[] squares) {
    blocks.add(block);
    for (int row = 0; row < filled.length; row++) {
      filled[row] |= hasRow.test(row);
    }
    columnSquares =
        DoubleStream.concat(Arrays.stream(columnSquares), Arrays.stream(squares)).toArray();
  }
}
