// Mutual attention, forward: each word's sum over the word-by-word matrix, which stays in
// registers, and then each side's weights and weighted mean. A warp takes a pair or a side.
// Moves   4d (m + n) bytes for 2dmn flops per pair of m and n words; the softmax takes four times
//         the flops, for two directions and two passes.
// Bound   the tensor cores and L1, which feeds them.
#include "word_scores.cuh"

// Adds a tile's column sums to those of the strips before. The same lane always owns a column.
DEVICE void addColumnSums(const WordStrip& strip, PairSide other, int word, float4 tile,
                          float* sums) {
  float left = sumAlongColumn(tile.x + tile.z), right = sumAlongColumn(tile.y + tile.w);
  if (quadIndex() != 0) return;
  other.put(sums, word, strip.first == 0 ? left : left + other.get(sums, word));
  other.put(sums, word + 1, strip.first == 0 ? right : right + other.get(sums, word + 1));
}

KERNEL_FITTING(2)
mutual_tanh_sums(const PairSide* sides, int count, const float4* queries, const float4* words,
                 int stride, float* sums) {
  if (2 * warpIndex() >= count) return;
  PairSide own = sides[2 * warpIndex()], other = sides[2 * warpIndex() + 1];
  for (WordStrip strip{own, queries, stride, 0}; strip.first < own.length;
       strip.first += kMmaRows) {
    float upper = 0, lower = 0;
    strip.forEachTile(other, words, [&](int word, float4 scores) {
      float4 tile = tanh4(scores);
      upper += tile.x + tile.y;
      lower += tile.z + tile.w;
      addColumnSums(strip, other, word, tile, sums);
    });
    strip.put(sums, sumAlongRow(upper), sumAlongRow(lower));
  }
}

// The logarithm of the sum of a row's exponentials, taken a tile at a time.
struct LogSum {
  float largest = -3e38f, sum = 0;

  DEVICE void add(float score, bool counts) {
    if (!counts) return;
    float smaller = expf(-fabsf(score - largest));
    sum = score > largest ? fmaf(sum, smaller, 1) : sum + smaller;
    largest = fmaxf(largest, score);
  }

  DEVICE float ofRow() const {
    float shift = maxAlongRow(largest);
    return shift + logf(sumAlongRow(sum * expf(largest - shift)));
  }
};

KERNEL_FITTING(2)
mutual_softmax_sums(const PairSide* sides, int count, const float4* queries, const float4* words,
                    int stride, float* sums, float* logSums) {
  if (warpIndex() >= count) return;
  PairSide own = sides[warpIndex()], other = sides[warpIndex() ^ 1];
  for (WordStrip strip{own, queries, stride, 0}; strip.first < own.length;
       strip.first += kMmaRows) {
    LogSum upperSum, lowerSum;
    strip.forEachTile(other, words, [&](int word, float4 scores) {
      upperSum.add(scores.x, word < other.length);
      upperSum.add(scores.y, word + 1 < other.length);
      lowerSum.add(scores.z, word < other.length);
      lowerSum.add(scores.w, word + 1 < other.length);
    });
    float upper = upperSum.ofRow(), lower = lowerSum.ofRow();
    strip.put(logSums, upper, lower);
    // Rows past the text's end must add nothing to the columns.
    if (strip.upper() >= own.length) upper = INFINITY;
    if (strip.lower() >= own.length) lower = INFINITY;
    strip.forEachTile(other, words, [&](int word, float4 scores) {
      addColumnSums(strip, other, word, shiftedExp(scores, upper, lower, other.length - word),
                    sums);
    });
  }
}

// Turns the sums into weights in place. A mean of tanh is at most 1, so its exponential is safe.
KERNEL_FITTING(4)
mutual_pool(const PairSide* sides, int count, int isTanh, const float4* words, int stride,
            float* weights, float4* out) {
  if (warpIndex() >= count) return;
  PairSide own = sides[warpIndex()];
  int facing = sides[warpIndex() ^ 1].length;
  auto mass = [&](int word) {
    if (facing == 0) return 1.0f;
    return isTanh ? expf(own.get(weights, word) / facing) : own.get(weights, word);
  };
  float total = 0;
  for (int word = laneIndex(); word < own.length; word += kWarp) total += mass(word);
  total = warpSum(total);
  for (int word = laneIndex(); word < own.length; word += kWarp) {
    own.put(weights, word, mass(word) / total);
  }
  __syncwarp();
  for (int column = laneIndex(); column < stride; column += kWarp) {
    float4 sum = zero4();
#pragma unroll 4
    for (int word = 0; word < own.length; word++) {
      addScaled(sum, own.get(weights, word), own.fetch(words, stride, word, column));
    }
    rowOf(out, warpIndex(), stride)[column] = sum;
  }
}
