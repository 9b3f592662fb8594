#pragma once

#include <map>
#include <string>
#include <vector>

#include "anim/track.hpp"
#include "motion/bake.hpp"

namespace animspec::lint {

/// A knee or elbow through a clip. Angles are degrees from straight, about the hinge alone.
struct HingeReport {
    BoneIndex bone = kNoBone;
    int axis = 0;          ///< The bone's own X, Y or Z that lies nearest to the hinge.
    int flexion_sign = 1;  ///< Of a turn about that axis that bends the joint the natural way.
    Interval range_deg;
    double rest_angle_deg = 0;
    std::vector<double> angles_deg;  ///< At each frame.

    /// -1 for a frame at which it is bent backward out of its range, 1 for too far, and else 0.
    int violation_at(int frame) const;
};

/// What the motion rules measured, whether or not it was too much.
struct Measurements {
    Contacts contacts;  ///< Only of a clip from a file.
    std::vector<HingeReport> hinges;
    Value::Dict metrics;  ///< The worst size for each rule, such as "foot_slide_mm".
};

/// Limits in place of the rules' own: millimetres for hips at 0.95 m, for the rules that measure a length.
using Thresholds = std::map<Code, double>;

/// The rules that need no rig.
void check_spec(const Spec& spec, Diagnostics& diagnostics);

/// The motion rules, for a clip that was baked from a spec.
Measurements check_motion(const Spec& spec, const Program& program, const Baked& baked,
                          const Thresholds& thresholds, Diagnostics& diagnostics);

/// The motion rules, for a clip that was read from a file. Its findings have no origin, and name the clip.
Measurements check_clip(const Body& body, const Animation& animation, const Thresholds& thresholds,
                        Diagnostics& diagnostics);

/// What starts a message about one of a file's clips.
std::string naming_of_clip(std::string_view name);

}  // namespace animspec::lint
