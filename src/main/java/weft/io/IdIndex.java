package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the rows of distinct ids. A query about a few of them never pays for a hash table. */
public final class IdIndex {
  /** So many passes over the ids cost about as much as building the table. */
  private static final int MOST_PASSES = 16;

  private final List<String> ids;
  private @Nullable Numbering rows;
  private int passes;

  public IdIndex(List<String> ids) {
    this.ids = ids;
  }

  /** An id's row, or -1. For one thread at a time. */
  public int find(String id) {
    if (rows == null) {
      if (++passes <= MOST_PASSES) {
        return ids.indexOf(id);
      }
      rows = Numbering.of(ids);
    }
    return Math.max(-1, rows.find(id));
  }
}
