#include "scheduler.h"

#include <algorithm>
#include <cstring>

#include "faults.h"
#include "memory.h"

// Set by shared_memory.ld around every __shared__ variable.
extern "C" char shared_memory_begin[], shared_memory_end[];

namespace stand_in {

Fiber* running;
Extent block_index, block_extent, grid_extent;

namespace {

using Lanes = uint32_t;  // one bit a lane

constexpr size_t kStackBytes = 128 << 10;
constexpr unsigned kMaxWarps = kMaxBlockThreads / kWarpSize;

struct Warp {
  Fiber lanes[kWarpSize];
  Lanes present;  // all but the end of a partial warp
  Lanes chained;  // those now linked by `next`, from `first` on
  Fiber* first;
  bool finished;
};

Warp warps[kMaxWarps];
Fiber scheduler;
const Launch* current;
bool descending;

unsigned in_order(unsigned step, unsigned count) { return descending ? count - 1 - step : step; }

bool has_lane(Lanes lanes, unsigned lane) { return lanes >> lane & 1; }

// One fiber plays the same thread of every block, so that starting a thread is a single switch.
[[noreturn]] void play_threads() {
  for (;;) {
    current->kernel->call(current->arguments.data());
    park(Wait::kExit, 0);
  }
}

char* stack_top(unsigned thread) {
  static char* stacks[kMaxBlockThreads];
  if (stacks[thread] == nullptr) stacks[thread] = map_guarded(kStackBytes);
  if (stacks[thread] == nullptr) fault(CUDA_ERROR_LAUNCH_FAILED, "no memory for a thread's stack");
  // Tops that all lay on page boundaries would compete for the same few cache sets.
  const size_t stagger = thread % 64 * 5 * 64;
  return stacks[thread] + kStackBytes - stagger - sizeof(void*);  // as just after a call
}

void create_fibers(unsigned threads) {
  for (unsigned thread = 0; thread < threads; thread++) {
    Warp& warp = warps[thread / kWarpSize];
    const unsigned lane = thread % kWarpSize;
    if (lane == 0) warp = {};
    warp.present |= 1u << lane;
    warp.lanes[lane].stack = stack_top(thread);
    warp.lanes[lane].resume = reinterpret_cast<void*>(play_threads);
    warp.lanes[lane].index = {thread, 0, 0};
  }
}

// Runs each of the lanes until it parks. Each hands over to the next, and the last comes back here.
void run_lanes(Warp& warp, Lanes ready) {
  if (ready != warp.chained) {
    Fiber** link = &warp.first;
    for (unsigned step = 0; step < kWarpSize; step++) {
      const unsigned lane = in_order(step, kWarpSize);
      if (!has_lane(ready, lane)) continue;
      *link = &warp.lanes[lane];
      link = &warp.lanes[lane].next;
    }
    *link = &scheduler;
    warp.chained = ready;
  }
  scheduler.next = warp.first;
  switch_to_next(&scheduler);
}

Lanes lanes_at(const Warp& warp, Meeting meeting) {
  Lanes found = 0;
#pragma GCC unroll 32
  for (unsigned lane = 0; lane < kWarpSize; lane++) {
    found |= Lanes{std::memcmp(&warp.lanes[lane].meeting, &meeting, sizeof meeting) == 0} << lane;
  }
  return found & warp.present;
}

template <class Action>
void for_each_lane(Warp& warp, Lanes lanes, Action action) {
  for (; lanes != 0; lanes &= lanes - 1) action(warp.lanes[__builtin_ctz(lanes)]);
}

void exchange(Warp& warp, Wait wait, Lanes group) {
  if (wait == Wait::kShuffle) {
    for_each_lane(warp, group, [&](Fiber& lane) {
      // A card leaves undefined what is read from a lane that takes no part.
      lane.received =
          has_lane(group, lane.source_lane) ? warp.lanes[lane.source_lane].offered : ~0u;
    });
  } else if (wait == Wait::kBallot) {
    Lanes votes = 0;
    for_each_lane(warp, group, [&](Fiber& lane) { votes |= lane.offered << (&lane - warp.lanes); });
    for_each_lane(warp, group, [&](Fiber& lane) { lane.received = votes; });
  }
}

// Completes each warp operation that all live lanes of its mask have reached; returns their lanes.
Lanes hold_meetings(Warp& warp) {
  Lanes released = 0;
  for (Lanes unseen = warp.present; unseen != 0;) {
    const Meeting meeting = warp.lanes[__builtin_ctz(unseen)].meeting;
    const Lanes group = lanes_at(warp, meeting), mask = meeting.detail;
    unseen &= ~group;
    if (meeting.wait == Wait::kExit || meeting.wait == Wait::kBarrier) continue;
    if (group & ~mask) fault(CUDA_ERROR_LAUNCH_FAILED, "a lane is not in its own mask %#x", mask);
    const Lanes absent = mask & warp.present & ~group;
    if (absent != 0 && (absent & ~lanes_at(warp, {Wait::kExit, 0})) != 0) continue;
    exchange(warp, meeting.wait, group);
    released |= group;
  }
  return released;
}

// Runs a warp until the whole of it has returned or stands at one barrier; returns which.
Meeting advance(Warp& warp) {
  for (Lanes ready = warp.present;;) {
    run_lanes(warp, ready);
    const Meeting first = warp.lanes[0].meeting;
    const bool leaves_warp = first.wait == Wait::kExit || first.wait == Wait::kBarrier;
    if (leaves_warp && lanes_at(warp, first) == warp.present) return first;
    ready = hold_meetings(warp);
    if (ready == 0) {
      fault(CUDA_ERROR_LAUNCH_FAILED, "the lanes of warp %td diverge at a barrier or shuffle",
            &warp - warps);
    }
  }
}

void run_block(unsigned warp_count) {
  for (unsigned w = 0; w < warp_count; w++) warps[w].finished = false;
  unsigned barrier_line;
  do {
    barrier_line = 0;
    for (unsigned step = 0; step < warp_count; step++) {
      Warp& warp = warps[in_order(step, warp_count)];
      if (warp.finished) continue;
      const Meeting stop = advance(warp);
      warp.finished = stop.wait == Wait::kExit;
      if (warp.finished) continue;
      if (barrier_line != 0 && barrier_line != stop.detail) {
        fault(CUDA_ERROR_LAUNCH_FAILED, "warps wait at different barriers, on lines %u and %u",
              barrier_line, stop.detail);
      }
      barrier_line = stop.detail;
    }
  } while (barrier_line != 0);
}

}  // namespace

void run_grid(const Launch& launch, bool descending_order) {
  current = &launch;
  descending = descending_order;
  const Extent grid = grid_extent = launch.grid;
  block_extent = {launch.threads, 1, 1};
  create_fibers(launch.threads);
  std::fill(shared_memory_begin, shared_memory_end, kPoison);
  for (unsigned z = 0; z < grid.z; z++) {
    for (unsigned y = 0; y < grid.y; y++) {
      for (unsigned x = 0; x < grid.x; x++) {
        block_index = {in_order(x, grid.x), in_order(y, grid.y), in_order(z, grid.z)};
        run_block((launch.threads + kWarpSize - 1) / kWarpSize);
      }
    }
  }
}

}  // namespace stand_in
