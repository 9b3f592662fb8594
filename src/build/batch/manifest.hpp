#pragma once

#include <string>

#include "build/batch/cache.hpp"

namespace animspec::batch {

/// The JSON that lists every recorded clip, in the order of their files, which are relative to `out`.
std::string manifest_text(const Cache& cache, const Path& out);

}  // namespace animspec::batch
