// The runner's side of islands.py: filling in one program's static data, and shutting off the rest.
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

// Loading leaves freed blocks in the heap, and what they hold depends on the batch. Take them all,
// so that the program's own blocks come from untouched memory, at the same distance from its end.
inline void use_up_heap() {
#ifdef __GLIBC__
  const size_t kLarge = 100 << 10, kLargestCached = 1032, kLeftOver = 128;
  auto take = [](size_t size) {
    void* volatile block = malloc(size);
    return reinterpret_cast<uintptr_t>(block);
  };
  auto end = [] { return reinterpret_cast<uintptr_t>(sbrk(0)); };
  uintptr_t fresh = take(kLarge), last = 0;
  if (fresh > end() || end() - fresh > 4 * kLarge) return;  // Not the heap that we know.
  for (size_t size = 24; size <= kLargestCached; size += 16) {
    do last = take(size);
    while (last && last < fresh);
  }
  size_t room = end() - last - kLargestCached;
  if (last && room > kLeftOver) take(room - kLeftOver);
#endif
}
