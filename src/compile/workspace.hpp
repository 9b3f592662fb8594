#pragma once

#include <memory>

#include "base/once_cache.hpp"
#include "script/evaluate.hpp"

namespace animspec {

/// What the compilations of one run share: the interpreter, rigs and whatever else is costly to make.
/// It reads each rig once, so a run that must see later edits needs a new one.
class Workspace {
public:
    /// For a spec or two: each with code starts an interpreter of its own. The program forks for that, and so
    /// must have one thread; the library does not.
    Workspace() = default;

    /// Forks a process for the interpreter. Make it before any thread starts; `jobs` threads may then
    /// use it at once. All that a spec prints goes to `print` in one piece, by default to standard error.
    explicit Workspace(unsigned jobs, script::PrintSink print = {})
        : evaluator_(std::make_unique<script::Evaluator>(jobs, std::move(print))) {}

    /// Null unless this was made for a batch.
    script::Evaluator* evaluator() const { return evaluator_.get(); }

    OnceCache& cache() { return cache_; }

private:
    std::unique_ptr<script::Evaluator> evaluator_;
    OnceCache cache_;
};

}  // namespace animspec
