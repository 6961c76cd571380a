#include "streams.h"

#include <deque>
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
  int card = current_card();

  bool is_ours() const { return owner == std::this_thread::get_id(); }
};

struct Stream {
  bool blocking;  // ordered with the default stream
  std::optional<Capture> capture = {};
  std::deque<Work> waiting = {};
  size_t started = 0;

  size_t queued() const { return started + waiting.size(); }
  bool is_late() const { return blocking == settings.descending; }
};

// The work that a stream had been given when the event was recorded.
struct Event {
  Handle stream = kDefaultStream;
  size_t works = 0;
};

Handles<Stream> streams;
Handles<Event> events;
Handles<Graph> graphs, executables;

template <class Predicate>
void refuse_if_capturing(CUresult code, Predicate conflicts) {
  for (auto& [handle, stream] : streams.live()) {
    if (stream.capture && stream.capture->card == current_card() && conflicts(stream)) {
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

// Returns the failure's code, after which the context is broken and the rest never runs.
CUresult catch_up(Stream& stream, size_t works) {
  while (stream.started < works && !stream.waiting.empty()) {
    const Work work = std::move(stream.waiting.front());
    stream.waiting.pop_front();
    stream.started++;
    try {
      work();
    } catch (const Failure& failure) {
      break_context(failure);
      for (auto& [handle, other] : streams.live()) other.waiting.clear();
      return failure.code;
    }
  }
  return CUDA_SUCCESS;
}

void wait_for(const Event& event) {
  const auto found = streams.live().find(event.stream);
  if (found == streams.live().end()) return;
  const CUresult result = catch_up(found->second, event.works);
  require(result == CUDA_SUCCESS, result);
}

}  // namespace

void finish(Handle stream) {
  for (auto& [handle, other] : streams.live()) {
    if (handle == stream || (stream == kDefaultStream && other.blocking)) {
      wait_for({handle, other.queued()});
    }
  }
}

void finish_all() {
  for (auto& [handle, stream] : streams.live()) finish(handle);
}

void enqueue(Handle stream, Work work) {
  if (Capture* capture = capture_of(stream)) {
    require(!capture->spoiled, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    capture->graph.push_back(std::move(work));
    return;
  }
  if (stream == kDefaultStream) {
    finish(stream);
    work();
    return;
  }
  Stream& own = streams.at(stream);
  own.waiting.push_back(std::move(work));
  if (!own.is_late()) catch_up(own, own.queued());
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
  return in_context([&] {
    finish(stream);
    streams.remove(stream);
  });
}

CUresult cuStreamSynchronize(Handle stream) {
  return in_context([&] {
    require_not_capturing(stream);
    forbid_during_capture();
    finish(stream);
  });
}

CUresult cuEventCreate(Handle* event, unsigned) {
  return in_context([&] { *event = events.add({}); });
}

CUresult cuEventDestroy_v2(Handle event) {
  return in_context([&] { events.remove(event); });
}

CUresult cuEventRecord(Handle event, Handle stream) {
  return in_context([&] {
    require_not_capturing(stream);
    events.at(event) = {stream, streams.at(stream).queued()};
  });
}

CUresult cuEventSynchronize(Handle event) {
  return in_context([&] {
    forbid_during_capture();
    wait_for(events.at(event));
  });
}

CUresult cuStreamWaitEvent(Handle stream, Handle event, unsigned flags) {
  return in_context([&] {
    require(flags == 0, CUDA_ERROR_INVALID_VALUE, "the flags must be 0");
    require_not_capturing(stream);
    enqueue(stream, [recorded = events.at(event)] { wait_for(recorded); });
  });
}

CUresult cuCtxSynchronize() {
  return in_context([&] {
    refuse_if_capturing(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, [](const Stream&) { return true; });
    finish_all();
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
    enqueue(stream, [graph = executables.at(executable)] {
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
