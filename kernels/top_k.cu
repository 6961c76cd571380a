// top_k: sifts a tile of scores into each query's sorted list, which one warp holds in registers.
// Moves   4 bytes per score: few scores beat the list's last, and only those cost more.
// Bound   memory.
#include "warp.cuh"

constexpr int kPlacesPerLane = 4;  // Nearest.MOST / kWarp

// The list ends at the warp's last place, and unbeatable scores fill the places before it.
struct BestList {
  float scores[kPlacesPerLane];
  int rows[kPlacesPerLane];

  DEVICE float worst() const {
    return __shfl_sync(kAllLanes, scores[kPlacesPerLane - 1], kWarp - 1);
  }

  // A row must beat a score to pass it, so ties go to the row that came first.
  DEVICE void insert(float score, int row) {
    float carriedScore = __shfl_sync(kAllLanes, scores[kPlacesPerLane - 1], laneIndex() - 1);
    int carriedRow = __shfl_sync(kAllLanes, rows[kPlacesPerLane - 1], laneIndex() - 1);
    if (laneIndex() == 0 || carriedScore >= score) {
      carriedScore = score;
      carriedRow = row;
    }
#pragma unroll
    for (int i = 0; i < kPlacesPerLane; i++) {
      if (scores[i] < score) {
        float displacedScore = scores[i];
        int displacedRow = rows[i];
        scores[i] = carriedScore;
        rows[i] = carriedRow;
        carriedScore = displacedScore;
        carriedRow = displacedRow;
      }
    }
  }
};

// The tile's columns are the base rows from firstRow on; the first tile starts the lists.
KERNEL top_k(const float* tile, int floatStride, int queries, int columns, int firstRow, int k,
             int* bestRows, float* bestScores) {
  long long query = warpIndex();
  if (query >= queries) return;
  int* rows = rowOf(bestRows, query, k);
  float* scores = rowOf(bestScores, query, k);
  int firstPlace = (laneIndex() - kWarp) * kPlacesPerLane + k;
  BestList list;
#pragma unroll
  for (int i = 0; i < kPlacesPerLane; i++) {
    int place = firstPlace + i;
    list.scores[i] = place < 0 ? INFINITY : firstRow == 0 ? -INFINITY : scores[place];
    list.rows[i] = place < 0 || firstRow == 0 ? 0 : rows[place];
  }
  float worst = list.worst();
  for (int from = 0; from < columns; from += kWarp) {
    int column = from + laneIndex();
    float score = column < columns ? rowOf(tile, query, floatStride)[column] : -INFINITY;
    while (unsigned above = __ballot_sync(kAllLanes, score > worst)) {
      int lane = __ffs(above) - 1;
      list.insert(__shfl_sync(kAllLanes, score, lane), firstRow + from + lane);
      worst = list.worst();
      if (laneIndex() == lane) score = -INFINITY;
    }
  }
#pragma unroll
  for (int i = 0; i < kPlacesPerLane; i++) {
    if (firstPlace + i >= 0) {
      scores[firstPlace + i] = list.scores[i];
      rows[firstPlace + i] = list.rows[i];
    }
  }
}

// Runs before the others on a tile: the rows that a query passes over, which rise, get no score.
KERNEL exclude_scores(float* tile, int floatStride, int queries, int columns, int firstRow,
                      const int* offsets, const int* excluded) {
  long long query = warpIndex();
  if (query >= queries) return;
  int first = offsets[query];
  int end = offsets[query + 1];
  for (int past = end; first < past;) {
    int middle = first + (past - first) / 2;
    if (excluded[middle] < firstRow) {
      first = middle + 1;
    } else {
      past = middle;
    }
  }
  for (int at = first + laneIndex(); at < end && excluded[at] - firstRow < columns; at += kWarp) {
    rowOf(tile, query, floatStride)[excluded[at] - firstRow] = -INFINITY;
  }
}

// Adds a tile's scores above each query's bar to its count; the first tile starts the counts.
KERNEL count_above(const float* tile, int floatStride, int queries, int columns, int firstRow,
                   const float* bars, int* counts) {
  long long query = warpIndex();
  if (query >= queries) return;
  float bar = bars[query];
  float above = 0;  // exact, since a tile is far narrower than 2^24
  for (int column = laneIndex(); column < columns; column += kWarp) {
    above += rowOf(tile, query, floatStride)[column] > bar ? 1 : 0;
  }
  above = warpSum(above);
  if (laneIndex() == 0) {
    counts[query] = (firstRow == 0 ? 0 : counts[query]) + static_cast<int>(above);
  }
}
