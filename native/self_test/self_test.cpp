// Shows that the stand-in computes what a card would, and catches the faults it is there to catch.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <vector>

#include "cublas_api.h"
#include "driver_api.h"
#include "fiber.h"

extern "C" CUresult cuArrayDestroy(Handle array);  // one of the generated stubs

namespace {

using Floats = std::vector<float>;

constexpr uint32_t kFatbin = 0xba55ed50;
int checks, failures;

void expect(bool condition, int line = __builtin_LINE()) {
  checks++;
  if (condition) return;
  failures++;
  std::printf("%s:%d: failed\n", __FILE__, line);
}

void ok(int result, int line = __builtin_LINE()) { expect(result == 0, line); }

// A fresh context with a stream and one allocation.
struct Card {
  Handle module, stream;
  CUdeviceptr memory;
  size_t count;

  explicit Card(size_t floats = 64) : count(floats) {
    Handle context;
    ok(cuInit(0));
    ok(cuDevicePrimaryCtxRetain(&context, 0));
    ok(cuCtxSetCurrent(context));
    ok(cuModuleLoadData(&module, &kFatbin));
    ok(cuStreamCreate(&stream, 0));
    ok(cuMemAlloc_v2(&memory, count * sizeof(float)));
    ok(cuMemsetD32Async(memory, 0, count, stream));
  }

  ~Card() { ok(cuDevicePrimaryCtxRelease_v2(0)); }

  template <class... Arguments>
  CUresult launch(const char* name, stand_in::Extent grid, unsigned threads, Arguments... more) {
    Handle function;
    ok(cuModuleGetFunction(&function, module, name));
    void* arguments[] = {&memory, &more...};
    return cuLaunchKernel(function, grid.x, grid.y, grid.z, threads, 1, 1, 0, stream, arguments,
                          nullptr);
  }

  // Runs one block and waits for it.
  template <class... Arguments>
  CUresult run(const char* name, unsigned threads, Arguments... more) {
    ok(launch(name, {1, 1, 1}, threads, more...));
    return cuStreamSynchronize(stream);
  }

  Floats read() {
    Floats values(count);
    ok(cuMemcpyDtoH_v2(values.data(), memory, count * sizeof(float)));
    return values;
  }
};

struct Setting {
  const char* variable;
  Setting(const char* name, const char* value) : variable(name) { setenv(name, value, 1); }
  ~Setting() { unsetenv(variable); }
};

void threads_cooperate() {
  Card card;
  ok(card.run("sum_later_warps", 1024));
  expect(card.read()[0] == 1023 * 1024 / 2 - 31 * 32 / 2);
  ok(card.run("rotate_halves", 32));
  const Floats rotated = card.read();
  expect(rotated[0] == 501 && rotated[15] == 500 && rotated[16] == 519 && rotated[31] == 518);
  ok(card.run("broadcast_with_barrier", 50));
  expect(card.read()[49] == 7 && card.read()[50] == 0);
}

void faults_are_caught() {
  expect(Card().run("add_at", 64, 1LL, 1.f) == CUDA_ERROR_ILLEGAL_ADDRESS);
  expect(Card(3).run("store_at", 1, 3) == CUDA_ERROR_ILLEGAL_ADDRESS);
  expect(Card().run("store_at", 1, -1) == CUDA_ERROR_ILLEGAL_ADDRESS);
  ok(Card().run("copy_vector_from", 1, 4));
  expect(Card().run("copy_vector_from", 1, 2) == CUDA_ERROR_MISALIGNED_ADDRESS);
  expect(Card().run("barrier_for_half_a_warp", 32) == CUDA_ERROR_LAUNCH_FAILED);
  expect(Card().run("barrier_for_each_warp", 64) == CUDA_ERROR_LAUNCH_FAILED);
}

void order_shows(bool descending) {
  Card card(9);
  ok(card.launch("number_blocks", {2, 2, 2}, 1));
  expect(card.read() ==
         (descending ? Floats{8, 7, 6, 5, 4, 3, 2, 1, 0} : Floats{8, 0, 1, 2, 3, 4, 5, 6, 7}));
  ok(card.run("broadcast_without_barrier", 9));
  expect(descending ? std::isnan(card.read()[8]) : card.read()[8] == 7);
}

// A kernel adds 1 to a copied 5, and the sum is copied back: 6 unless a stream runs ahead.
float relayed(bool kernel_waits, bool copy_waits) {
  Card card(1);
  Handle copies, event;
  float* pinned;
  ok(cuStreamCreate(&copies, CU_STREAM_NON_BLOCKING));
  ok(cuEventCreate(&event, 0));
  ok(cuMemHostAlloc(reinterpret_cast<void**>(&pinned), sizeof(float), 0));
  ok(cuCtxSynchronize());
  const auto follow = [&](Handle late, Handle early) {
    ok(cuEventRecord(event, early));
    ok(cuStreamWaitEvent(late, event, 0));
  };
  *pinned = 5;
  ok(cuMemcpyHtoDAsync_v2(card.memory, pinned, sizeof(float), copies));
  if (kernel_waits) follow(card.stream, copies);
  ok(card.launch("add_at", {1, 1, 1}, 1, 0LL, 1.f));
  if (copy_waits) follow(copies, card.stream);
  ok(cuMemcpyDtoHAsync_v2(pinned, card.memory, sizeof(float), copies));
  ok(cuStreamSynchronize(copies));
  return *pinned;
}

void missing_waits_show(bool descending) {
  expect(relayed(true, true) == 6);
  expect(relayed(descending, !descending) == 5);
}

void bad_calls_are_refused() {
  Card card;
  CUdeviceptr address;
  float host[65];
  expect(card.launch("number_blocks", {0, 1, 1}, 1) == CUDA_ERROR_INVALID_VALUE);
  expect(card.launch("number_blocks", {1, 65536, 1}, 1) == CUDA_ERROR_INVALID_VALUE);
  expect(card.launch("number_blocks", {1, 1, 1}, 1025) == CUDA_ERROR_INVALID_VALUE);
  expect(card.launch("add_at", {1, 1, 1}, 65, 0LL, 1.f) == CUDA_ERROR_INVALID_VALUE);
  expect(cuMemAlloc_v2(&address, 0) == CUDA_ERROR_INVALID_VALUE);
  expect(cuMemcpyDtoH_v2(host, card.memory, sizeof host) == CUDA_ERROR_INVALID_VALUE);
  expect(cuArrayDestroy(0) == CUDA_ERROR_NOT_SUPPORTED);
  std::thread([] { expect(cuCtxSynchronize() == CUDA_ERROR_INVALID_CONTEXT); }).join();
  ok(cuMemFree_v2(card.memory));
  expect(cuMemFree_v2(card.memory) == CUDA_ERROR_INVALID_VALUE);
}

void pitched_copies_skip_the_gaps() {
  Card card(6);
  float host[] = {1, 2, 3, 4};
  CUDA_MEMCPY2D copy = {{0, 0, CU_MEMORYTYPE_HOST, reinterpret_cast<char*>(host), 0, 0, 8},
                        {4, 0, CU_MEMORYTYPE_DEVICE, nullptr, card.memory, 0, 12},
                        8,
                        2};
  ok(cuMemcpy2D_v2(&copy));
  expect(card.read() == Floats{0, 1, 2, 0, 3, 4});
  copy.to.y = 1;
  expect(cuMemcpy2D_v2(&copy) == CUDA_ERROR_INVALID_VALUE);
}

template <class Calls>
Handle record(Card& card, Calls calls) {
  Handle graph, executable;
  ok(cuStreamBeginCapture_v2(card.stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
  calls();
  ok(cuStreamEndCapture(card.stream, &graph));
  ok(cuGraphInstantiateWithFlags(&executable, graph, 0));
  ok(cuGraphDestroy(graph));
  return executable;
}

void graphs_run_only_when_launched() {
  Card card(2);
  const Handle graph = record(card, [&] {
    ok(card.launch("add_at", {1, 1, 1}, 1, 0LL, 2.f));
    ok(card.launch("add_at", {1, 1, 1}, 1, 1LL, 5.f));
  });
  expect(card.read() == Floats{0, 0});
  ok(cuGraphLaunch(graph, card.stream));
  ok(cuGraphLaunch(graph, card.stream));
  expect(card.read() == Floats{4, 10});
}

template <class Call>
void spoils_capture(Call call, int line = __builtin_LINE()) {
  Card card;
  Handle graph;
  ok(cuStreamBeginCapture_v2(card.stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL), line);
  expect(call(card) == CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, line);
  expect(cuStreamEndCapture(card.stream, &graph) == CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, line);
}

void captures_refuse_what_no_graph_can_hold() {
  spoils_capture([](Card& card) { return cuMemAlloc_v2(&card.memory, 4); });
  spoils_capture([](Card& card) { return cuMemFree_v2(card.memory); });
  spoils_capture([](Card& card) { return cuMemcpyHtoD_v2(card.memory, &kFatbin, 4); });
  spoils_capture([](Card& card) { return cuStreamSynchronize(card.stream); });
  spoils_capture([](Card&) { return cuCtxSynchronize(); });
}

void cublas_multiplies_in_a_graph() {
  Card card(10);
  const float a_b_c[] = {1, 2, 3, 4, 5, 6, 7, 8, NAN, NAN}, alpha = 2, beta = 0;
  ok(cuMemcpyHtoD_v2(card.memory, a_b_c, sizeof a_b_c));
  Handle cublas;
  ok(cublasCreate_v2(&cublas));
  ok(cublasSetStream_v2(cublas, card.stream));
  const auto multiply = [&](cublasOperation_t operation, int lda, int n = 1) {
    return cublasSgemm_v2(cublas, operation, CUBLAS_OP_N, 2, n, 2, &alpha, card.memory, lda,
                          card.memory + 24, 2, &beta, card.memory + 32, 2);
  };
  const Handle graph = record(card, [&] { ok(multiply(CUBLAS_OP_N, 3)); });
  expect(std::isnan(card.read()[8]));
  ok(cuGraphLaunch(graph, card.stream));
  expect(card.read()[8] == 2 * (1 * 7 + 4 * 8) && card.read()[9] == 2 * (2 * 7 + 5 * 8));
  ok(multiply(CUBLAS_OP_T, 3));
  expect(card.read()[8] == 2 * (1 * 7 + 2 * 8) && card.read()[9] == 2 * (4 * 7 + 5 * 8));
  expect(multiply(CUBLAS_OP_N, 1) == CUBLAS_STATUS_INVALID_VALUE);
  expect(multiply(CUBLAS_OP_N, 3, 2) == CUBLAS_STATUS_INVALID_VALUE);
}

void faulty_cards_can_be_played() {
  {
    const Setting setting("WEFT_STAND_IN_MEMORY", "300");
    Card card(64);
    expect(cuMemAlloc_v2(&card.memory, 45) == CUDA_ERROR_OUT_OF_MEMORY);
    ok(cuMemAlloc_v2(&card.memory, 44));
  }
  {
    const Setting setting("WEFT_STAND_IN_FAULT", "wrong-answers");
    Card card;
    ok(card.run("store_at", 1, 0));
    expect(card.read()[0] > 2);
  }
  {
    Card card;
    const Setting setting("WEFT_STAND_IN_FAULT", "old-driver");
    ok(cuInit(0));
    expect(cuModuleLoadData(&card.module, &kFatbin) == CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
  }
  const Setting setting("WEFT_STAND_IN_DEVICES", "0");
  expect(cuInit(0) == CUDA_ERROR_NO_DEVICE);
}

}  // namespace

int main() {
  for (const bool descending : {false, true}) {
    const Setting setting("WEFT_STAND_IN_ORDER", descending ? "descending" : "ascending");
    threads_cooperate();
    faults_are_caught();
    order_shows(descending);
    missing_waits_show(descending);
  }
  bad_calls_are_refused();
  pitched_copies_skip_the_gaps();
  graphs_run_only_when_launched();
  captures_refuse_what_no_graph_can_hold();
  cublas_multiplies_in_a_graph();
  faulty_cards_can_be_played();
  std::printf("%d of %d checks passed\n", checks - failures, checks);
  return failures != 0;
}
