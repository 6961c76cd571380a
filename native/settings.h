// What the WEFT_STAND_IN_ variables ask for; scripts/stand-in lists them.
#pragma once

#include <cstddef>

namespace stand_in {

struct Settings {
  bool descending;
  size_t memory_bytes;
  int devices;
  bool old_driver;
  bool wrong_answers;
};

// Throws a Failure for a value that it does not know, so that a typo cannot weaken a test.
Settings read_settings();

}  // namespace stand_in
