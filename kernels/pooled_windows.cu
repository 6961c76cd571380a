// pooled_windows: the mean or the maximum over a text's positions p of H_p = tanh(Σ_r
// T_r[w_(p+r)]). H never reaches memory. Backward, a word gathers from the positions where it
// stands, with one launch for each place r: the mean computes H_p again, and the maximum has kept
// its winners.
// Moves   4 l d bytes per position forward; backward 4 l (l + 1) d for the mean, 8 l d for the maximum.
// Bound   L2 for the frequent words, memory for the rest.
#include "gather.cuh"

// Left to itself, the compiler aims at more blocks and spills.
constexpr int kWindowBlocks = 3;

struct Windows {
  const int* offsets;
  const int* tokens;
  const float4* tables;
  int vocabulary, window, stride;

  DEVICE float4 sum(int text, int position, int column) const {
    int places = min(window, __ldg(offsets + text + 1) - position);
    float4 total = zero4();
#pragma unroll 2  // the usual window; more would spill
    for (long long r = 0; r < places; r++) {
      long long row = r * vocabulary + __ldg(tokens + position + r);
      addScaled(total, 1, __ldg(rowOf(tables, row, stride) + column));
    }
    return total;
  }

  DEVICE float share(int text) const {
    return __fdividef(1, __ldg(offsets + text + 1) - __ldg(offsets + text));
  }
};

// Calls term(sum, text, position, column) for each window that has the piece's word at `place`.
template <class Term>
DEVICE void gatherWindows(const Piece* pieces, int count, const int* offsets, const int* positions,
                          const int* owners, int place, Term term, float4* slots, float4* out,
                          int stride) {
  auto occurrence = [=](float4& sum, int, int entry, int column) {
    int text = __ldg(owners + entry), position = __ldg(positions + entry) - place;
    if (position >= __ldg(offsets + text)) term(sum, text, position, column);
  };
  gatherPiece(pieces, count, occurrence, Finish{nullptr, 0, 0, false}, slots, out, stride);
}

KERNEL_FITTING(kWindowBlocks)
mean_windows(const Piece* pieces, int count, const int* offsets, const int* tokens,
             const float4* tables, int vocabulary, int window, float4* slots, float4* out,
             int stride) {
  Windows windows{offsets, tokens, tables, vocabulary, window, stride};
  auto term = [=](float4& sum, int text, int position, int column) {
    addScaled(sum, windows.share(text), tanh4(windows.sum(text, position, column)));
  };
  gatherPiece(pieces, count, term, Finish{nullptr, 0, 0, false}, slots, out, stride);
}

KERNEL_FITTING(kWindowBlocks)
mean_windows_backward(const Piece* pieces, int count, const int* offsets, const int* positions,
                      const int* owners, int place, const int* tokens, const float4* tables,
                      int vocabulary, int window, const float4* gradient, float4* slots,
                      float4* out, int stride) {
  Windows windows{offsets, tokens, tables, vocabulary, window, stride};
  auto term = [=](float4& sum, int text, int position, int column) {
    float4 activated = tanh4(windows.sum(text, position, column));
    addScaled(sum, windows.share(text),
              throughTanh(activated, __ldg(rowOf(gradient, text, stride) + column)));
  };
  gatherWindows(pieces, count, offsets, positions, owners, place, term, slots, out, stride);
}

// Four columns' largest values so far, and where they stand. The first of equals stays.
struct Largest {
  float4 value;
  int4 position;

  static DEVICE Largest startingAt(float start) {
    return {make_float4(start, start, start, start), make_int4(0, 0, 0, 0)};
  }

  DEVICE void offer(float4 x, int4 at) {
    if (x.x > value.x) value.x = x.x, position.x = at.x;
    if (x.y > value.y) value.y = x.y, position.y = at.y;
    if (x.z > value.z) value.z = x.z, position.z = at.z;
    if (x.w > value.w) value.w = x.w, position.w = at.w;
  }
};

// Stores the largest of the candidates that offer(largest, text, entry, column) makes of a piece.
// tanh keeps the order, so only a whole text's largest go through it.
template <class Offer>
DEVICE void largestOfPiece(const Piece* pieces, int count, Offer offer, float4* slots,
                           int4* slotWinners, float4* out, int4* winners, int stride) {
  int column = blockIdx.y * kWarp + laneIndex();
  if (warpIndex() >= count || column >= stride) return;
  Piece piece = pieces[warpIndex()];
  Largest largest = Largest::startingAt(piece.from < piece.to ? -INFINITY : 0);
#pragma unroll 4
  for (int entry = piece.from; entry < piece.to; entry++) offer(largest, piece.row, entry, column);
  if (piece.slot == kWholeRow) {
    rowOf(out, piece.row, stride)[column] = tanh4(largest.value);
    rowOf(winners, piece.row, stride)[column] = largest.position;
  } else {
    rowOf(slots, piece.slot, stride)[column] = largest.value;
    rowOf(slotWinners, piece.slot, stride)[column] = largest.position;
  }
}

KERNEL_FITTING(kWindowBlocks)
max_windows(const Piece* pieces, int count, const int* offsets, const int* tokens,
            const float4* tables, int vocabulary, int window, float4* slots, int4* slotWinners,
            float4* out, int4* winners, int stride) {
  Windows windows{offsets, tokens, tables, vocabulary, window, stride};
  auto offer = [=](Largest& largest, int text, int p, int column) {
    largest.offer(windows.sum(text, p, column), make_int4(p, p, p, p));
  };
  largestOfPiece(pieces, count, offer, slots, slotWinners, out, winners, stride);
}

KERNEL max_windows_merge(const Piece* merges, int count, float4* slots, int4* slotWinners,
                         float4* out, int4* winners, int stride) {
  auto offer = [=](Largest& largest, int, int slot, int column) {
    largest.offer(rowOf(slots, slot, stride)[column], rowOf(slotWinners, slot, stride)[column]);
  };
  largestOfPiece(merges, count, offer, slots, slotWinners, out, winners, stride);
}

// `gradient` has already gone back through the tanh.
KERNEL max_windows_backward(const Piece* pieces, int count, const int* offsets,
                            const int* positions, const int* owners, int place, const int4* winners,
                            const float4* gradient, float4* slots, float4* out, int stride) {
  auto term = [=](float4& sum, int text, int p, int column) {
    int4 won = __ldg(rowOf(winners, text, stride) + column);
    float4 g = __ldg(rowOf(gradient, text, stride) + column);
    addScaled(sum, 1,
              make_float4(won.x == p ? g.x : 0, won.y == p ? g.y : 0, won.z == p ? g.z : 0,
                          won.w == p ? g.w : 0));
  };
  gatherWindows(pieces, count, offsets, positions, owners, place, term, slots, out, stride);
}
