package weft.method.attention;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.MutualOps.Form;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.network.Corpus;

/** MATAN's frozen words X and its queries X M, which are made once for each word of the table. */
final class MatanEncoder extends PairEncoder {
  final Matrix table;
  final Matrix attention;
  final Matrix values;

  /** Each token's word. */
  final Csr lookUps;

  private final Sparse lookUp;
  private final Matrix queryTable;

  MatanEncoder(Backend ops, Corpus texts, Matrix table, Matrix attention, Matrix values) {
    super(ops, Form.SOFTMAX, texts, table.columns());
    this.table = table;
    this.attention = attention;
    this.values = values;
    lookUps = Csr.selection(texts.tokens(), table.rows());
    lookUp = ops.sparse(lookUps);
    queryTable = ops.zerosLike(table);
    readTable();
  }

  /** Call it when the table has changed. */
  void readTable() {
    ops.multiply(lookUp, table, words);
  }

  @Override
  void encode() {
    ops.multiply(table, attention, 0, queryTable);
    ops.multiply(lookUp, queryTable, queries);
  }

  @Override
  Matrix summaries(Matrix means) {
    Matrix summaries = ops.zerosLike(means);
    ops.multiply(means, values, 0, summaries);
    return summaries;
  }
}
