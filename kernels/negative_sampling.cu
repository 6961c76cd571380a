// negative_sampling: loss and gradient of every edge and of the negatives, in one pass and without
// atomics. A warp takes a piece of one node's links, and with the first piece the node's pool. Each
// partner's row is loaded once, scored and added.
// Moves   4d + 8 bytes for 4d flops per link and end. A group's warps find their pool in L1.
// Bound   memory: 5.8 G directed edges/s at 3 TB/s and d = 128; on sparse graphs, the pool's shuffles.
#include "gather.cuh"
#include "pools.cuh"
#include "warp_row.cuh"

template <int Chunks>
struct NodeGradient {
  using Row = WarpRow<Chunks>;

  Row own, sum;
  int stride;

  // Adds weight × slope(t, score) × row for each lane t's row, and gives the lane its score.
  template <class Slope>
  DEVICE float add(const float4* table, int named, float weight, int count, Slope slope) {
    float mine = 0;
    Row::forEachNamed(table, stride, named, count, [&](int t, const Row& row) {
      float score = own.dot(row);
      sum.add(__shfl_sync(kAllLanes, weight, t) * slope(t, score), row);
      if (t == laneIndex()) mine = score;
    });
    return mine;
  }

  // These two return the lane's part of the loss.
  DEVICE float pull(const int* nodes, const float* weights, int count, const float4* x) {
    bool held = laneIndex() < count;
    float weight = held ? weights[laneIndex()] : 0;
    float score = add(x, held ? nodes[laneIndex()] : 0, weight, count,
                      [](int, float score) { return -logistic(-score); });
    return weight * softplus(-score);
  }

  // The means carry the linear half of the softplus, and the draws the rest.
  DEVICE float push(const float4* pool, float weight) {
    float score = add(pool, laneIndex(), weight, kPool, [](int t, float score) {
      return t < kDraws ? logistic(score) - 0.5f : 0.5f;
    });
    return weight * (laneIndex() < kDraws ? softplus(score) - score / 2 : score / 2);
  }
};

template <int Chunks>
DEVICE void negativeSampling(const Piece* pieces, int count, const int* linkOffsets,
                             const int* linkNodes, const float* linkWeights, const float* shares,
                             int nodes, const float4* pools, const PoolWeights* poolWeights,
                             int poolCount, const float4* x, float* losses, float4* slots,
                             float4* gradient, int stride) {
  using Row = WarpRow<Chunks>;
  if (warpIndex() >= count) return;
  Piece piece = pieces[warpIndex()];
  NodeGradient<Chunks> node{Row::load(x, piece.row, stride), Row::zero(), stride};
  float loss = 0;
  for (int first = piece.from; first < piece.to; first += kWarp) {
    loss += node.pull(linkNodes + first, linkWeights + first, min(kWarp, piece.to - first), x);
  }
  float b = shares[piece.row], a = shares[nodes + piece.row];
  if (piece.from == linkOffsets[piece.row] && a + b > 0) {
    int first = piece.row / kGroup % poolCount * kPool;
    PoolWeights weights = poolWeights[first + laneIndex()];
    loss += node.push(rowOf(pools, first, stride), a * weights.onSource + b * weights.onNoise);
  }
  loss = warpSum(loss);
  if (laneIndex() == 0) losses[warpIndex()] = loss;
  bool whole = piece.slot == kWholeRow;
  node.sum.store(whole ? rowOf(gradient, piece.row, stride) : rowOf(slots, piece.slot, stride),
                 stride);
}

#define NEGATIVE_SAMPLING(Chunks)                                                                 \
  KERNEL_FITTING(Chunks == 1 ? 3 : 1)                                                             \
  negative_sampling_##Chunks(const Piece* pieces, int count, const int* linkOffsets,              \
                             const int* linkNodes, const float* linkWeights, const float* shares, \
                             int nodes, const float4* pools, const PoolWeights* poolWeights,      \
                             int poolCount, const float4* x, float* losses, float4* slots,        \
                             float4* gradient, int stride) {                                      \
    negativeSampling<Chunks>(pieces, count, linkOffsets, linkNodes, linkWeights, shares, nodes,   \
                             pools, poolWeights, poolCount, x, losses, slots, gradient, stride);  \
  }
FOR_EACH_ROW_WIDTH(NEGATIVE_SAMPLING)
