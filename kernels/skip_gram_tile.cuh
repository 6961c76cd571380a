// One tile of the skip-gram engine in one warp. The eight inputs stay in registers while the
// targets stream past, first for the scores and then for the steps.
#pragma once

#include "samplers.cuh"
#include "shared_rows.cuh"

constexpr int kBatch = 64;                // targets whose slopes are held at once
constexpr int kAtOnce = kWarp / kInputs;  // targets whose scores fill a warp

struct SharedTable {
  const float* read;
  float* written;
};

// Tile.java.
struct Tile {
  int first, inputs, from, targets, window;

  static DEVICE int count(int length, int window) {
    return window == 0 ? 1 : length < 2 ? 0 : (length + kInputs - 1) / kInputs;
  }

  static DEVICE Tile of(int index, int length, int window) {
    if (window == 0) return {0, kInputs, kInputs, kInputs, 0};
    int first = index * kInputs, from = max(0, first - window);
    return {first, min(kInputs, length - first), from, min(length, first + kInputs + window) - from,
            window};
  }

  DEVICE float weight(int input, int target) const {
    if (window == 0) return input == target;
    int distance = abs(first + input - from - target);
    return distance == 0 || input >= inputs ? 0 : __fdividef(max(0, window + 1 - distance), window);
  }

  // The sum of an input's weights.
  DEVICE float pairsOf(int input) const {
    if (window == 0) return 1;
    int before = min(window, first + input - from),
        after = min(window, from + targets - 1 - first - input);
    int sum = before * (2 * window + 1 - before) + after * (2 * window + 1 - after);
    return input < inputs ? __fdividef(sum, 2 * window) : 0;
  }
};

// Leaves with each lane the warp's sum of the part that has the lane's number.
template <int Count>
DEVICE float sumAcross(const float (&parts)[Count]) {
  if constexpr (Count == 1) {
    return parts[0];
  } else {
    constexpr int kHalf = Count / 2;
    bool upper = laneIndex() & kHalf;
    float kept[kHalf];
#pragma unroll
    for (int i = 0; i < kHalf; i++) {
      kept[i] = (upper ? parts[kHalf + i] : parts[i]) +
                __shfl_xor_sync(kAllLanes, upper ? parts[i] : parts[kHalf + i], kHalf);
    }
    return sumAcross(kept);
  }
}

// A warp's shared memory. The pair of input i and target t has the place 8 t + i.
struct __align__(16) TileLists {
  float slopes[kBatch * kInputs];
  int rows[kInputs + kBatch];  // the inputs, then the targets
  float steps[kInputs + kBatch];
  int lengths[kWarp];  // of the drawn sequences
};

struct TileTrainer {
  TileLists& lists;
  SharedTable x, y;
  int stride;  // in floats
  float4 inputs[kInputs];

  DEVICE float4 read(const SharedTable& table, int place, int column) const {
    return readChunk(rowOf(table.read, lists.rows[place], stride) + column, stride - column);
  }

  DEVICE void step(const SharedTable& table, int place, int column, float4 gradient) const {
    addToChunk(rowOf(table.written, lists.rows[place], stride) + column, stride - column,
               scaled(lists.steps[place], gradient));
  }

  DEVICE void readInputs(int column) {
#pragma unroll
    for (int i = 0; i < kInputs; i++) inputs[i] = read(x, i, column);
  }

  // Calls visit(first, rows) for each few targets, with the next few already on their way.
  template <class Visit>
  DEVICE void forEachFew(int count, int column, Visit visit) const {
    float4 rows[kAtOnce], next[kAtOnce];
#pragma unroll
    for (int t = 0; t < kAtOnce; t++) next[t] = read(y, kInputs + t, column);
#pragma unroll 1
    for (int first = 0; first < count; first += kAtOnce) {
#pragma unroll
      for (int t = 0; t < kAtOnce; t++) {
        rows[t] = next[t];
        if (first + kAtOnce < count) next[t] = read(y, kInputs + first + kAtOnce + t, column);
      }
      visit(first, rows);
    }
  }

  // Leaves the scores where the slopes will be.
  DEVICE void score(int count) {
    for (int column = 0; column < stride; column += kChunk) {
      readInputs(column);
      forEachFew(count, column, [&](int first, const float4* targets) {
        float parts[kWarp];
#pragma unroll
        for (int t = 0; t < kAtOnce; t++) {
#pragma unroll
          for (int i = 0; i < kInputs; i++) parts[t * kInputs + i] = dot4(inputs[i], targets[t]);
        }
        float& score = lists.slopes[first * kInputs + laneIndex()];
        score = sumAcross(parts) + (column == 0 ? 0 : score);
      });
    }
  }

  // Starts from the last chunk, whose inputs are still in registers.
  DEVICE void update(int count) {
    for (int column = (stride - 1) / kChunk * kChunk; column >= 0; column -= kChunk) {
      if (column + kChunk < stride) readInputs(column);
      float4 sums[kInputs] = {};
      forEachFew(count, column, [&](int first, const float4* targets) {
#pragma unroll
        for (int t = 0; t < kAtOnce; t++) {
          float4 sum = zero4();
#pragma unroll
          for (int i = 0; i < kInputs; i++) {
            float slope = lists.slopes[(first + t) * kInputs + i];
            addScaled(sum, slope, inputs[i]);
            addScaled(sums[i], slope, targets[t]);
          }
          if (first + t < count) step(y, kInputs + first + t, column, sum);
        }
      });
#pragma unroll
      for (int i = 0; i < kInputs; i++) step(x, i, column, sums[i]);
    }
  }
};
