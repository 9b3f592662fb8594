#pragma once

#include <cstddef>

namespace animspec::script {

/// Call after Python's pre-initialisation and before its start.
void prepare_memory_limit();

/// While this lives, Python raises `MemoryError` in place of growing past `bytes`.
class MemoryLimit {
public:
    explicit MemoryLimit(std::size_t bytes);
    ~MemoryLimit();
    MemoryLimit(const MemoryLimit&) = delete;
    MemoryLimit& operator=(const MemoryLimit&) = delete;

private:
    std::size_t previous_;
};

}  // namespace animspec::script
