// The passes that add poses to a face, and that settle its expressions.
#include <algorithm>

#include "body/gaze.hpp"
#include "motion/passes.hpp"

namespace animspec {

Pass face_poses_pass(Binder& binder) {
    if (binder.morph_curves.empty()) return {};
    return [curves = std::move(binder.morph_curves)](const Program& /*program*/, Take& take) {
        Clip& clip = take.clip;
        for (const auto& [morph, curve] : curves) clip.add_snaps(curve.jumps());
        const std::vector<Moment> moments = clip.moments();
        for (const auto& [morph, curve] : curves) {
            for (const Moment moment : moments)
                clip.set_morph_offset(morph, moment, clip.morph_offset(morph, moment) + curve.at(moment)[0]);
        }
    };
}

void settle_expressions(const Body& body, Clip& clip) {
    const std::vector<int> morphs = clip.morphs();
    for (const int morph : morphs) {
        if (!body.morphs()[morph].is_expression()) continue;
        for (const Moment moment : clip.moments())
            clip.set_morph_offset(morph, moment, std::clamp(clip.morph_offset(morph, moment), 0.0F, 1.0F));
    }
    if (!morphs.empty()) turn_eyes(body, clip);
}

Pass expressions_pass(Binder& /*binder*/) {
    return [](const Program& program, Take& take) { settle_expressions(*program.body, take.clip); };
}

}  // namespace animspec
