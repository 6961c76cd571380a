// gaussian_sweep: one damped step of every mean and variance, from a single walk over the links.
// GaussianOps.java has the formulas. A row's three sums stay in registers, unless the row is cut:
// then each piece fills three rows of slots, and gaussian_merge adds them up in order.
// Moves   8d + 8 bytes for 11d flops per link, and 24d bytes per node.
// Bound   memory, or L2 where the Gaussians fit there.
#include "gather.cuh"

// Four columns of one node, in the hands of one lane.
struct GaussianColumns {
  static constexpr int kSumRows = 3;

  int row, column, stride;
  float4 mean, variance;
  float4 pull = zero4(), weight = zero4(), spread = zero4();

  DEVICE GaussianColumns(const float4* means, const float4* variances, int row, int column,
                         int stride)
      : row(row), column(column), stride(stride) {
    mean = load(means, row);
    variance = load(variances, row);
  }

  DEVICE float4 load(const float4* table, long long from) const {
    return __ldg(rowOf(table, from, stride) + column);
  }

  // Adds a Gaussian that pulls with the weights k, and has the given share in the variance.
  DEVICE void add(float4 otherMean, float4 k, float share) {
    float4 gap = otherMean;
    addScaled(gap, -1, mean);
    addScaled(pull, 1, make_float4(k.x * gap.x, k.y * gap.y, k.z * gap.z, k.w * gap.w));
    addScaled(weight, 1, k);
    addScaled(spread, share,
              make_float4(gap.x * gap.x, gap.y * gap.y, gap.z * gap.z, gap.w * gap.w));
  }

  DEVICE void move(const float4* textMeans, const float4* textVariances, float share, float rate,
                   float4* nextMeans, float4* nextVariances) {
    add(load(textMeans, row), make_float4(share, share, share, share), share);
    addScaled(spread, share, load(textVariances, row));
    addScaled(
        mean, rate,
        make_float4(pull.x / weight.x, pull.y / weight.y, pull.z / weight.z, pull.w / weight.w));
    variance = scaled(1 - rate, variance);
    addScaled(variance, rate, spread);
    rowOf(nextMeans, row, stride)[column] = mean;
    rowOf(nextVariances, row, stride)[column] = variance;
  }
};

KERNEL gaussian_sweep(const Piece* pieces, int count, const int* indices, const float* shares,
                      const float* textShares, const float4* textMeans, const float4* textVariances,
                      const float4* means, const float4* variances, float floor, float rate,
                      float4* slots, float4* nextMeans, float4* nextVariances, int stride) {
  int column = blockIdx.y * kWarp + laneIndex();
  if (warpIndex() >= count || column >= stride) return;
  Piece piece = pieces[warpIndex()];
  GaussianColumns own(means, variances, piece.row, column, stride);
#pragma unroll 4
  for (int link = piece.from; link < piece.to; link++) {
    int other = __ldg(indices + link);
    float share = __ldg(shares + link);
    auto k = [=](float above, float below) {
      return fmaf(share, __fdividef(above + floor, below + floor), share);
    };
    float4 s = own.variance, t = own.load(variances, other);
    own.add(own.load(means, other), make_float4(k(s.x, t.x), k(s.y, t.y), k(s.z, t.z), k(s.w, t.w)),
            share);
  }
  if (piece.slot == kWholeRow) {
    own.move(textMeans, textVariances, textShares[piece.row], rate, nextMeans, nextVariances);
  } else {
    float4* sums = rowOf(slots, piece.slot, GaussianColumns::kSumRows * stride) + column;
    sums[0] = own.pull;
    sums[stride] = own.weight;
    sums[2 * stride] = own.spread;
  }
}

KERNEL gaussian_merge(const Piece* merges, int count, const float* textShares,
                      const float4* textMeans, const float4* textVariances, const float4* means,
                      const float4* variances, float rate, const float4* slots, float4* nextMeans,
                      float4* nextVariances, int stride) {
  int column = blockIdx.y * kWarp + laneIndex();
  if (warpIndex() >= count || column >= stride) return;
  Piece cut = merges[warpIndex()];
  GaussianColumns own(means, variances, cut.row, column, stride);
  for (int slot = cut.from; slot < cut.to; slot++) {
    const float4* sums = rowOf(slots, slot, GaussianColumns::kSumRows * stride) + column;
    addScaled(own.pull, 1, sums[0]);
    addScaled(own.weight, 1, sums[stride]);
    addScaled(own.spread, 1, sums[2 * stride]);
  }
  own.move(textMeans, textVariances, textShares[cut.row], rate, nextMeans, nextVariances);
}
