#include "faults.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>

#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <mutex>

namespace stand_in {
namespace {

std::atomic<pthread_t> kernel_thread;
sigjmp_buf escape;
CUresult fault_code;
char fault_reason[256];
struct sigaction earlier_handlers[NSIG];

void on_signal(int number, siginfo_t* info, void* context) {
  if (pthread_equal(kernel_thread, pthread_self())) {
    if (number == SIGFPE) fault(CUDA_ERROR_LAUNCH_FAILED, "integer division by zero");
    fault(CUDA_ERROR_ILLEGAL_ADDRESS, "illegal address %p", info->si_addr);
  }
  // The JVM raises these signals in its ordinary work, for null checks and safepoints.
  const struct sigaction& earlier = earlier_handlers[number];
  if (earlier.sa_flags & SA_SIGINFO) {
    earlier.sa_sigaction(number, info, context);
  } else {
    sigaction(number, &earlier, nullptr);  // the instruction faults again on return
  }
}

void install_handlers() {
  for (const int number : {SIGSEGV, SIGFPE}) {
    sigaction(number, nullptr, &earlier_handlers[number]);
    struct sigaction handler = earlier_handlers[number];
    handler.sa_sigaction = on_signal;
    handler.sa_flags |= SA_SIGINFO;
    sigaction(number, &handler, nullptr);
  }
}

}  // namespace

void contain_faults(const std::function<void()>& kernel) {
  static std::once_flag installed;
  std::call_once(installed, install_handlers);
  if (sigsetjmp(escape, /*savemask=*/1) != 0) {
    kernel_thread = {};
    throw Failure{fault_code, fault_reason};
  }
  kernel_thread = pthread_self();
  kernel();
  kernel_thread = {};
}

void fault(CUresult code, const char* format, ...) {
  fault_code = code;
  va_list values;
  va_start(values, format);
  std::vsnprintf(fault_reason, sizeof fault_reason, format, values);
  va_end(values);
  siglongjmp(escape, 1);
}

// The processor forgives most misaligned accesses and a card none, so the kernels are compiled with
// -fsanitize=alignment, which reports them here.
struct SourceLine {
  const char* file;
  unsigned line;
};

extern "C" void __ubsan_handle_type_mismatch_v1_abort(const SourceLine* source, void* address) {
  fault(CUDA_ERROR_MISALIGNED_ADDRESS, "misaligned address %p at %s:%u", address, source->file,
        source->line);
}

}  // namespace stand_in
