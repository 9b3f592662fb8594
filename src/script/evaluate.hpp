#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "base/value.hpp"
#include "platform/files.hpp"
#include "script/source.hpp"

namespace animspec::script {

struct Limits {
    static constexpr double kShortestTimeout = 0.001;
    static constexpr double kLongestTimeout = 86400;

    double timeout_seconds = 10;
    std::size_t memory_bytes = std::size_t{1} << 30U;

    enum class Exec {
        Never,       ///< A file that is not plain data is refused, as with `--no-exec`.
        WhenNeeded,  ///< Python runs a file that is not plain data.
        Always,      ///< Python runs plain data too, so that tests can compare the two.
    };
    Exec exec = Exec::WhenNeeded;
};

struct Evaluation {
    /// A dict of those of ANIMATION, ANIMATIONS, MOTION and SPEC that the file defines. Its other
    /// variables' names are there too, as `Value::Opaque`, so that a misspelt one can be pointed out.
    Value globals;
};

/// Takes all that one spec printed. Calls never overlap.
using PrintSink = std::function<void(std::string_view)>;

/// An interpreter that is started once, in a process of its own, from which every `Job` gets a fresh fork.
/// Make it before any thread starts; up to `jobs` specs then run at once. Its processes hold none of the
/// program's descriptors, and end with it. Without a sink, what specs print goes to standard error.
class Evaluator {
public:
    explicit Evaluator(unsigned jobs, PrintSink print = {});
    ~Evaluator();
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

private:
    friend class Job;
    class Pool;
    std::unique_ptr<Pool> pool_;
};

/// Evaluates a spec. Plain data is read at once, with no process and no interpreter. Any other file runs in a
/// forked worker, so that the caller can do other work meanwhile. The worker guards against accidents, and is
/// no sandbox.
class Job {
public:
    /// With no `evaluator`, it starts an interpreter of its own, which must be before any thread. With one,
    /// the spec runs in `finish`. `reads` gets what the spec imports, opens and lists, even if it fails.
    Job(const Source& source, const Limits& limits, ReadLog* reads = nullptr, Evaluator* evaluator = nullptr);
    ~Job();
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;

    /// As `script::check_source`, but free where reading plain data has shown that there is nothing to find.
    void check_source(Diagnostics& diagnostics) const;

    /// Waits for the result. Throws a `Failure` that has its file and line.
    Evaluation finish();

private:
    struct Worker;
    std::unique_ptr<Worker> worker_;
};

}  // namespace animspec::script
