// Streams and graphs. Work runs as soon as it is queued, unless its stream is capturing.
#pragma once

#include <functional>

#include "driver_api.h"

namespace stand_in {

// Owns its arguments, since a graph may replay it long after the call that made it.
using Work = std::function<void()>;

// Runs or captures the work. If it throws, the context breaks, and the next call reports that.
EXPORTED void enqueue(Handle stream, Work work);

// For calls that no graph can hold: fails, and spoils the capture, if one forbids them now.
EXPORTED void forbid_during_capture();

}  // namespace stand_in
