// attention: out_i = x_i + Σ_j w_ij α_ij x_j, with α_i the softmax over j of −‖x_i − x_j‖².
// One warp per node; lane t keeps the score of context t, so no score reaches memory.
//
// Backward, given the gradient g at out. Let h_ij = w_ij α_ij g_i·x_j, and call
// p_ij = 2 (h_ij − α_ij Σ_k h_ik) the pull. The pulls of one node add up to zero, so
//   as a reader,  node i gets g_i + Σ_j p_ij x_j;
//   as a context, node j gets Σ_i w_ij α_ij g_i + p_ij (x_i − x_j).
// Moves   4d bytes per context forward, and 12d backward. Second reads of a row hit the cache.
// Bound   memory.
#include "gather.cuh"
#include "warp_row.cuh"

// Per entry. `other` is α after the forward pass and the pull after the backward one.
struct __align__(8) Share {
  float weight, other;
};

// The contexts of the warp's node, one for each of the first `count` lanes.
template <int Chunks>
struct Contexts {
  using Row = WarpRow<Chunks>;

  const float4* x;
  int stride, entry, count, node;

  DEVICE Contexts(const int* offsets, const int* indices, const float4* x, int stride)
      : x(x), stride(stride) {
    int first = offsets[warpIndex()];
    entry = first + laneIndex();
    count = offsets[warpIndex() + 1] - first;
    node = held() ? indices[entry] : 0;
  }

  DEVICE bool held() const { return laneIndex() < count; }

  // Gives each lane the score of its own context.
  template <class Score>
  DEVICE float scores(Score score) const {
    float mine = 0;
    Row::forEachNamed(x, stride, node, count, [&](int t, const Row& row) {
      float value = score(row);
      if (t == laneIndex()) mine = value;
    });
    return mine;
  }

  DEVICE void addTo(Row& sum, float weight) const {
    Row::forEachNamed(x, stride, node, count, [&](int t, const Row& row) {
      sum.add(__shfl_sync(kAllLanes, weight, t), row);
    });
  }
};

template <int Chunks>
DEVICE void attentionForward(const int* offsets, const int* indices, const float* weights,
                             const float4* x, Share* shares, float4* out, int nodes, int stride) {
  using Row = WarpRow<Chunks>;
  if (warpIndex() >= nodes) return;
  Contexts<Chunks> contexts(offsets, indices, x, stride);
  Row own = Row::load(x, warpIndex(), stride);
  float score = contexts.scores([&](Row difference) {
    difference.add(-1, own);
    return -difference.dot(difference);
  });
  constexpr float kLowest = -3e38f;
  float best = warpMax(contexts.held() ? score : kLowest);
  float alpha = contexts.held() ? expf(score - best) : 0;
  alpha /= fmaxf(warpSum(alpha), 1);  // the best context alone gives 1; a node may have none
  float weight = contexts.held() ? alpha * weights[contexts.entry] : 0;
  if (contexts.held()) shares[contexts.entry] = Share{weight, alpha};
  contexts.addTo(own, weight);
  own.store(rowOf(out, warpIndex(), stride), stride);
}

template <int Chunks>
DEVICE void attentionAsReader(const int* offsets, const int* indices, const float4* x,
                              const float4* above, Share* shares, float4* gradient, int nodes,
                              int stride) {
  using Row = WarpRow<Chunks>;
  if (warpIndex() >= nodes) return;
  Contexts<Chunks> contexts(offsets, indices, x, stride);
  Row own = Row::load(above, warpIndex(), stride);
  Share share = contexts.held() ? shares[contexts.entry] : Share{0, 0};
  float h = share.weight * contexts.scores([&](const Row& row) { return own.dot(row); });
  float pull = 2 * (h - share.other * warpSum(h));
  if (contexts.held()) shares[contexts.entry].other = pull;
  contexts.addTo(own, pull);
  own.store(rowOf(gradient, warpIndex(), stride), stride);
}

#define ATTENTION(Chunks)                                                                          \
  KERNEL_FITTING(Chunks == 1 ? 3 : 1)                                                              \
  attention_forward_##Chunks(const int* offsets, const int* indices, const float* weights,         \
                             const float4* x, Share* shares, float4* out, int nodes, int stride) { \
    attentionForward<Chunks>(offsets, indices, weights, x, shares, out, nodes, stride);            \
  }                                                                                                \
  KERNEL_FITTING(Chunks == 1 ? 3 : 1)                                                              \
  attention_as_reader_##Chunks(const int* offsets, const int* indices, const float4* x,            \
                               const float4* above, Share* shares, float4* gradient, int nodes,    \
                               int stride) {                                                       \
    attentionAsReader<Chunks>(offsets, indices, x, above, shares, gradient, nodes, stride);        \
  }
FOR_EACH_ROW_WIDTH(ATTENTION)

// Adds to what attention_as_reader wrote. A hub has many readers, so this is a gather in pieces.
KERNEL attention_as_context(const Piece* pieces, int count, const int* readers, const int* entries,
                            const Share* shares, const float4* x, const float4* above,
                            float4* slots, float4* gradient, int stride) {
  auto term = [=](float4& sum, int node, int index, int column) {
    int reader = __ldg(readers + index);
    Share share = shares[__ldg(entries + index)];
    addScaled(sum, share.weight, __ldg(rowOf(above, reader, stride) + column));
    addScaled(sum, share.other, __ldg(rowOf(x, reader, stride) + column));
    addScaled(sum, -share.other, __ldg(rowOf(x, node, stride) + column));
  };
  gatherPiece(pieces, count, term, Finish{gradient, stride, 1, false}, slots, gradient, stride);
}
