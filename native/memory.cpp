#include "memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <map>

#include "context.h"

namespace stand_in {
namespace {

constexpr size_t kPageBytes = 4096;
constexpr size_t kGuardBytes = 1 << 20;  // an index that is many rows out still lands in it
constexpr size_t kAlignment = 16;        // a card gives 256, which would hide longer overruns
constexpr size_t kCheckedBytesBefore = 16;

size_t round_up(size_t bytes, size_t unit) { return (bytes + unit - 1) / unit * unit; }

struct Allocation {
  char* pages;
  size_t page_bytes;
  size_t bytes;
  Place place;

  char* pages_end() const { return pages + page_bytes; }
  char* begin() const { return pages_end() - round_up(bytes, kAlignment); }
};

std::map<CUdeviceptr, Allocation> allocations;
size_t total_bytes;

bool is_poisoned(const char* begin, const char* end) {
  return std::count(begin, end, kPoison) == end - begin;
}

}  // namespace

char* map_guarded(size_t bytes) {
  const size_t whole = bytes + 2 * kGuardBytes;
  void* region = mmap(nullptr, whole, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (region == MAP_FAILED) return nullptr;
  char* pages = static_cast<char*>(region) + kGuardBytes;
  if (mprotect(pages, bytes, PROT_READ | PROT_WRITE) == 0) return pages;
  munmap(region, whole);
  return nullptr;
}

CUdeviceptr allocate(size_t bytes, Place place) {
  const size_t page_bytes = round_up(bytes + kCheckedBytesBefore, kPageBytes);
  const Allocation allocation = {map_guarded(page_bytes), page_bytes, bytes, place};
  if (allocation.pages == nullptr) return 0;
  std::fill(allocation.pages, allocation.pages_end(), kPoison);
  const auto address = reinterpret_cast<CUdeviceptr>(allocation.begin());
  allocations.emplace(address, allocation);
  if (place == Place::kCard) total_bytes += bytes;
  return address;
}

void release(CUdeviceptr address, Place place) {
  require(allocations.count(address) != 0 && allocations.at(address).place == place,
          CUDA_ERROR_INVALID_VALUE, "the address does not start an allocation of this kind");
  const auto found = allocations.extract(address);
  munmap(found.mapped().pages - kGuardBytes, found.mapped().page_bytes + 2 * kGuardBytes);
  if (place == Place::kCard) total_bytes -= found.mapped().bytes;
}

void release_all_memory() {
  while (!allocations.empty()) {
    release(allocations.begin()->first, allocations.begin()->second.place);
  }
}

size_t allocated_bytes() { return total_bytes; }

bool is_allocated(CUdeviceptr address, size_t bytes) {
  const auto after = allocations.upper_bound(address);
  if (after == allocations.begin()) return false;
  const auto& [start, allocation] = *std::prev(after);
  return bytes <= allocation.bytes && address - start <= allocation.bytes - bytes;
}

bool is_pinned(CUdeviceptr address) {
  return is_allocated(address, 1) &&
         std::prev(allocations.upper_bound(address))->second.place == Place::kPinned;
}

char* device_bytes(CUdeviceptr address, size_t bytes) {
  require(bytes == 0 || is_allocated(address, bytes), CUDA_ERROR_INVALID_VALUE,
          "the range does not lie within one allocation");
  return reinterpret_cast<char*>(address);
}

void check_padding() {
  for (const auto& [address, allocation] : allocations) {
    const char* begin = allocation.begin();
    if (!is_poisoned(begin - kCheckedBytesBefore, begin) ||
        !is_poisoned(begin + allocation.bytes, allocation.pages_end())) {
      throw Failure{CUDA_ERROR_ILLEGAL_ADDRESS, "a write just outside an allocation of " +
                                                    std::to_string(allocation.bytes) + " bytes"};
    }
  }
}

}  // namespace stand_in
