// squared_error: gradient_i += Σ_j (left_i·right_j − y_ij) right_j over a sparse y, without storing
// the errors and without atomics. A warp takes a piece of one row of y. Each right row is loaded
// once, scored and added.
// Moves   4d + 8 bytes for 4d flops per entry.
// Bound   memory, or L2 where the right rows fit there.
#include "gather.cuh"
#include "warp_row.cuh"

template <int Chunks>
DEVICE void squaredError(const Piece* pieces, int count, const int* indices, const float* targets,
                         const float4* left, const float4* right, float* pieceSquares,
                         float4* slots, float4* gradient, int stride) {
  using Row = WarpRow<Chunks>;
  if (warpIndex() >= count) return;
  Piece piece = pieces[warpIndex()];
  bool whole = piece.slot == kWholeRow;
  Row own = Row::load(left, piece.row, stride);
  // A cut row's earlier gradient comes in when its pieces are merged.
  Row sum = Row::load(gradient, piece.row, stride, whole);
  float squares = 0;
  for (int first = piece.from; first < piece.to; first += kWarp) {
    int held = min(kWarp, piece.to - first);
    int named = laneIndex() < held ? indices[first + laneIndex()] : 0;
    float target = laneIndex() < held ? targets[first + laneIndex()] : 0;
    Row::forEachNamed(right, stride, named, held, [&](int t, const Row& row) {
      float error = own.dot(row) - __shfl_sync(kAllLanes, target, t);
      sum.add(error, row);
      squares = fmaf(error, error, squares);
    });
  }
  if (laneIndex() == 0) pieceSquares[warpIndex()] = squares;
  sum.store(whole ? rowOf(gradient, piece.row, stride) : rowOf(slots, piece.slot, stride), stride);
}

#define SQUARED_ERROR(Chunks)                                                                      \
  KERNEL_FITTING(Chunks == 1 ? 3 : 1)                                                              \
  squared_error_##Chunks(const Piece* pieces, int count, const int* indices, const float* targets, \
                         const float4* left, const float4* right, float* pieceSquares,             \
                         float4* slots, float4* gradient, int stride) {                            \
    squaredError<Chunks>(pieces, count, indices, targets, left, right, pieceSquares, slots,        \
                         gradient, stride);                                                        \
  }
FOR_EACH_ROW_WIDTH(SQUARED_ERROR)
