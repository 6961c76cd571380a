#include "settings.h"

#include <charconv>
#include <cstdlib>
#include <string>

#include "faults.h"

namespace stand_in {
namespace {

std::string text_of(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

[[noreturn]] void reject(const char* variable, const std::string& expected) {
  throw Failure{CUDA_ERROR_INVALID_VALUE, variable + (" must be " + expected)};
}

std::string choice(const char* variable, const std::string& one, const std::string& other) {
  const std::string text = text_of(variable);
  if (!text.empty() && text != one && text != other) reject(variable, one + " or " + other);
  return text;
}

size_t number(const char* variable, size_t value) {
  const std::string text = text_of(variable);
  if (text.empty()) return value;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || *end != '\0') reject(variable, "a whole number");
  return value;
}

}  // namespace

Settings read_settings() {
  const std::string fault = choice("WEFT_STAND_IN_FAULT", "old-driver", "wrong-answers");
  return {choice("WEFT_STAND_IN_ORDER", "ascending", "descending") == "descending",
          number("WEFT_STAND_IN_MEMORY", size_t{8} << 30),
          static_cast<int>(number("WEFT_STAND_IN_DEVICES", 1)), fault == "old-driver",
          fault == "wrong-answers"};
}

}  // namespace stand_in
