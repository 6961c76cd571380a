// sampled_softmax: each edge's target against its source's noise nodes, which SoftmaxOps.java
// explains. These kernels find the loss's slope at every score and gather the noise's part of both
// gradients; sparse_product then adds the edges' part, with the slopes as its values. No atomics.
// Moves   12d bytes per edge and per noise node; the noise's rows are read in order.
// Bound   memory.
#include "gather.cuh"
#include "random.cuh"

// Lane k's shift, for the k-th noise node of every source.
DEVICE int laneShift(unsigned long long key, const int* step, int nodes) {
  return Seed{key}.below(static_cast<long long>(*step) * kWarp + laneIndex(), nodes);
}

DEVICE int wrapped(int node, int nodes) { return node < 0 ? node + nodes : node; }

// For each source: ln Σ_z exp(x·y_z), and each noise node's share of that sum.
KERNEL softmax_noise(const float4* x, const float4* y, int nodes, int stride, int noise,
                     unsigned long long key, const int* step, float* noiseScores, float* shares) {
  if (warpIndex() >= nodes) return;
  int source = warpIndex();
  int named = wrapped(source - nodes + laneShift(key, step, nodes), nodes);
  float mine = -INFINITY;
  for (int k = 0; k < noise; k++) {
    const float4* rival = rowOf(y, __shfl_sync(kAllLanes, named, k), stride);
    float score = rowDot(rowOf(x, source, stride), rival, stride);
    if (k == laneIndex()) mine = score;
  }
  float largest = warpMax(mine), term = expf(mine - largest), sum = warpSum(term);
  if (laneIndex() < noise) rowOf(shares, source, noise)[laneIndex()] = term / sum;
  if (laneIndex() == 0) noiseScores[source] = largest + logf(sum);
}

// Against all its noise as one rival, an edge's loss is the logistic one. A source's totals are
// (what its edges pull, their loss).
KERNEL softmax_edges(const Piece* pieces, int count, const int* targets, const float* weights,
                     const int* mirrors, const float4* x, const float4* y, int stride,
                     const float* noiseScores, float* slopes, float* slopesByTarget, float4* slots,
                     float4* totals) {
  if (warpIndex() >= count) return;
  Piece piece = pieces[warpIndex()];
  float pull = 0, loss = 0;
  for (int entry = piece.from; entry < piece.to; entry++) {
    float score = rowDot(rowOf(x, piece.row, stride), rowOf(y, targets[entry], stride), stride);
    float behind = noiseScores[piece.row] - score, slope = -weights[entry] * logistic(behind);
    pull -= slope;
    loss += weights[entry] * softplus(behind);
    if (laneIndex() == 0) slopes[entry] = slopesByTarget[mirrors[entry]] = slope;
  }
  float4* total = piece.slot == kWholeRow ? totals + piece.row : slots + piece.slot;
  if (laneIndex() == 0) *total = make_float4(pull, loss, 0, 0);
}

// A softmax's slopes add up to zero, so the noise shares what the edges pull. A warp takes 128
// columns of one node, both as a source and as noise.
KERNEL softmax_push(const float4* x, const float4* y, int nodes, int stride, int noise,
                    unsigned long long key, const int* step, const float* shares,
                    const float4* totals, float4* xGradient, float4* yGradient) {
  if (warpIndex() >= nodes) return;
  int node = warpIndex(), column = blockIdx.y * kWarp + laneIndex();
  int shift = laneShift(key, step, nodes);
  float4 asSource = zero4(), asNoise = zero4();
  for (int k = 0; k < noise; k++) {
    int by = __shfl_sync(kAllLanes, shift, k);
    int rival = wrapped(node - nodes + by, nodes), source = wrapped(node - by, nodes);
    if (column >= stride) continue;
    addScaled(asSource, totals[node].x * rowOf(shares, node, noise)[k],
              rowOf(y, rival, stride)[column]);
    addScaled(asNoise, totals[source].x * rowOf(shares, source, noise)[k],
              rowOf(x, source, stride)[column]);
  }
  if (column >= stride) return;
  rowOf(xGradient, node, stride)[column] = asSource;
  rowOf(yGradient, node, stride)[column] = asNoise;
}
