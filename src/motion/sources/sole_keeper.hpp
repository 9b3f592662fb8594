#pragma once

#include <functional>
#include <vector>

#include "body/ground.hpp"

namespace animspec {

/// Keeps a retargeted clip's feet out of the floor. The same turns put other legs' soles at other heights, so
/// the hips rise, smoothly, by as much as is needed. A foot that is longer than the source's tilts less
/// instead, since rising onto its toes would lift the other foot off the ground. It refers to the target.
class SoleKeeper {
public:
    /// One moment on both rigs. Only the legs and what carries them are read.
    struct Sample {
        Pose source;
        Pose target;
    };

    /// `sample` is asked for moments 0 to `last`, which are `seconds` apart.
    SoleKeeper(const Body& source, const Body& target, int last, double seconds, bool loops,
               const std::function<Sample(int)>& sample);

    /// `along` goes from 0 to 1 through the clip.
    void raise_hips(double along, Pose& pose) const;
    void tilt_feet(double along, Pose& pose) const;

private:
    const Body& target_;
    std::vector<double> lifts_;
    std::vector<double> floors_;  ///< How low a sole may go: under the ground, if the source means to.
};

}  // namespace animspec
