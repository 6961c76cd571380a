#include "streams.h"

#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "context.h"

namespace stand_in {
namespace {

using Graph = std::vector<Work>;

constexpr Handle kDefaultStream = 0;

struct Capture {
  CUstreamCaptureMode mode;
  std::thread::id owner = std::this_thread::get_id();
  Graph graph = {};
  bool spoiled = false;

  bool is_ours() const { return owner == std::this_thread::get_id(); }
};

struct Stream {
  bool blocking;  // ordered with the default stream
  std::optional<Capture> capture = {};
};

Handles<Stream> streams;
Handles<Graph> graphs, executables;

template <class Predicate>
void refuse_if_capturing(CUresult code, Predicate conflicts) {
  for (auto& [handle, stream] : streams.live()) {
    if (stream.capture && conflicts(stream)) {
      stream.capture->spoiled = true;
      throw Failure{code, "not allowed while a stream is capturing"};
    }
  }
}

// The capture that would take work queued on this stream, if any.
Capture* capture_of(Handle handle) {
  if (handle == kDefaultStream) {
    refuse_if_capturing(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT,
                        [](const Stream& stream) { return stream.blocking; });
    return nullptr;
  }
  std::optional<Capture>& capture = streams.at(handle).capture;
  return capture ? &*capture : nullptr;
}

void require_not_capturing(Handle handle) {
  const Capture* own = capture_of(handle);
  refuse_if_capturing(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED,
                      [&](const Stream& stream) { return &*stream.capture == own; });
}

}  // namespace

void enqueue(Handle stream, Work work) {
  if (Capture* capture = capture_of(stream)) {
    require(!capture->spoiled, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    capture->graph.push_back(std::move(work));
    return;
  }
  try {
    work();
  } catch (const Failure& failure) {
    break_context(failure);
  }
}

void forbid_during_capture() {
  refuse_if_capturing(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, [](const Stream& stream) {
    const Capture& capture = *stream.capture;
    return capture.mode == CU_STREAM_CAPTURE_MODE_GLOBAL ||
           (capture.mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL && capture.is_ours());
  });
}

}  // namespace stand_in

using namespace stand_in;

CUresult cuStreamCreate(Handle* stream, unsigned flags) {
  return in_context([&] {
    require(flags <= CU_STREAM_NON_BLOCKING, CUDA_ERROR_INVALID_VALUE, "unknown flags");
    *stream = streams.add({flags != CU_STREAM_NON_BLOCKING});
  });
}

CUresult cuStreamDestroy_v2(Handle stream) {
  return in_context([&] { streams.remove(stream); });
}

CUresult cuStreamSynchronize(Handle stream) {
  return in_context([&] {
    require_not_capturing(stream);
    forbid_during_capture();
  });
}

CUresult cuCtxSynchronize() {
  return in_context([&] {
    refuse_if_capturing(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, [](const Stream&) { return true; });
  });
}

CUresult cuStreamBeginCapture_v2(Handle stream, CUstreamCaptureMode mode) {
  return in_context([&] {
    require(stream != kDefaultStream, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED,
            "the default stream cannot capture");
    require(!capture_of(stream), CUDA_ERROR_ILLEGAL_STATE, "the stream is already capturing");
    streams.at(stream).capture = Capture{mode};
  });
}

CUresult cuStreamEndCapture(Handle stream, Handle* graph) {
  return in_context([&] {
    *graph = 0;
    require(capture_of(stream), CUDA_ERROR_ILLEGAL_STATE, "the stream is not capturing");
    Capture capture = *std::exchange(streams.at(stream).capture, std::nullopt);
    require(capture.is_ours() || capture.mode == CU_STREAM_CAPTURE_MODE_RELAXED,
            CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, "another thread began the capture");
    require(!capture.spoiled, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    *graph = graphs.add(std::move(capture.graph));
  });
}

CUresult cuGraphInstantiateWithFlags(Handle* executable, Handle graph, unsigned long long) {
  return in_context([&] { *executable = executables.add(graphs.at(graph)); });
}

CUresult cuGraphLaunch(Handle executable, Handle stream) {
  return in_context([&] {
    require_not_capturing(stream);
    const Graph& graph = executables.at(executable);
    enqueue(stream, [&] {
      for (const Work& work : graph) work();
    });
  });
}

CUresult cuGraphDestroy(Handle graph) {
  return in_context([&] { graphs.remove(graph); });
}

CUresult cuGraphExecDestroy(Handle executable) {
  return in_context([&] { executables.remove(executable); });
}
