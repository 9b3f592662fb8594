#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "animspec/base/files.hpp"
#include "animspec/base/value.hpp"
#include "animspec/python/source.hpp"

namespace animspec::python {

struct Limits {
    double timeout_seconds = 10;
    std::size_t memory_bytes = std::size_t{1} << 30U;
};

struct Evaluation {
    /// A dict of those of ANIMATION, ANIMATIONS, MOTION and SPEC that the file defines. Its other
    /// variables' names are there too, as `Value::Opaque`, so that a misspelt one can be pointed out.
    Value globals;
};

/// Runs a spec in a forked worker, so that the caller can do other work meanwhile. The worker guards
/// against accidents, and is no sandbox. Start it before any thread.
class Job {
public:
    Job(const Source& source, const Limits& limits);
    ~Job();
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// Waits for the result. Throws a `Failure` that has its file and line.
    Evaluation finish();

private:
    struct Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace animspec::python
