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
    "poses": {"glance": {"EyeL": {"yaw": 20}}},
    "phases": [{"frames": [0, 30], "pose": "glance"}],
})py"},
    {Code::GuessedRole, "A role was found from the skeleton's shape, and no name bears it out.",
     "It concerns the hips, the head and the joints of the limbs, when the clip depends on them. The guess "
     "is "
     "usually right. The example is its own rig, with no meaningful names.",
     "Look at a preview, and then copy the `bone_map` from the help into the spec or `animspec.toml`, with "
     "any bone corrected.",
     R"py(SPEC = {"character": {"skeleton": [
    {"bone": "base", "head": [0, 0, 1], "tail": [0, 0, 1.5]},
    {"bone": "j1_L", "head": [-0.1, 0, 1], "tail": [-0.1, 0.02, 0.5], "parent": "base"},
    {"bone": "j2_L", "head": [-0.1, 0.02, 0.5], "tail": [-0.1, 0, 0.1], "parent": "j1_L"},
    {"bone": "j3_L", "head": [-0.1, 0, 0.1], "tail": [-0.1, 0.2, 0], "parent": "j2_L"},
    {"bone": "j1_R", "mirror": "j1_L"},
    {"bone": "j2_R", "mirror": "j2_L"},
    {"bone": "j3_R", "mirror": "j3_L"},
]}}
ANIMATION = {
    "duration_frames": 30,
    "poses": {"kick": {"UpperLegL": {"pitch": 30}}},
    "phases": [{"frames": [0, 30], "pose": "kick"}],
})py",
     "animspec validate example.spec.py --rig example.spec.py"},
    {Code::AdditiveOnPieces, "An additive clip turns a bone whose limb or foot hangs from elsewhere.",
     "On a rig in pieces, such as Rigify's, each piece is keyed to stay in place. That holds for one pose "
     "under "
     "the clip, and an engine adds it to others. The example is its own rig, whose hand hangs from the root.",
     "Bake the sum here, with the clip among the `overlays` of a spec. Or parent the bones in your modelling "
     "tool.",
     R"py(SPEC = {"character": {"skeleton": [
    {"bone": "Root", "head": [0, 0, 0], "tail": [0, 0, 1]},
    {"bone": "UpperArmL", "head": [-0.2, 0, 1.4], "tail": [-0.5, 0, 1.4], "parent": "Root"},
    {"bone": "LowerArmL", "head": [-0.5, 0, 1.4], "tail": [-0.8, 0, 1.4], "parent": "UpperArmL"},
    {"bone": "HandL", "head": [-0.8, 0, 1.4], "tail": [-0.9, 0, 1.4], "parent": "Root"},
]}}
ANIMATION = {
    "duration_frames": 30,
    "additive": True,
    "poses": {"still": {"LowerArmL": {}}, "bent": {"LowerArmL": {"pitch": 40}}},
    "phases": [{"frames": [0, 20], "pose": "still"}, {"frames": [20, 30], "pose": "bent"}],
})py",
     "animspec validate example.spec.py --rig example.spec.py"},
    {Code::AmplitudeTooLarge, "A layer's amplitude looks like degrees, but is read as radians.",
     "It is raised above 0.5, which is about 29 degrees. `amplitude_deg` and the metres of a `bob` "
     "are not checked.",
     "Use `amplitude_deg`, also for a swing that is meant to be this wide.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "procedural_layers": [{"type": "sway", "target": "Spine", "period_frames": 30, "amplitude": 2}],
})py"},
    {Code::UnknownStyle, "A gait does not know this weight or energy.",
     "Each is one of a few words, or a number from 0 to 1. Any other word counts as the middle. Without a "
     "gait, `style` may hold anything.",
     "Take the suggested word. If game code reads your own words from the extras, add this code to "
     "`conventions.allow`.",
     R"py(ANIMATION = {
    "duration_frames": 32,
    "gait": {"type": "walk", "speed": 1.2},
    "style": {"weight": "hevy"},
})py"},
    {Code::ArmsLoweredTwice, "The spec lowers arms that hang already.",
     "On a humanoid, zero means standing with the arms down. These angles would make an arm hang from the "
     "rig's T or A pose, "
     "so from standing they turn it into the body. It is not raised once `neutral` is stated. The example is "
     "its own T-posed rig.",
     "Set `\"conventions\": {\"neutral\": \"rest\"}`, or `neutral = \"rest\"` under `[build]`. Or remove "
     "those angles, and the spec suits any rig.",
     R"py(SPEC = {"character": {"skeleton": [
    {"bone": "UpperArmL", "head": [-0.2, 0, 1.4], "tail": [-0.5, 0, 1.4], "parent": "Spine"},
    {"bone": "LowerArmL", "head": [-0.5, 0, 1.4], "tail": [-0.8, 0, 1.4], "parent": "UpperArmL"},
    {"bone": "UpperArmR", "mirror": "UpperArmL"},
    {"bone": "LowerArmR", "mirror": "LowerArmL"},
    {"bone": "Hips", "head": [0, 0, 1], "tail": [0, 0, 1.1]},
    {"bone": "Spine", "head": [0, 0, 1.1], "tail": [0, 0, 1.5], "parent": "Hips"},
]}}
ANIMATION = {
    "duration_frames": 30,
    "poses": {"stand": {"UpperArmL": {"roll": 75}, "UpperArmR": {"roll": -75}}},
    "phases": [{"frames": [0, 30], "pose": "stand"}],
})py",
     "animspec validate example.spec.py --rig example.spec.py"},
    {Code::UnboundTrack, "A clip animates something that the rig or the output does not have.",
     "A GLB clip that is validated with `--rig` gets it for any such track, which an engine would drop."
     " A source gets it when fewer than eight of its moving bones, and under a third of their length, find a"
     " bone on the rig. Bones of the rig that the clip leaves alone are fine. A source also gets it for "
     "channels that are neither bones nor morphs. It is a note for morphs that are lost beside a body's "
     "motion, and for what a `.vrma` has no place for.",
     "Compile the spec again for this rig, or give the bones the same names or roles in both files.",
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
     "clip. That happens when zero means the rest pose: by `neutral`, or under local axes. The example is "
     "its own T-posed rig.",
     "Set `\"conventions\": {\"neutral\": \"standing\"}`, so that zero angles mean arms at the sides on "
     "any rig.",
     R"py(SPEC = {"character": {"skeleton": [
    {"bone": "UpperArmL", "head": [-0.2, 0, 1.4], "tail": [-0.5, 0, 1.4], "parent": "Spine"},
    {"bone": "LowerArmL", "head": [-0.5, 0, 1.4], "tail": [-0.8, 0, 1.4], "parent": "UpperArmL"},
    {"bone": "UpperArmR", "mirror": "UpperArmL"},
    {"bone": "LowerArmR", "mirror": "LowerArmL"},
    {"bone": "Hips", "head": [0, 0, 1], "tail": [0, 0, 1.1]},
    {"bone": "Spine", "head": [0, 0, 1.1], "tail": [0, 0, 1.5], "parent": "Hips"},
]}}
ANIMATION = {"duration_frames": 30, "conventions": {"neutral": "rest"}})py",
     "animspec validate example.spec.py --rig example.spec.py"},
    {Code::KeyNotUsed, "A valid key has no effect here.",
     "It serves Blender alone, another key overrides it, or what it would act on is absent. The "
     "message says which.",
     "Remove the key, or add what it needs.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "save_blend": True,
})py"},
    {Code::ClipReplaced, "A new clip takes the place of one of the rig's own.",
     "The rig has a clip of the same name that animspec did not compile, and the output holds only the new "
     "one. "
     "In the rig's own file, that needs `--overwrite`.",
     "To keep both, give the spec another `name`.",
     R"py(ANIMATION = {"name": "Walk", "duration_frames": 30})py",
     "animspec compile example.spec.py hero.glb\nsed -i 's/\"events\"/\"labels\"/' hero.glb\nanimspec "
     "compile example.spec.py hero.glb out.glb"},
    {Code::KeysInVrm, "VRM players do not show a clip that is inside a `.vrm`.",
     "three-vrm sets the avatar's bones and morphs from its own rig on each update, over whatever the keys "
     "did. A plain glTF viewer plays them.",
     "Name the output `.vrma`, and load that beside the avatar.",
     R"py(ANIMATION = {"duration_frames": 30})py", "animspec compile example.spec.py avatar.vrm"},
    {Code::ClipRenamed, "The engine would misread a clip's name, so it gets another.",
     "Godot loops any clip whose name starts or ends with `loop` or `cycle`, and allows little punctuation. "
     "The manifest has the name that the game sees.",
     "Use that name in game code, or give the spec another `name`.",
     R"py(ANIMATION = {"name": "reload_cycle", "duration_frames": 30})py",
     "animspec validate example.spec.py --target godot"},
    {Code::FramesSkipped, "A GIF shows only some of a clip's frames.",
     "It holds at most 400 frames, evenly spaced, and 50 a second. It still plays at the clip's own speed.",
     "Choose frames with `--frames`, or write a `.html` player, which has them all.",
     R"py(ANIMATION = {"duration_frames": 12, "fps": 120})py",
     "animspec preview example.spec.py --size 64 -o example.gif"},
});

}  // namespace

std::span<const Explanation> spec_explanations() {
    return kSpecPages;
}

}  // namespace animspec::lint
