// The scores of one text's words against another's, made in a warp's registers and never stored.
#pragma once

#include "warp_mma.cuh"

// One side of a pair, as PairPlan.java lists it. Side s faces side s ^ 1.
struct PairSide {
  int firstRow, length, firstSlot;

  // Arrays with a slot for each word of each side read as zero past the text's end.
  DEVICE float get(const float* slots, int word) const {
    return word < length ? slots[firstSlot + word] : 0;
  }

  DEVICE void put(float* slots, int word, float value) const {
    if (word < length) slots[firstSlot + word] = value;
  }

  DEVICE float4 fetch(const float4* table, int stride, int word, int column) const {
    if (word >= length || column >= stride) return zero4();
    return __ldg(rowOf(table, firstRow + word, stride) + column);
  }
};

// Sixteen words of a text, from `first` on. A lane sees the scores of two of them.
struct WordStrip {
  static constexpr int kTiles = 4;

  PairSide own;
  const float4* table;
  int stride, first;

  DEVICE int upper() const { return first + quadIndex(); }
  DEVICE int lower() const { return upper() + kMmaRows / 2; }

  // Takes values that all lanes of a row agree on.
  DEVICE void put(float* slots, float upperValue, float lowerValue) const {
    if (quadLane() != 0) return;
    own.put(slots, upper(), upperValue);
    own.put(slots, lower(), lowerValue);
  }

  // Calls visit(word, scores) for each 16 × 8 tile: x and y score upper() against the other text's
  // word and word + 1, and z and w score lower(). Past either text's end a score is zero.
  template <class Visit>
  DEVICE void forEachTile(PairSide other, const float4* otherTable, Visit visit) const {
    for (int from = 0; from < other.length; from += kTiles * kMmaColumns) {
      float4 scores[kTiles] = {};
      // The order of a sum's terms is free, so one float4 a lane serves two products.
      for (int column = quadLane(); column - quadLane() < stride; column += 4) {
        float4 up = own.fetch(table, stride, upper(), column);
        float4 down = own.fetch(table, stride, lower(), column);
        float4 b[kTiles];
#pragma unroll
        for (int n = 0; n < kTiles; n++) {
          b[n] = other.fetch(otherTable, stride, from + n * kMmaColumns + quadIndex(), column);
        }
#pragma unroll
        for (int n = 0; n < kTiles; n++) {
          if (from + n * kMmaColumns >= other.length) continue;
          addProduct(scores[n], make_float4(up.x, down.x, up.y, down.y), {b[n].x, b[n].y});
          addProduct(scores[n], make_float4(up.z, down.z, up.w, down.w), {b[n].z, b[n].w});
        }
      }
#pragma unroll
      for (int n = 0; n < kTiles; n++) {
        int word = from + n * kMmaColumns;
        if (word < other.length) visit(word + 2 * quadLane(), scores[n]);
      }
    }
  }
};

// exp(score − the row's shift), and zero past the other text's end.
DEVICE float4 shiftedExp(float4 scores, float upperShift, float lowerShift, int wordsLeft) {
  return make_float4(wordsLeft > 0 ? expf(scores.x - upperShift) : 0,
                     wordsLeft > 1 ? expf(scores.y - upperShift) : 0,
                     wordsLeft > 0 ? expf(scores.z - lowerShift) : 0,
                     wordsLeft > 1 ? expf(scores.w - lowerShift) : 0);
}
