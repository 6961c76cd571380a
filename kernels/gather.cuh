// Sums of gathered rows. A warp takes 128 columns (blockIdx.y) of one piece of one output row.
// RowPieces.java cuts long rows into pieces; merge_pieces joins them.
#pragma once

#include "warp.cuh"

constexpr int kWholeRow = -1;

struct __align__(16) Piece {
  int row, from, to, slot;
};

// Calls term(sum, row, entry, column) for each entry of the warp's piece, and stores the sum.
template <class Term>
DEVICE void gatherPiece(const Piece* pieces, int count, Term term, Finish finish, float4* slots,
                        float4* out, int stride) {
  int column = blockIdx.y * kWarp + laneIndex();
  if (warpIndex() >= count || column >= stride) return;
  Piece piece = pieces[warpIndex()];
  float4 sum = zero4();
#pragma unroll 8
  for (int entry = piece.from; entry < piece.to; entry++) term(sum, piece.row, entry, column);
  if (piece.slot == kWholeRow) {
    rowOf(out, piece.row, stride)[column] = finish(sum, piece.row, column);
  } else {
    rowOf(slots, piece.slot, stride)[column] = sum;
  }
}

// One term of sparse × dense.
struct WeightedRow {
  const int* indices;
  const float* values;
  const float4* table;
  int stride;

  DEVICE void operator()(float4& sum, int, int entry, int column) const {
    const float4* row = rowOf(table, __ldg(indices + entry), stride);
    addScaled(sum, __ldg(values + entry), __ldg(row + column));
  }
};
