// `feet: "step"`. The hips' travel is taken out of the poses, ground contact plans the feet under what is
// left, and each foot is then carried by its own planned steps.
#pragma once

#include "motion/gait/plan.hpp"
#include "motion/ground/footing.hpp"

namespace animspec {

class Stepper {
public:
    /// `flying` is for each frame: then the feet go with the body, and take no steps.
    Stepper(const Body& body, const Neutral& neutral, const Clip& clip, bool is_cyclic,
            const std::vector<bool>& flying);

    /// The clip with its hips only leaning.
    Clip on_the_spot(Clip clip) const;

    /// `footing` was planned for that, and `clip` is the one that travels.
    void carry_feet(const Clip& clip, Footing& footing) const;

private:
    const Body& body_;
    std::vector<Place>
        places_;         ///< For each frame, where the feet belong. Places turn about the standing point.
    FootstepPlan plan_;  ///< For the part of that travel that is made on the ground.
};

}  // namespace animspec
