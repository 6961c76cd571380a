// Mutual attention, backward. The slope at score (i, j) is a factor, made again from the score,
// times the sum of one number for word i and one for word j. Two kernels find those numbers. Then a
// warp gathers the gradient of 16 words (blockIdx.z) and 128 columns (blockIdx.y) of one text over
// a piece of its pairs, with no atomics; mutual_merge joins a hub's pieces.
// Moves   4dn bytes a strip for 4dmn flops per side of m words that faces n.
// Bound   the tensor cores and L1, which feeds them.
#include "gather.cuh"
#include "word_scores.cuh"

// The slope at each word's sum over the other text.
KERNEL mutual_word_slopes(const PairSide* sides, int count, int isTanh, const float4* words,
                          int stride, const float* weights, const float4* outGradient,
                          float* slopes) {
  if (warpIndex() >= count) return;
  PairSide own = sides[warpIndex()];
  const float4* pull = rowOf(outGradient, warpIndex(), stride);
  float mean = 0;
  for (int first = 0; first < own.length; first += kWarp / 4) {
    int word = first + quadIndex();
    float dot = 0;
    for (int column = quadLane(); column < stride; column += 4) {
      dot += dot4(own.fetch(words, stride, word, column), __ldg(pull + column));
    }
    mean += own.get(weights, word) * dot;
    dot = sumAlongRow(dot);
    if (quadLane() == 0) own.put(slopes, word, dot);
  }
  mean = warpSum(mean);
  __syncwarp();
  int facing = max(1, sides[warpIndex() ^ 1].length);
  for (int word = laneIndex(); word < own.length; word += kWarp) {
    float factor = isTanh ? own.get(weights, word) : 1;
    own.put(slopes, word, factor * (own.get(slopes, word) - mean) / facing);
  }
}

// For each query, minus the mean of the other text's slopes under its softmax.
KERNEL_FITTING(2)
mutual_softmax_centres(const PairSide* sides, int count, const float4* queries, const float4* words,
                       int stride, const float* logSums, const float* slopes, float* centres) {
  if (warpIndex() >= count) return;
  PairSide own = sides[warpIndex()], other = sides[warpIndex() ^ 1];
  for (WordStrip strip{own, queries, stride, 0}; strip.first < own.length;
       strip.first += kMmaRows) {
    float upperLog = own.get(logSums, strip.upper()), lowerLog = own.get(logSums, strip.lower());
    float upper = 0, lower = 0;
    strip.forEachTile(other, words, [&](int word, float4 scores) {
      float4 shares = shiftedExp(scores, upperLog, lowerLog, other.length - word);
      float left = other.get(slopes, word), right = other.get(slopes, word + 1);
      upper -= shares.x * left + shares.y * right;
      lower -= shares.z * left + shares.w * right;
    });
    strip.put(centres, sumAlongRow(upper), sumAlongRow(lower));
  }
}

// 128 columns of a strip's gradient. Lane q fetches float4 q of each 32 columns, and its four
// values go to four products; so a lane ends up with float4s 2t and 2t + 1 of its two rows.
struct StripGradient {
  static constexpr int kChunks = 4;

  int stride;
  float4 sums[kChunks][4] = {};

  DEVICE int firstColumn(int chunk) const { return blockIdx.y * kWarp + chunk * kMmaColumns; }

  // Adds slopes × rows, where the lane's two columns of slopes go with fetch(0) and fetch(1).
  template <class Fetch>
  DEVICE void add(float4 slopes, Fetch fetch) {
    float4 a = make_float4(slopes.x, slopes.z, slopes.y, slopes.w);
#pragma unroll
    for (int chunk = 0; chunk < kChunks; chunk++) {
      if (firstColumn(chunk) >= stride) continue;
      int column = firstColumn(chunk) + quadIndex();
      float4 left = fetch(0, column), right = fetch(1, column);
      addProduct(sums[chunk][0], a, {left.x, right.x});
      addProduct(sums[chunk][1], a, {left.y, right.y});
      addProduct(sums[chunk][2], a, {left.z, right.z});
      addProduct(sums[chunk][3], a, {left.w, right.w});
    }
  }

  DEVICE void store(const WordStrip& strip, float4* out) const {
    auto put = [&](int word, int column, float4 value) {
      if (word >= strip.own.length || column >= stride) return;
      rowOf(out, word, stride)[column] = value;
    };
#pragma unroll
    for (int chunk = 0; chunk < kChunks; chunk++) {
      const float4(&s)[4] = sums[chunk];
      int column = firstColumn(chunk) + 2 * quadLane();
      put(strip.upper(), column, make_float4(s[0].x, s[1].x, s[2].x, s[3].x));
      put(strip.upper(), column + 1, make_float4(s[0].y, s[1].y, s[2].y, s[3].y));
      put(strip.lower(), column, make_float4(s[0].z, s[1].z, s[2].z, s[3].z));
      put(strip.lower(), column + 1, make_float4(s[0].w, s[1].w, s[2].w, s[3].w));
    }
  }
};

// PairPlan.java's piece: some of the sides that one text stands on.
struct TextPiece {
  int firstRow, length, from, to, slot;
};

enum class GradientAt { kTanhQueries, kTanhWords, kSoftmaxQueries };

// `ownTable` is the one whose gradient is wanted. `perWord` holds the weights for the words'
// gradient, and the log sums for the softmax.
template <GradientAt At>
DEVICE void gatherStrip(const TextPiece* pieces, int count, const int* sidesByText,
                        const PairSide* sides, const float4* ownTable, const float4* otherTable,
                        int stride, const float* perWord, const float* ownSlopes,
                        const float* otherSlopes, const float4* outGradient, float4* slots,
                        float4* gradient) {
  if (warpIndex() >= count) return;
  TextPiece piece = pieces[warpIndex()];
  WordStrip strip{{piece.firstRow, piece.length}, ownTable, stride, int(blockIdx.z) * kMmaRows};
  if (strip.first >= piece.length) return;
  StripGradient sum{stride};
  for (int entry = piece.from; entry < piece.to; entry++) {
    int side = sidesByText[entry];
    if (At == GradientAt::kTanhQueries && side % 2 == 1) continue;
    PairSide own = sides[side], other = sides[side ^ 1];
    float upper = own.get(perWord, strip.upper()), lower = own.get(perWord, strip.lower());
    if (At == GradientAt::kTanhWords) {
      // Through the weighted mean: a product with a single term.
      bool holdsIt = quadLane() == 0;
      sum.add(make_float4(upper, 0, lower, 0), [&](int next, int column) {
        bool wanted = holdsIt && next == 0 && column < stride;
        return wanted ? __ldg(rowOf(outGradient, side, stride) + column) : zero4();
      });
      if (side % 2 == 0) continue;
    }
    float up = own.get(ownSlopes, strip.upper()), down = own.get(ownSlopes, strip.lower());
    strip.forEachTile(other, otherTable, [&](int word, float4 scores) {
      float left = other.get(otherSlopes, word), right = other.get(otherSlopes, word + 1);
      float4 slopes = make_float4(up + left, up + right, down + left, down + right);
      if (At == GradientAt::kSoftmaxQueries) {
        float4 z = shiftedExp(scores, upper, lower, other.length - word);
        slopes = make_float4(z.x * slopes.x, z.y * slopes.y, z.z * slopes.z, z.w * slopes.w);
      } else {
        slopes = throughTanh(tanh4(scores), slopes);
      }
      sum.add(slopes, [&](int next, int column) {
        return other.fetch(otherTable, stride, word + next, column);
      });
    });
  }
  bool whole = piece.slot == kWholeRow;
  sum.store(strip,
            whole ? rowOf(gradient, piece.firstRow, stride) : rowOf(slots, piece.slot, stride));
}

#define MUTUAL_GRADIENT(name, At)                                                                  \
  KERNEL_FITTING(1)                                                                                \
  name(const TextPiece* pieces, int count, const int* sidesByText, const PairSide* sides,          \
       const float4* ownTable, const float4* otherTable, int stride, const float* perWord,         \
       const float* ownSlopes, const float* otherSlopes, const float4* outGradient, float4* slots, \
       float4* gradient) {                                                                         \
    gatherStrip<GradientAt::At>(pieces, count, sidesByText, sides, ownTable, otherTable, stride,   \
                                perWord, ownSlopes, otherSlopes, outGradient, slots, gradient);    \
  }
MUTUAL_GRADIENT(mutual_tanh_query_gradient, kTanhQueries)
MUTUAL_GRADIENT(mutual_tanh_word_gradient, kTanhWords)
MUTUAL_GRADIENT(mutual_softmax_query_gradient, kSoftmaxQueries)

KERNEL mutual_merge(const Piece* merges, int count, const int* terms, const float4* slots,
                    float4* gradient, int stride) {
  auto slot = [=](float4& sum, int, int entry, int column) {
    addScaled(sum, 1, __ldg(rowOf(slots, terms[entry], stride) + column));
  };
  gatherPiece(merges, count, slot, Finish{}, nullptr, gradient, stride);
}
