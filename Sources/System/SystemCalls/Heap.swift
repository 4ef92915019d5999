import WatthouseCHeap

/// Keeps a long-running process small after work that needs a lot of memory for a moment.
package enum Heap {
  /// Hands large blocks back to the system as soon as they are freed. Left alone, glibc comes to
  /// keep blocks of up to 32 MB, in each thread's arena.
  package static func keepNoLargeBlocks() { mallopt(M_MMAP_THRESHOLD, 256 << 10) }

  /// Left alone, glibc gives each thread an arena, whose free blocks no other can use.
  package static func shareArenas() { mallopt(M_ARENA_MAX, 2) }

  /// Hands back the pages that small blocks have left empty.
  package static func trim() { malloc_trim(0) }
}
