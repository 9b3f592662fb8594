#pragma once

#include "script/evaluator.hpp"
#include "script/plain/reader.hpp"

namespace animspec::script {

/// Evaluates a spec. Plain data is read at once, with no process and no interpreter. Any other file runs in a
/// forked worker, so that the caller can do other work meanwhile. The worker guards against accidents, and is
/// no sandbox.
class Job {
public:
    /// With no `evaluator`, it starts an interpreter of its own, which must be before any thread. With one,
    /// the spec runs in `finish`. `reads` gets what the spec imports, opens and lists, even if it fails.
    Job(const Source& source, const Limits& limits, ReadLog* reads = nullptr, Evaluator* evaluator = nullptr);

    /// As `script::check_source`, but free where reading plain data has shown that there is nothing to find.
    void check_source(Diagnostics& diagnostics) const;

    /// Waits for a dict of those of ANIMATION, ANIMATIONS, MOTION and SPEC that the file defines. Its other
    /// variables' names are there too, as `Value::Opaque`, so that a misspelt one can be pointed out.
    /// Throws a `Failure` that has its file and line.
    Value finish();

private:
    Value globals_from_python();

    Task task_;
    ReadLog* reads_;
    Evaluator* evaluator_;
    std::unique_ptr<Launch> process_;  ///< Where there is no evaluator.
    std::variant<Obstacle, PlainData> reading_;
};

}  // namespace animspec::script
