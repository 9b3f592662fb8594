// What the motion rules share. A new rule is one file in rules/, a line here and a row in lint.cpp.
#pragma once

#include <optional>

#include "lint/lint.hpp"

namespace animspec::lint {

/// The spec behind a clip.
struct Authorship {
    const Spec& spec;
    const Program& program;
    const Baked& baked;
};

/// The stretch of frames around the worst of something.
struct Excess {
    FrameRange frames;
    int worst_frame = 0;
    double size = 0;
    std::size_t other_stretches = 0;
};

/// Nothing if no size is over `limit`.
std::optional<Excess> worst_excess(const std::vector<double>& sizes, double limit);

/// A clip under examination.
struct Motion {
    const Body& body;
    const Take& take;
    const Clip& clip;  ///< The take's.
    const Thresholds& thresholds;
    Diagnostics& diagnostics;
    std::optional<Authorship> author;  ///< Unset for a clip from a file.
    std::string subject;               ///< Starts each message about such a clip.
    Value style;
    Ground ground;
    bool minds_the_ground = false;  ///< It has asked for contact, so the ground rules are tight.
    SoleTracks soles;               ///< For each leg and frame.
    Measurements measurements;

    const Skeleton& skeleton() const { return body.skeleton(); }
    /// With any prop that a hand holds.
    const Volumes& volumes() const { return author ? author->program.volumes() : body.volumes(); }
    int last_acted_frame() const { return author ? author->program.last_acted_frame() : clip.last_frame(); }
    std::string label(BoneIndex bone) const;
    bool intent_is(std::string_view intent) const;

    /// Its feet move as an animator or a capture left them: it is a file's, or plays one and asks for no
    /// contact.
    bool is_finished_work() const;

    /// Finished work or a creature's clip in which no foot ever stands swims, flies or falls, so its feet
    /// have no ground. Nor have those of a clip that says that it swims.
    bool feet_have_ground() const;

    /// Metres on this rig, for millimetres on a person.
    double metres(double mm) const { return mm / 1000 * body.scale(); }

    /// A rule's limit: its own, unless the project has set another.
    double limit(Code code, double mm) const;

    /// Keeps the largest size that is measured under each name.
    void measure(const std::string& name, double size);

    /// Adds "BONE `verb` SIZE UNIT `rest` at FRAMES". `excess.size` is in `unit`.
    Diagnostic& report(Code code, BoneIndex bone, const Excess& excess, const std::string& unit,
                       const std::string& verb, const std::string& rest);
};

/// The key of the target that a bone follows at a frame, if it follows one.
std::optional<Origin> driving_target(const Program& program, BoneIndex bone, int frame);

/// The key, layer or target that most turns a bone itself at a frame.
Origin cause_of_turn(const Motion& motion, BoneIndex bone, int frame);

/// The same for whatever moves it, its parents included.
Origin cause_of_place(const Motion& motion, BoneIndex bone, int frame);

/// The same among the joints of a limb, for a bone on it. If none is posed, whatever else moves it.
Origin cause_of_limb(const Motion& motion, const Limb& limb, BoneIndex bone, int frame);

/// The foot, or the last bone of a leg that has none.
BoneIndex foot_of(const Limb& leg);

/// A clip that takes its length from a source can be checked for this only once it is bound.
void check_frames_in_range(const Spec& spec, int last, Diagnostics& diagnostics);

void check_joint_limits(Motion& motion);
void check_self_penetration(Motion& motion);
void check_joint_ranges(Motion& motion);
void check_balance(Motion& motion);
void check_reach(Motion& motion);
void check_foot_slide(Motion& motion);
void check_penetration(Motion& motion);
void check_loop_seam(Motion& motion);
void check_prop_seams(Motion& motion);
void check_pops(Motion& motion);
void check_gait_direction(Motion& motion);
void check_lowered_arms(Motion& motion);
void check_additive_pieces(Motion& motion);
void check_t_pose(Motion& motion);

}  // namespace animspec::lint
