// What one build leaves for the next.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "project/batch.hpp"
#include "project/batch/file_table.hpp"

namespace animspec::batch {

struct Output {
    std::string path;
    Digest digest;
    Value::List clips;  ///< As the manifest lists them, but for their file. A report has none.
};

/// How a target was last built.
struct Record {
    Digest compiler;
    Digest settings;
    std::vector<FileVersion> inputs;
    std::vector<Output> outputs;
    std::vector<Diagnostic> diagnostics;
    bool has_warnings = false;
    bool other_asset = false;
    bool failed_since = false;  ///< A later attempt failed, or another target took one of its outputs.
};

struct Cache {
    std::map<std::string, Record> records;  ///< By `Target::key`.
    KnownFiles files;
    std::string manifest;  ///< Where one was last written.
};

std::string encode_cache(const Cache& cache);

/// Empty if the bytes are damaged, or of another layout.
Cache decode_cache(std::string_view bytes);

}  // namespace animspec::batch
