// The samplers of weft.core.sampling, draw for draw. One thread makes one sequence. The structs lie
// in device memory, as CudaSkipGram.java lays them out: every field has eight bytes.
#pragma once

#include "random.cuh"

constexpr int kInputs = 8;  // of a tile

struct Walks {
  const int *offsets, *nodes;
  const float *chances, *keep;  // keep and alias are null if all weights are equal
  const int *alias, *starts;
  long long startCount;
  double back, near, away;

  // Walks.draw.
  DEVICE int draw(Seed seed, long long index, int length, int* out) const {
    Seed own = seed.child(index);
    bool biased = back != 1 || near != away;
    int last = 0, at = starts[index % startCount], step = 1;
    for (out[0] = at; step < length; step++) {
      int from = offsets[at], to = offsets[at + 1];
      if (from == to) break;
      long long counter = static_cast<long long>(step) << 32;
      int next = biased && step > 1 && to - from > 1 ? biasedStep(own, counter, last, from, to)
                                                     : propose(own, counter, from, to);
      last = at;
      out[step] = at = next;
    }
    return step;
  }

  DEVICE int propose(Seed seed, long long counter, int from, int to) const {
    int entry = from + seed.below(counter, to - from);
    if (keep && seed.uniform(counter + 1) >= keep[entry]) entry = from + alias[entry];
    return nodes[entry];
  }

  DEVICE int biasedStep(Seed seed, long long counter, int last, int from, int to) const {
    float toBack = back, toNear = near, toAway = away;
    int wayBack = toBack > 1 ? find(from, to, last) : -1;
    float area = wayBack < 0 ? 1 : fmaf(chances[wayBack], toBack - 1, 1);
    for (;; counter += 3) {
      float dart = seed.uniform(counter + 2) * area;
      if (dart >= 1) return last;
      int next = propose(seed, counter, from, to);
      if (next == last
              ? dart < toBack
              : dart < fminf(toNear, toAway) ||
                    dart < (find(offsets[next], offsets[next + 1], last) >= 0 ? toNear : toAway)) {
        return next;
      }
    }
  }

  DEVICE int find(int from, int to, int node) const {
    while (from < to) {
      int middle = from + (to - from) / 2, found = nodes[middle];
      if (found == node) return middle;
      if (found < node)
        from = middle + 1;
      else
        to = middle;
    }
    return -1;
  }
};

struct Texts {
  const int *tokens, *bounds;
  const float* keep;
  long long pieces;

  // Texts.draw.
  DEVICE int draw(Seed seed, long long index, int* out) const {
    Seed own = seed.child(index);
    const int* piece = bounds + 2 * (index % pieces);
    int length = 0;
    for (int token = piece[0], end = piece[1]; token < end; token++) {
      int word = tokens[token];
      if (own.uniform(token) < keep[word]) out[length++] = word;
    }
    return length;
  }
};

struct Pairs {
  const int *sources, *targets, *labels;  // the labels' bits, or null
  const float* keep;                      // null if all entries are as likely
  const int* alias;
  long long count;

  // Pairs.draw. Nothing is stored until all is loaded, so that the loads overlap.
  DEVICE int draw(Seed seed, long long index, int* out) const {
    int drawn[3 * kInputs];
#pragma unroll
    for (int pair = 0; pair < kInputs; pair++) {
      long long counter = index * kInputs + pair;
      int entry = keep ? seed.draw(counter, keep, alias, count) : seed.below(counter, count);
      drawn[pair] = sources[entry];
      drawn[kInputs + pair] = targets[entry];
      drawn[2 * kInputs + pair] = labels ? labels[entry] : 0;
    }
#pragma unroll
    for (int place = 0; place < 3 * kInputs; place++) out[place] = drawn[place];
    return 3 * kInputs;
  }
};

struct Sampler {
  const Walks* walks;  // one of these three is set
  const Texts* texts;
  const Pairs* pairs;
  long long room;
  Seed seed;

  // Returns the length of the sequence.
  DEVICE int draw(long long index, int* out) const {
    if (walks) return Walks(*walks).draw(seed, index, room, out);
    if (texts) return Texts(*texts).draw(seed, index, out);
    return Pairs(*pairs).draw(seed, index, out);
  }
};
