// The pages of the motion rules.
#include <array>

#include "lint/explain_tables.hpp"

namespace animspec::lint {
namespace {

constexpr auto kMotionPages = std::to_array<Explanation>({
    {Code::JointLimit, "A joint turns in a way that a real one cannot.",
     "Each joint that has a role has a range about every axis, which the message gives. The bones of a spine "
     "or a "
     "neck share one. Measured from straight, a knee may bend from -10 to 160 degrees and an "
     "elbow from -10 to 145. It is also raised when a constraint clamps a pose by over 0.5 degrees.",
     "Take the angles from the help, or share the turn with the hips and spine. "
     "Positive pitch bends knees and elbows. If the whole spec bends them with negative pitch, set "
     "`\"conventions\": {\"flexion\": \"negative\"}`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"kick": {"LowerLegL": {"pitch": -90}}},
    "phases": [{"frames": [0, 30], "pose": "kick"}],
})py"},
    {Code::SelfPenetration, "One part of the body goes into another.",
     "Each part is a convex hull round its share of the mesh. Flesh gives way, so they may overlap a little, "
     "and "
     "as much as they do at rest. What a hand holds counts too. `preview --volumes` draws them.",
     "Add `\"ik_hints\": {\"body\": \"avoid\"}`, which suits any rig, or take the angles from the help.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"across": {"UpperArmL": {"roll": 45}}},
    "phases": [{"frames": [0, 30], "pose": "across"}],
})py"},
    {Code::OffBalance, "A pose is held that would fall over.",
     "For half a second the centre of mass stays still, over 100 mm outside what supports it: the feet, any "
     "other part on the ground, and a hand that rests at a fixed target. Moving through such a pose is fine.",
     "Move the hips as the help says: back as the trunk bends forward. If it rests on something unseen, set "
     "`style.intent` to `sit`, `lean`, `push`, `pull`, `hang`, `climb`, `ride`, `drive`, `swim` or `fly`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "ik_hints": {"feet": "ground_contact"},
    "poses": {"squat": {"Hips": {"location": [0, -0.4, -0.25]}}},
    "phases": [{"frames": [0, 30], "pose": "squat"}],
})py"},
    {Code::IkUnreachable, "A limb ends over 10 mm from its target.",
     "The target is too far, too near, or outside the chain's limits. Frames at which IK is only "
     "partly blended in are not checked.",
     "Positions are `[right, forward, up]` in metres from the scene's origin. Bring the target "
     "closer, move the body toward it, or set `conventions.hip_height` to scale the spec to the rig.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "rig_setup": {"presets": {"humanoid_arms": True}},
    "phases": [{
        "frames": [0, 30],
        "ik_targets": {"ik_hand_L": [{"frame": 0, "location": [-0.2, 3, 1.2]}]},
    }],
})py"},
    {Code::FootSlide, "A planted foot moves along the ground.",
     "It may stray 5 mm from its spot or, in a walk in place, from a steady backward pace. A spec "
     "with no contacts or leg IK is checked only if `style.intent` is `idle`, and is allowed 100 mm.",
     "Add `\"ik_hints\": {\"feet\": \"ground_contact\"}`. With keyed targets, hold the foot still while it"
     " is down, or move it at one speed with a linear curve.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "style": {"intent": "idle"},
    "poses": {
        "a": {},
        "b": {"Hips": {"location": [0.3, 0, 0]}},
    },
    "phases": [{"frames": [0, 15], "pose": "a"}, {"frames": [15, 30], "pose": "b"}],
})py"},
    {Code::GroundPenetration, "A foot, a hand, the head or the hips go below the ground.",
     "The limit is 10 mm, or 50 mm for a spec with no contacts or leg IK. In a file's clip, or a source "
     "without those, a foot counts by the middle of its sole, and only if some foot ever stands. A rig with "
     "no feet is not "
     "checked.",
     "Add `\"ik_hints\": {\"feet\": \"ground_contact\"}`, so that the knees bend as the hips drop. "
     "Otherwise raise the hips or the target.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"crouch": {"Hips": {"location": [0, 0, -0.4]}}},
    "phases": [{"frames": [0, 30], "pose": "crouch"}],
})py"},
    {Code::LoopSeam, "A loop jumps where it starts again.",
     "The pose keyed on its last frame differs from frame 0 by over 1 degree or 5 mm, or its speed "
     "changes there far more than at any other frame. Whole turns and `constant` curves are not "
     "faults.",
     "Key the first pose on the last frame too, or key nothing there and let the bones return. The "
     "`smooth` curve keeps the speed across the seam.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "loop": True,
    "poses": {
        "a": {},
        "b": {"Spine": {"pitch": 40}},
    },
    "phases": [{"frames": [0, 30], "pose": "a"}, {"frames": [30, 30], "pose": "b"}],
})py"},
    {Code::PosePop, "A bone jumps between two frames.",
     "It turns by over 130 degrees in one frame, or a joint under IK flips to its other side. A snap"
     " made by a `constant` curve is taken as meant.",
     "Give the move more frames. For IK, keep the target away from the limb's root and from the line"
     " to its pole.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {
        "a": {},
        "b": {"UpperArmL": {"pitch": 170}},
    },
    "phases": [{"frames": [0, 1], "pose": "a"}, {"frames": [1, 30], "pose": "b"}],
})py"},
    {Code::BackwardGait, "A walk runs backward.",
     "`style.intent` is `locomotion`, and the lower foot mostly moves forward under the hips, where "
     "it should push back. A clip that states its direction of travel is not checked.",
     "Positive pitch swings a thigh forward. Bend the knee of the leg that is swinging forward, and "
     "keep the other straight. If the character is meant to back away, set `style.direction` to "
     "`backward`.",
     R"py(ANIMATION = {
    "duration_frames": 32,
    "loop": True,
    "style": {"intent": "locomotion"},
    "poses": {
        "a": {"UpperLegL": {"pitch": -20}, "UpperLegR": {"pitch": 20}, "LowerLegL": {}, "LowerLegR": {}},
        "b": {"UpperLegL": {}, "UpperLegR": {"pitch": 25}, "LowerLegL": {}, "LowerLegR": {"pitch": 60}},
        "c": {"mirror": "a"},
        "d": {"mirror": "b"},
    },
    "phases": [{"frames": [8 * i, 8 * i + 8], "pose": pose} for i, pose in enumerate("abcd")],
})py"},
});

}  // namespace

std::span<const Explanation> motion_explanations() {
    return kMotionPages;
}

}  // namespace animspec::lint
