package weft.network;

import weft.core.Csr;
import weft.core.Table;

/** Ready numbers for each node, in place of text. A node without any has a row of zeros. */
public sealed interface Features {
  int rows();

  int columns();

  /** Those of some nodes, in the given order. */
  default Features select(int... nodes) {
    return switch (this) {
      case Sparse(Csr entries) -> new Sparse(entries.select(nodes));
      case Dense(Table values) -> new Dense(values.select(nodes));
    };
  }

  /** Such as bags of words. It stores no zeros. */
  record Sparse(Csr entries) implements Features {
    @Override
    public int rows() {
      return entries.rows();
    }

    @Override
    public int columns() {
      return entries.columns();
    }
  }

  /** Such as a sentence encoder's vectors. */
  record Dense(Table values) implements Features {
    @Override
    public int rows() {
      return values.rows();
    }

    @Override
    public int columns() {
      return values.columns();
    }
  }
}
