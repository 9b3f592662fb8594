#pragma once

#include "motion/binder.hpp"

namespace animspec {

/// The sources and poses alone, which tell where the body will roughly be before its hands have targets.
class Rehearsal {
public:
    explicit Rehearsal(Binder& binder) : binder_(binder) {}

    /// The first call plays the whole clip.
    Pose at(int frame);

private:
    Binder& binder_;
    std::optional<Clip> clip_;
};

}  // namespace animspec
