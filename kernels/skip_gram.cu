// skip_gram: draws sequences, scores them and updates both tables, in one pass. SkipGramOps.java has
// the loss. A warp's lanes each draw a sequence, and the warp then trains on them tile by tile: the
// eight inputs stay in registers while the targets stream past, first for the scores and then for the
// steps. A tile's scores and slopes never leave shared memory.
// Moves   8d bytes for each new row of a tile: three rows a place on walks, and three a pair.
// Bound   pairs: memory, 980 M a second at 3 TB/s and d = 128. Windows: L2, which sees a target thrice.
#include "samplers.cuh"
#include "shared_rows.cuh"

constexpr int kBatch = 64;                // targets whose slopes are held at once
constexpr int kAtOnce = kWarp / kInputs;  // targets whose scores fill a warp
#ifndef BLOCKS
#define BLOCKS 2
#endif
#ifndef STEP_ROWS
#define STEP_ROWS 4
#endif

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
    return {first, min(kInputs, length - first), from, min(length, first + kInputs + window) - from, window};
  }

  DEVICE float weight(int input, int target) const {
    if (window == 0) return input == target;
    int distance = abs(first + input - from - target);
    return distance == 0 || input >= inputs ? 0 : __fdividef(max(0, window + 1 - distance), window);
  }

  // The sum of an input's weights.
  DEVICE float pairsOf(int input) const {
    if (window == 0) return 1;
    int before = min(window, first + input - from), after = min(window, from + targets - 1 - first - input);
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

  // Leaves the scores where the slopes will be.
  DEVICE void score(int count) {
    for (int column = 0; column < stride; column += kChunk) {
      readInputs(column);
      for (int first = 0; first < count; first += kAtOnce) {
        float parts[kWarp];
#pragma unroll
        for (int t = 0; t < kAtOnce; t++) {
          float4 target = read(y, kInputs + first + t, column);
#pragma unroll
          for (int i = 0; i < kInputs; i++) parts[t * kInputs + i] = dot4(inputs[i], target);
        }
        float& score = lists.slopes[first * kInputs + laneIndex()];
        score = sumAcross(parts) + (column == 0 ? 0 : score);
      }
    }
  }

  // Starts from the last chunk, whose inputs are still in registers.
  DEVICE void update(int count) {
    for (int column = (stride - 1) / kChunk * kChunk; column >= 0; column -= kChunk) {
      if (column + kChunk < stride) readInputs(column);
      float4 sums[kInputs] = {};
      for (int first = 0; first < count; first += STEP_ROWS) {
        float4 targets[STEP_ROWS];
#pragma unroll
        for (int t = 0; t < STEP_ROWS; t++) targets[t] = read(y, kInputs + first + t, column);
#pragma unroll
        for (int t = 0; t < STEP_ROWS; t++) {
          float4 sum = zero4();
#pragma unroll
          for (int i = 0; i < kInputs; i++) {
            float slope = lists.slopes[(first + t) * kInputs + i];
            addScaled(sum, slope, inputs[i]);
            addScaled(sums[i], slope, targets[t]);
          }
          if (first + t < count) step(y, kInputs + first + t, column, sum);
        }
      }
#pragma unroll
      for (int i = 0; i < kInputs; i++) step(x, i, column, sums[i]);
    }
  }
};

// A weight is positive for a pair and negative for noise. These return the slope at the score.
DEVICE float logisticSlope(float score, float weight, float& loss) {
  float decay = __expf(-fabsf(score)), margin = score * weight;
  loss += fabsf(weight) * __logf(1 + decay) - (margin > 0 ? 0 : margin);
  return -weight * __fdividef(margin < 0 ? 1 : decay, 1 + decay);
}

DEVICE float squaredSlope(float error, float weight, float& loss) {
  loss += fabsf(weight) * error * error;
  return 2 * fabsf(weight) * error;
}

// Warp w of `warps` takes sequences w, w + warps and so on. `scratch` has room for 32 of them a warp.
KERNEL_FITTING(BLOCKS)
skip_gram(const Sampler* sampler, int room, int window, const float* noiseKeep, const int* noiseAlias, int rows, int pool, unsigned long long noiseKey, float push, const float* damping, int labelled,
          long long first, int count, int warps, float rate, const float* inputs, float* newInputs,
          const float* targets, float* newTargets, int stride, int* scratch, float2* tallies) {
  __shared__ TileLists allLists[kBlock / kWarp];
  int warp = warpIndex(), lane = laneIndex(), input = lane % kInputs;
  if (warp >= warps) return;
  TileLists& lists = allLists[threadIdx.x / kWarp];
  TileTrainer trainer{lists, {inputs, newInputs}, {targets, newTargets}, stride, {}};
  int* drawn = rowOf(scratch, warp, kWarp * room);
  int ownLength = 0;
  float pairs = 0, loss = 0;
  auto list = [&](int place, const float* table, int row, bool isNew) {
    if (isNew) prefetchRow(rowOf(table, row, stride), stride);
    lists.rows[place] = row;
    lists.steps[place] = damping ? -rate * damping[row] : -rate;
  };
  for (int turn = 0, sequence = warp; sequence < count; turn++, sequence += warps) {
    if (turn % kWarp == 0) {
      int own = sequence + lane * warps;
      ownLength = own < count ? sampler->draw(first + own, drawn + lane * room) : 0;
      __syncwarp();
    }
    int length = __shfl_sync(kAllLanes, ownLength, turn);
    const int* places = drawn + turn % kWarp * room;
    for (int index = 0; index < Tile::count(length, window); index++) {
      Tile tile = Tile::of(index, length, window);
      if (lane < kInputs) {
        list(lane, inputs, places[tile.first + min(lane, tile.inputs - 1)], true);
        pairs += tile.pairsOf(lane);
      }
      float noiseWeight = -push * tile.pairsOf(input);
      int all = tile.targets + pool;
      for (int done = 0; done < all; done += kBatch) {
        int held = min(kBatch, all - done), padded = (held + STEP_ROWS - 1) / STEP_ROWS * STEP_ROWS;
        for (int t = lane; t < padded; t += kWarp) {
          int target = done + min(t, held - 1), place = target - tile.targets;
          int row = place < 0 ? places[tile.from + target]
                              : Seed{noiseKey}.child(first + sequence).draw(static_cast<long long>(index) * pool + place, noiseKeep, noiseAlias, rows);
          list(kInputs + t, targets, row, index == 0 || place >= -kInputs);
        }
        __syncwarp();
        trainer.score(padded);
        for (int t = lane / kInputs; t < padded; t += kAtOnce) {
          bool paired = done + t < tile.targets;
          float weight = paired ? tile.weight(input, done + t) : t < held ? noiseWeight : 0;
          float& value = lists.slopes[t * kInputs + input];
          value = labelled ? squaredSlope(value - (paired ? __int_as_float(places[2 * kInputs + input]) : 0), weight, loss)
                           : logisticSlope(value, weight, loss);
        }
        __syncwarp();
        trainer.update(held);
        __syncwarp();
      }
    }
  }
  float2 tally = make_float2(warpSum(pairs), warpSum(loss));
  if (lane == 0) tallies[warp] = tally;
}

KERNEL_FITTING(1) draw_sequences(const Sampler* sampler, long long first, int count, int* lengths, int* places) {
  long long own = threadIndex();
  if (own < count) lengths[own] = sampler->draw(first + own, rowOf(places, own, sampler->room));
}
