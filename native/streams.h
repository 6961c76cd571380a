// Streams, events and graphs. One kind of stream runs its work at once, and the other only when
// something waits for it, so that a missing wait gives wrong answers. In ascending order the
// non-blocking streams are the late ones, and in descending order the blocking ones.
#pragma once

#include <functional>

#include "driver_api.h"

namespace stand_in {

// Owns its arguments, since a graph may replay it long after the call that made it.
using Work = std::function<void()>;

// Runs, queues or captures the work. If it throws, the context breaks, and the next call reports
// that.
EXPORTED void enqueue(Handle stream, Work work);

// Runs what the stream has queued. The default stream stands for all the blocking ones.
void finish(Handle stream);
void finish_all();

// For calls that no graph can hold: fails, and spoils the capture, if one forbids them now.
EXPORTED void forbid_during_capture();

}  // namespace stand_in
