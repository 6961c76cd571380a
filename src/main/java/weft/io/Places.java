package weft.io;

import weft.core.WeftException;

/** Names the numbered places of an input, such as its lines or records, in messages. */
@FunctionalInterface
interface Places {
  /** Such as "edges.tsv:7". */
  String where(int place);

  default WeftException error(int place, String cause) {
    return new WeftException(where(place) + ": " + cause);
  }
}
