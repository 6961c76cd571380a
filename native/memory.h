// Device memory, and pinned host memory, which kernels reach too.
// Each allocation starts poisoned and ends at unmapped pages.
#pragma once

#include <cstddef>

#include "driver_api.h"

namespace stand_in {

constexpr char kPoison = '\xff';  // NaN as a float, -1 as an index

// Maps whole pages between two inaccessible regions; null if the host has no room.
char* map_guarded(size_t bytes);

enum class Place { kCard, kPinned };

// Returns 0 if the host has no room.
CUdeviceptr allocate(size_t bytes, Place place);
void release(CUdeviceptr address, Place place);
void release_all_memory();
size_t allocated_bytes();  // on the card

bool is_pinned(CUdeviceptr address);

// Whether the bytes lie within one allocation.
bool is_allocated(CUdeviceptr address, size_t bytes);

// The bytes as the host sees them. Fails unless they lie within one allocation.
EXPORTED char* device_bytes(CUdeviceptr address, size_t bytes);

// Fails if anything wrote just outside an allocation, too close for the guard pages to notice.
void check_padding();

}  // namespace stand_in
