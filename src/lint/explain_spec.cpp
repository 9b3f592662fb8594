// The pages of the warnings and notes about a spec.
#include <array>

#include "lint/explain_tables.hpp"

namespace animspec::lint {
namespace {

constexpr auto kSpecPages = std::to_array<Explanation>({
    {Code::DuplicateKey, "One thing is given twice, and the later one wins.",
     "A dict in the source repeats a key, or a pose names one bone in two ways. Replacing a bone of "
     "a `base` pose is no repeat.",
     "Merge the two entries. After copying a line, check for an `L` that should be an `R`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"reach": {"UpperArmL": {"pitch": 60}, "LeftArm": {"roll": -20}}},
    "phases": [{"frames": [0, 30], "pose": "reach"}],
})py"},
    {Code::PhaseOverlap, "Two phases with poses claim the same frames.",
     "Phases may share the frame at which they meet, and those that only key targets may overlap any"
     " other.",
     "Start the later phase where the earlier one ends. To add one motion to another, use a layer.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {
        "a": {},
        "b": {"Head": {"pitch": 10}},
    },
    "phases": [{"frames": [0, 20], "pose": "a"}, {"frames": [10, 30], "pose": "b"}],
})py"},
    {Code::FrameOutOfRange, "A frame lies outside the clip.",
     "A phase, key, contact or layer reaches below 0 or past `duration_frames`. Frame "
     "`duration_frames` itself is inside.",
     "Move the frame, or lengthen the clip.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {
        "a": {},
        "b": {"Head": {"pitch": 10}},
    },
    "phases": [{"frames": [0, 20], "pose": "a"}, {"frames": [20, 45], "pose": "b"}],
})py"},
    {Code::BoneMissingOnRig, "The spec uses a role that this rig lacks.",
     "A missing torso bone's turn goes to its nearest parent, and other bones are skipped. A name "
     "that is no role is the error `unknown-bone` instead.",
     "If the rig has the bone, name it in `bone_map`. If the spec serves rigs with and without it, "
     "add this code to `conventions.allow`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"point": {"Index1L": {"pitch": 20}}},
    "phases": [{"frames": [0, 30], "pose": "point"}],
})py"},
    {Code::AmplitudeTooLarge, "A layer's amplitude looks like degrees, but is read as radians.",
     "It is raised above 0.5, which is about 29 degrees. `amplitude_deg` and the metres of a `bob` "
     "are not checked.",
     "Use `amplitude_deg`, also for a swing that is meant to be this wide.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "procedural_layers": [{"type": "sway", "target": "Spine", "period_frames": 30, "amplitude": 2}],
})py"},
    {Code::UnboundTrack, "A clip animates a node that the rig does not have.",
     "It is raised when a GLB clip is validated with `--rig`. An engine would drop that track. Bones"
     " of the rig that the clip leaves alone are fine.",
     "Compile the spec again for this rig, or give the bones the same names in both files.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"reach": {"UpperArmL": {"pitch": 60}}},
    "phases": [{"frames": [0, 30], "pose": "reach"}],
})py",
     "animspec compile example.spec.py clip.glb\nanimspec validate clip.glb --rig builtin:spider"},
    {Code::UnusedPose, "Nothing leads to this pose.",
     "A pose counts as used when a phase names it, or a used pose builds on it.",
     "Name it in a phase, or remove it.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"stand": {}, "nod": {"Head": {"pitch": 10}}},
    "phases": [{"frames": [0, 30], "pose": "stand"}],
})py"},
    {Code::PeriodAdjusted, "A layer's period was changed to fit the loop.",
     "A loop must hold a whole number of cycles, at least one. A clip that does not loop keeps its "
     "periods.",
     "Choose a `period_frames` that divides `duration_frames`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "loop": True,
    "procedural_layers": [{"type": "sway", "target": "Spine", "period_frames": 25}],
})py"},
    {Code::ArmsInTPose, "The arms stay stretched out, as the rig was modelled.",
     "The rig rests in a T pose, and both upper arms stay within 30 degrees of it for the whole "
     "clip. The example is its own T-posed rig.",
     "Set `\"conventions\": {\"neutral\": \"standing\"}`, so that zero angles mean arms at the sides on "
     "any rig.",
     R"py(def bone(name, parent, head, tail):
    return {"bone": name, "parent": parent, "head": head, "tail": tail}

bones = [
    bone("Hips", None, [0, 0, 1], [0, 0, 1.1]),
    bone("Spine", "Hips", [0, 0, 1.1], [0, 0, 1.5]),
    bone("Head", "Spine", [0, 0, 1.5], [0, 0, 1.8]),
]
for side, x in (("L", -1), ("R", 1)):
    bones += [
        bone("UpperArm" + side, "Spine", [0.2 * x, 0, 1.4], [0.5 * x, 0, 1.4]),
        bone("LowerArm" + side, "UpperArm" + side, [0.5 * x, 0, 1.4], [0.7 * x, 0, 1.4]),
        bone("Hand" + side, "LowerArm" + side, [0.7 * x, 0, 1.4], [0.8 * x, 0, 1.4]),
    ]
SPEC = {"character": {"skeleton": bones}}
ANIMATION = {
    "duration_frames": 30,
    "poses": {"nod": {"Head": {"pitch": 10}}},
    "phases": [{"frames": [0, 30], "pose": "nod"}],
})py",
     "animspec validate example.spec.py --rig example.spec.py"},
    {Code::KeyNotUsed, "A valid key has no effect here.",
     "It serves Blender alone, another key overrides it, or what it would act on is absent. The "
     "message says which.",
     "Remove the key, or add what it needs.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "save_blend": True,
})py"},
});

}  // namespace

std::span<const Explanation> spec_explanations() {
    return kSpecPages;
}

}  // namespace animspec::lint
