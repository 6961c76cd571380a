// Kernels by name. native/build writes the table; each kernel's own type gives its parameters.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

struct float4;

namespace stand_in {

constexpr unsigned kMaxBlockThreads = 1024;

using Argument = uint64_t;  // wide enough for any parameter

struct Parameter {
  size_t bytes;
  bool is_float_output;
};

struct Kernel {
  const char* name;
  unsigned max_threads;
  std::vector<Parameter> parameters;
  void (*call)(const Argument* arguments);
};

extern const std::vector<Kernel> kKernels;

template <class T>
T unpack(const Argument& argument) {
  static_assert(sizeof(T) <= sizeof argument, "kernels take pointers and numbers only");
  T value;
  std::memcpy(&value, &argument, sizeof value);
  return value;
}

template <auto function, class... Parameters, size_t... positions>
Kernel describe(const char* name, unsigned max_threads, void (*)(Parameters...),
                std::index_sequence<positions...>) {
  return {name,
          max_threads,
          {{sizeof(Parameters),
            std::is_same_v<Parameters, float*> || std::is_same_v<Parameters, float4*>}...},
          []([[maybe_unused]] const Argument* arguments) {
            function(unpack<Parameters>(arguments[positions])...);
          }};
}

template <class... Parameters>
constexpr std::index_sequence_for<Parameters...> positions_of(void (*)(Parameters...)) {
  return {};
}

template <auto function>
Kernel describe(const char* name, unsigned max_threads = kMaxBlockThreads) {
  return describe<function>(name, max_threads, function, positions_of(function));
}

}  // namespace stand_in
