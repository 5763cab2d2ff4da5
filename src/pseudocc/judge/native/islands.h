// The runner's side of islands.py: filling in one program's static data, and shutting off the rest.
#pragma once

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

struct Island {
  int64_t start, writable, end, count;  // Places are offsets in the arena.
  struct { int64_t to, from, size; } copies[1];  // `from` is an offset from this island's table.

  void fill(char* arena) const {
    for (auto* copy = copies; copy < copies + count; copy++) {
      memcpy(arena + copy->to, reinterpret_cast<const char*>(this) + copy->from, copy->size);
    }
  }

  bool fence(char* arena, char* arena_end) const {
    return mprotect(arena, start, PROT_NONE) == 0 &&
           mprotect(arena + start, writable - start, PROT_READ) == 0 &&
           mprotect(arena + end, arena_end - arena - end, PROT_NONE) == 0;
  }
};

// Large blocks of the heap are mapped just below the binary. One that is overrun must meet this
// margin, and not the binary, whose size and content depend on the batch.
const size_t kHeapMargin = (size_t{256} << 20) + (64 << 10);

inline void keep_heap_from_binary() {
  mmap(nullptr, kHeapMargin, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}
