package weft.network;

/** Deals a generated network's nodes, by rank of popularity, to communities in turn. */
record Communities(int nodes, int count) {
  int of(int rank) {
    return rank % count;
  }

  /** A node's rank within its community. */
  int member(int rank) {
    return rank / count;
  }

  int rank(int community, int member) {
    return member * count + community;
  }

  Rings members(int community) {
    return new Rings(Math.ceilDiv(nodes - community, count));
  }

  double angle(int rank) {
    return members(of(rank)).angle(member(rank));
  }
}
