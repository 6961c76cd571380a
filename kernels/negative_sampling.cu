// negative_sampling: loss and gradient of every edge and its negatives, in one pass and without
// atomics. A warp takes a piece of one node's pairs: its lanes look up 32 partners at once, then each
// partner's row is loaded once, scored and added. EdgeSamples.java describes the rings.
// Moves   4d + 8 bytes for 4d flops per pair and end; a directed edge has 2K + 1 of those.
// Bound   memory: 530 M edges/s at 3 TB/s, d = 128, K = 5. Tables that fit in L2 go faster.
#include "gather.cuh"
#include "warp_row.cuh"

// A node and a weight. As a partner's, a weight below zero marks a negative.
struct __align__(8) Seat {
  int node;
  float weight;
};

struct EdgeSamples {
  const int* linkOffsets;
  const int* linkNodes;
  const float* linkWeights;
  const Seat* ring;
  const int* seatOffsets;
  const int* seats;
  const int* turns;
  int edges, negatives;

  DEVICE Seat partner(int node, int pair) const {
    int firstLink = linkOffsets[node], links = linkOffsets[node + 1] - firstLink;
    if (pair < links) return Seat{linkNodes[firstLink + pair], linkWeights[firstLink + pair]};
    int seat = seats[seatOffsets[node] + (pair - links) / negatives];
    int turn = turns[(pair - links) % negatives];
    bool isEdge = seat < edges;
    int place = seat + (isEdge ? turn : -turn) - edges;
    Seat facing = ring[(isEdge ? edges : 0) + (place < 0 ? place + edges : place)];
    return Seat{facing.node, -ring[seat].weight * facing.weight};
  }
};

template <int Chunks>
DEVICE void negativeSampling(const Piece* pieces, int count, EdgeSamples samples, const float4* x,
                             float* losses, float4* slots, float4* gradient, int stride) {
  using Row = WarpRow<Chunks>;
  if (warpIndex() >= count) return;
  Piece piece = pieces[warpIndex()];
  Row own = Row::load(x, piece.row, stride), sum = Row::zero();
  float loss = 0;
  for (int batch = piece.from; batch < piece.to; batch += kWarp) {
    int pairs = min(kWarp, piece.to - batch);
    Seat mine = laneIndex() < pairs ? samples.partner(piece.row, batch + laneIndex()) : Seat{0, 0};
    float myMargin = 0;
    for (int first = 0; first < pairs; first += Row::kInFlight) {
      Row rows[Row::kInFlight];
      Row::loadNamed(rows, x, stride, mine.node, first, pairs);
#pragma unroll
      for (int i = 0; i < Row::kInFlight; i++) {
        float weight = __shfl_sync(kAllLanes, mine.weight, first + i);
        float score = own.dot(rows[i]);
        float margin = weight > 0 ? score : -score;
        sum.add(-__fdividef(weight, 1 + __expf(margin)), rows[i]);
        if (first + i == laneIndex()) myMargin = margin;
      }
    }
    loss += fabsf(mine.weight) * (log1pf(expf(-fabsf(myMargin))) + fmaxf(-myMargin, 0));
  }
  loss = warpSum(loss);
  if (laneIndex() == 0) losses[warpIndex()] = loss;
  bool whole = piece.slot == kWholeRow;
  sum.store(whole ? rowOf(gradient, piece.row, stride) : rowOf(slots, piece.slot, stride), stride);
}

#define NEGATIVE_SAMPLING(Chunks)                                                                 \
  KERNEL negative_sampling_##Chunks(                                                              \
      const Piece* pieces, int count, const int* linkOffsets, const int* linkNodes,               \
      const float* linkWeights, const Seat* ring, const int* seatOffsets, const int* seats,       \
      const int* turns, int edges, int negatives, const float4* x, float* losses, float4* slots,  \
      float4* gradient, int stride) {                                                             \
    EdgeSamples samples{linkOffsets, linkNodes, linkWeights, ring, seatOffsets, seats, turns,     \
                        edges, negatives};                                                        \
    negativeSampling<Chunks>(pieces, count, samples, x, losses, slots, gradient, stride);         \
  }
FOR_EACH_ROW_WIDTH(NEGATIVE_SAMPLING)
