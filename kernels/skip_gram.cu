// skip_gram: draws sequences, scores them and updates both tables, in one pass. SkipGramOps.java
// has the loss. A warp's lanes each draw a sequence, and the warp then trains on them tile by tile.
// Scores and slopes never leave shared memory.
// Moves   8d bytes for each row that is new to a tile: three for an edge, 2.6 for a step of a walk.
// Bound   edges: memory, 980 M a second at 3 TB/s and d = 128. Walks: L2, which sees a target thrice.
#include "skip_gram_tile.cuh"

constexpr int kTilesPerPool = 5;

// How often the commonest row stands among the first `count` lanes.
DEVICE float mostRepeats(int row, int count) {
  float repeats = 0;
#pragma unroll
  for (int i = 0; i < kInputs; i++) repeats += __shfl_sync(kAllLanes, row, i) == row && i < count;
  return warpMax(repeats);
}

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

// Warp w of `warps` takes sequences w, w + warps and so on. `scratch` has room for 32 of them a
// warp.
// One block to a processor: squeezed into the registers of two, it was slower on an H100.
KERNEL_FITTING(1)
skip_gram(const Sampler* sampler, int room, int window, const float* noiseKeep,
          const int* noiseAlias, int rows, int pool, unsigned long long noiseKey, float push,
          float repeats, const float* damping, int labelled, long long first, int count, int warps,
          float rate, const float* inputs, float* newInputs, const float* targets,
          float* newTargets, int stride, int* scratch, float2* tallies) {
  __shared__ TileLists allLists[kBlock / kWarp];
  int warp = warpIndex(), lane = laneIndex(), input = lane % kInputs;
  if (warp >= warps) return;
  TileLists& lists = allLists[threadIdx.x / kWarp];
  TileTrainer trainer{lists, {inputs, newInputs}, {targets, newTargets}, stride, {}};
  int* drawn = rowOf(scratch, warp, kWarp * room);
  float pairs = 0, loss = 0;
  auto list = [&](int place, const float* table, int row, bool isNew) {
    if (isNew) prefetchRow(rowOf(table, row, stride), stride);
    lists.rows[place] = row;
    lists.steps[place] = damping ? -rate * damping[row] : -rate;
  };
  auto noiseRow = [=](int sequence, int tile, int place) {
    Seed own = Seed{noiseKey}.child(first + sequence);
    return own.draw(tile / kTilesPerPool * pool + place, noiseKeep, noiseAlias, rows);
  };
  for (int turn = 0, sequence = warp; sequence < count; turn++, sequence += warps) {
    if (turn % kWarp == 0) {
      __syncwarp();
      int own = sequence + lane * warps;
      lists.lengths[lane] = own < count ? sampler->draw(first + own, drawn + lane * room) : 0;
      __syncwarp();
    }
    int length = lists.lengths[turn % kWarp];
    const int* places = drawn + turn % kWarp * room;
    for (int index = 0; index < Tile::count(length, window); index++) {
      Tile tile = Tile::of(index, length, window);
      int ownRow = places[tile.first + min(input, tile.inputs - 1)];
      float scale = fminf(1, __fdividef(repeats, mostRepeats(ownRow, tile.inputs)));
      if (lane < kInputs) {
        list(lane, inputs, ownRow, true);
        pairs += scale * tile.pairsOf(lane);
      }
      float noiseWeight = -push * scale * tile.pairsOf(input);
      for (int done = 0; done < tile.targets + pool; done += kBatch) {
        int held = min(kBatch, tile.targets + pool - done),
            padded = (held + kAtOnce - 1) / kAtOnce * kAtOnce;
#pragma unroll 1
        for (int t = lane; t < padded; t += kWarp) {
          int target = done + min(t, held - 1), place = target - tile.targets;
          int row = place < 0 ? places[tile.from + target] : noiseRow(sequence, index, place);
          bool isNew = place < 0 ? index == 0 || place >= -kInputs : index % kTilesPerPool == 0;
          list(kInputs + t, targets, row, isNew);
        }
        __syncwarp();
        trainer.score(padded);
#pragma unroll 1
        for (int t = lane / kInputs; t < padded; t += kAtOnce) {
          bool paired = done + t < tile.targets;
          float weight = paired ? scale * tile.weight(input, done + t) : t < held ? noiseWeight : 0;
          float& value = lists.slopes[t * kInputs + input];
          float label = labelled && paired ? __int_as_float(places[2 * kInputs + input]) : 0;
          value = labelled ? squaredSlope(value - label, weight, loss)
                           : logisticSlope(value, weight, loss);
        }
        __syncwarp();
        trainer.update(held);
        __syncwarp();
      }
    }
  }
  float2 sum = make_float2(warpSum(pairs), warpSum(loss));
  if (lane == 0) tallies[warp] = sum;
}

KERNEL_FITTING(1)
draw_sequences(const Sampler* sampler, long long first, int count, int* lengths, int* places) {
  long long own = threadIndex();
  if (own < count) lengths[own] = sampler->draw(first + own, rowOf(places, own, sampler->room));
}
