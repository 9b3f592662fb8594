// A target may read what another writes. What it reads is known only once it has been compiled, so all are
// compiled at once, and those that saw a file too early are compiled again when its maker is done.
#pragma once

#include <vector>

#include "project/batch/safeguards.hpp"

namespace animspec::batch {

/// What one build works with.
struct BuildRun {
    const Project& project;
    const BuildOptions& options;
    const BuildObserver& observer;
    Cache& cache;
    Manifest& manifest;
    Safeguards& safeguards;
};

/// Builds the selected targets that are out of date, and any others that they read from, and puts their
/// outputs in place.
void build_in_order(const BuildRun& run, std::vector<Target>& targets);

/// For a dry run: adds the targets that the earlier build shows to be affected in turn.
void foresee_order(const Cache& cache, std::vector<Target>& targets);

}  // namespace animspec::batch
