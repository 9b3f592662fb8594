#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "script/worker/worker.hpp"

extern "C" [[gnu::weak]] void __asan_init();

namespace animspec::script {
namespace {

/// AddressSanitizer maps terabytes and dies when a mapping fails, so the kernel's limit is no use
/// there. Python's allocations are counted instead.
bool counts_allocations() {
    return &__asan_init != nullptr;
}

/// Signed, since Python frees a few blocks that it got before the counting began.
std::atomic<std::int64_t> bytes_in_use{0};
std::size_t bytes_allowed = SIZE_MAX;

bool has_room_for(std::size_t size) {
    const auto used = static_cast<std::size_t>(std::max<std::int64_t>(0, bytes_in_use));
    return size <= bytes_allowed && used <= bytes_allowed - size;
}

std::int64_t size_of_block(void* block) {
    return static_cast<std::int64_t>(malloc_usable_size(block));
}

void* counted_realloc(void* /*context*/, void* block, std::size_t size) {
    if (!has_room_for(size)) return nullptr;
    const std::int64_t before = size_of_block(block);
    void* moved = std::realloc(block, std::max<std::size_t>(size, 1));
    if (moved != nullptr) bytes_in_use += size_of_block(moved) - before;
    return moved;
}

void* counted_malloc(void* context, std::size_t size) {
    return counted_realloc(context, nullptr, size);
}

/// Python has checked that the product does not overflow.
void* counted_calloc(void* context, std::size_t count, std::size_t size) {
    void* block = counted_malloc(context, count * size);
    return block == nullptr ? nullptr : std::memset(block, 0, count * size);
}

void counted_free(void* /*context*/, void* block) {
    bytes_in_use -= size_of_block(block);
    std::free(block);
}

/// Returns the limit that held before.
std::size_t exchange_limit(std::size_t bytes) {
    if (counts_allocations()) return std::exchange(bytes_allowed, bytes);
    // Unlike RLIMIT_AS, this leaves out libraries and address space that is only reserved.
    rlimit limit{};
    getrlimit(RLIMIT_DATA, &limit);
    const std::size_t previous = std::exchange(limit.rlim_cur, std::min<rlim_t>(bytes, limit.rlim_max));
    setrlimit(RLIMIT_DATA, &limit);
    return previous;
}

}  // namespace

void prepare_memory_limit() {
    if (!counts_allocations()) return;
    PyMemAllocatorEx allocator{nullptr, counted_malloc, counted_calloc, counted_realloc, counted_free};
    for (const auto domain : {PYMEM_DOMAIN_RAW, PYMEM_DOMAIN_MEM, PYMEM_DOMAIN_OBJ})
        PyMem_SetAllocator(domain, &allocator);
}

MemoryLimit::MemoryLimit(std::size_t bytes) : previous_(exchange_limit(bytes)) {}

MemoryLimit::~MemoryLimit() {
    exchange_limit(previous_);
}

}  // namespace animspec::script
