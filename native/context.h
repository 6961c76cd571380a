// What every entry point shares: one lock, one context, and failures turned into result codes.
#pragma once

#include <functional>
#include <map>

#include "driver_api.h"
#include "faults.h"
#include "settings.h"

namespace stand_in {

extern Settings settings;

// A reason marks a mistake in the caller, and is printed. What users can meet (no card, no memory)
// has none, so that they see only Weft's own message.
inline void require(bool condition, CUresult code, const char* reason = "") {
  if (!condition) throw Failure{code, reason};
}

// Runs an entry point's body under the driver's lock, if this thread has a working context.
EXPORTED CUresult in_context(const std::function<void()>& body,
                             const char* entry_point = __builtin_FUNCTION());

// The cards share their memory and their faults, but a capture on one does not hinder another.
int current_card();

// As on a card, every later call fails with this code until the context is destroyed.
void break_context(const Failure& failure);

// Never repeats, so that a stale handle stays invalid.
EXPORTED Handle new_handle();
EXPORTED bool is_from_this_context(Handle handle);

template <class T>
class Handles {
 public:
  Handle add(T object) { return live().emplace(new_handle(), std::move(object)).first->first; }

  T& at(Handle handle) {
    require(live().count(handle) != 0, CUDA_ERROR_INVALID_HANDLE, "unknown or destroyed handle");
    return objects_.at(handle);
  }

  void remove(Handle handle) {
    at(handle);
    objects_.erase(handle);
  }

  // Objects die with their context.
  std::map<Handle, T>& live() {
    if (!objects_.empty() && !is_from_this_context(objects_.begin()->first)) objects_.clear();
    return objects_;
  }

 private:
  std::map<Handle, T> objects_;
};

}  // namespace stand_in
