// The stages of a bake. `bake` lists them in order.
#pragma once

#include "motion/bake.hpp"

namespace animspec {

std::vector<Clip> play_overlays(const Program& program);

/// The source or else the neutral pose, with a snap wherever this or a later stage will need one.
Clip starting_clip(const Program& program, const std::vector<Clip>& overlays);

/// Recorded cycles seldom close exactly. A small gap is closed bit by bit over the whole clip.
void close_small_gap(const Program& program, Clip& clip);

void apply_gait_to_body(const Program& program, Clip& clip);
void apply_poses_and_waves(const Program& program, Clip& clip);
void apply_overlays(const Program& program, const std::vector<Clip>& played, Clip& clip);
void apply_leans(const Program& program, Clip& clip);
void apply_gait_to_legs(const Program& program, Clip& clip);
/// Constraints act on the poses, so that IK starts from what they allow, and again on what IK has made.
void constrain_poses(const Program& program, Baked& baked);
void constrain_results(const Program& program, Baked& baked);

/// `unposed` is the source, which has its feet in place already.
void carry_detached_feet(const Program& program, const std::optional<Clip>& unposed, Clip& clip);
void keep_ground_contact(const Program& program, Baked& baked);

/// IK chains and aims.
void follow_targets(const Program& program, Baked& baked);

/// Once nothing more will bend the chains.
void measure_misses(const Program& program, Baked& baked);

void share_twists(const Program& program, Clip& clip);
void apply_springs(const Program& program, Clip& clip);
void apply_ragdoll(const Program& program, const Simulator& simulator, Clip& clip, Diagnostics& diagnostics);

void collect_events(const Program& program, Baked& baked);
void apply_root_motion(const Program& program, Clip& clip);

/// Makes a loop's last frame equal to its first, but for any travel. A different pose there becomes a snap.
void close_loop(const Program& program, Baked& baked);

void apply_ground_offset(const Program& program, Clip& clip);

/// Reports bones that turn under an unevenly scaled node, which no glTF clip can do without shearing them.
void check_for_shear(const Program& program, const Clip& clip, Diagnostics& diagnostics);

/// Whether a bone ever leaves the local rotation `from`.
bool ever_turns(const Clip& clip, BoneIndex bone, const Quat& from);

/// Whether two poses look the same.
bool same_pose(const Pose& a, const Pose& b);

}  // namespace animspec
