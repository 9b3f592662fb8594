#include "cli/heap.hpp"

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace animspec::cli {

void prepare_heap() {
#ifdef __GLIBC__
    // What one clip frees, the next one uses: it is not handed back to the kernel in between.
    constexpr int kLargestKeptBlock = 16 << 20;
    if (mallopt(M_MMAP_THRESHOLD, kLargestKeptBlock) == 0) return;
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestKeptBlock);

    // A huge page takes a tenth of the time of its 512 small ones. The heap is grown by a few of them, and
    // shrinking the block gives them to later allocations. What stays allocated is never touched.
    constexpr std::size_t kHugePage = 2 << 20;
    constexpr std::size_t kHugeBytes = 4 * kHugePage;
    // Enough to last until the interpreter is forked, since a fork breaks up the huge pages that are in use.
    constexpr std::size_t kSmallBytes = 128 << 10;
    auto* block = static_cast<char*>(std::malloc(kSmallBytes + kHugePage + kHugeBytes));
    if (block == nullptr) return;
    const std::size_t gap = kHugePage - reinterpret_cast<std::uintptr_t>(block + kSmallBytes) % kHugePage;
    madvise(block + gap + kSmallBytes, kHugeBytes, MADV_HUGEPAGE);
    [[maybe_unused]] static void* volatile skipped = nullptr;
    skipped = std::realloc(block, gap);
#endif
}

}  // namespace animspec::cli
