// A GPU thread as a fiber: what it waits for, and the switch from one to the next.
#pragma once

#include <cstdint>

#ifndef __x86_64__
#error "The stand-in driver runs on x86-64 only."
#endif

// Without this, every use of the variables below would go through the global offset table.
#pragma GCC visibility push(hidden)
namespace stand_in {

constexpr int kWarpSize = 32;

struct Extent {
  unsigned x, y, z;
};

enum class Wait : uint32_t { kExit, kBarrier, kWarpBarrier, kShuffle, kBallot };

// Lanes meet when they wait for the same thing with the same detail.
struct Meeting {
  Wait wait;
  uint32_t detail;  // the source line of a block barrier, else the mask of lanes
};

struct alignas(64) Fiber {
  void* stack;
  void* frame;
  void* resume;
  Fiber* next;  // runs when this one parks: another lane of its warp, or the scheduler
  Meeting meeting;
  uint32_t offered;
  uint32_t received;
  uint32_t source_lane;
  Extent index;
};

extern Fiber* running;
extern Extent block_index, block_extent, grid_extent;

// Inlined, with every register declared lost, so that the compiler saves only the live ones. It
// jumps rather than returns: the lanes of a warp resume at one address, which predicts perfectly.
[[gnu::always_inline]] inline void switch_to_next(Fiber* from) {
  Fiber* to = running = from->next;
  asm volatile(
      "lea 1f(%%rip), %%rax\n"
      "mov %%rsp, 0(%0)\n"
      "mov %%rbp, 8(%0)\n"
      "mov %%rax, 16(%0)\n"
      "mov 0(%1), %%rsp\n"
      "mov 8(%1), %%rbp\n"
      "jmp *16(%1)\n"
      "1:"
      : "+D"(from), "+S"(to)
      :
      : "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "xmm0",
        "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10", "xmm11",
        "xmm12", "xmm13", "xmm14", "xmm15", "cc", "memory");
}

// Suspends the running thread until the scheduler has seen its meeting take place.
[[gnu::always_inline]] inline void park(Wait wait, uint32_t detail) {
  running->meeting = {wait, detail};
  switch_to_next(running);
}

}  // namespace stand_in
#pragma GCC visibility pop
