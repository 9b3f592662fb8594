// The pages of the errors.
#include <array>

#include "lint/explain_tables.hpp"

namespace animspec::lint {
namespace {

constexpr auto kErrorPages = std::to_array<Explanation>({
    {Code::PythonError, "The spec's Python did not run to its end.",
     "It has a syntax error, raised an exception, exited or crashed, or it is not plain data and `--no-exec` "
     "forbids running it. What a spec prints is no error.",
     "Mend the line shown. A spec can import the standard library and modules beside it, but not "
     "site-packages.",
     R"py(ANIMATION = {"duration_frames": seconds * 30})py"},
    {Code::SpecTimeout, "The spec's Python ran for too long.",
     "The limit is 10 seconds unless `--timeout` sets another. Time spent on baking does not count.",
     "Look for a loop that never ends. If the spec is only slow, raise `--timeout`.",
     R"py(while True:
    pass)py",
     "animspec validate example.spec.py --timeout 0.2"},
    {Code::NoAnimation, "The file defines no clip.",
     "It cannot be read, or sets none of `ANIMATION`, `ANIMATIONS` and `MOTION`. A `__main__` block "
     "does not run, so what it sets does not count.",
     "Set `ANIMATION`, in capitals, at the top level. A character's spec is a rig: pass it to "
     "`--rig`.",
     R"py(clip = {"duration_frames": 30})py"},
    {Code::UnknownKey, "A dict holds a key that has no meaning there.",
     "The key is misspelt, or at the wrong level. `description`, keys that start with `_` and the "
     "contents of `style` are never refused.",
     "Take the suggested spelling, or start a remark's key with `_`. `animspec schema --format "
     "markdown` lists the keys.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "looop": True,
})py"},
    {Code::InvalidValue, "A value has the wrong type or range, or a required key is missing.",
     "A value with only one meaning is accepted, such as a number in quotes, `12.0` for a frame or "
     "`\"Ease-In-Out\"` for a curve.",
     "Write what the message asks for. Frames are whole numbers, so round those that you compute.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "fps": "fast",
})py"},
    {Code::UnknownBone, "A name matches no bone of the rig, or several.",
     "Names are tried exactly, then as roles. A role that the rig lacks is the warning "
     "`bone-missing-on-rig` instead.",
     "`animspec inspect RIG` lists the bones. Use one of those names, give a role its bone in "
     "`bone_map`, or write `\"#12\"` for node 12.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"reach": {"UperArmL": {"pitch": 60}}},
    "phases": [{"frames": [0, 30], "pose": "reach"}],
})py"},
    {Code::UnknownPose, "A pose is named but not defined.",
     "The name comes from a phase, or from another pose's `base` or `mirror`. A phase that only keys"
     " targets needs no pose.",
     "Correct the name, or add the pose to `poses`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "phases": [{"frames": [0, 30], "pose": "bow"}],
})py"},
    {Code::UnknownTarget, "Keys are given for an IK target or chain that does not exist.",
     "No chain, aim or preset follows a target of this name. A chain whose target has no keys is no "
     "error.",
     "Correct the name, or turn on the preset that has it. A chain's target and pole are `ik_NAME` "
     "and `pole_NAME` unless it names others.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "rig_setup": {"presets": {"humanoid_arms": True}},
    "phases": [{
        "frames": [0, 30],
        "ik_targets": {"ik_tail": [{"frame": 0, "location": [0, -0.5, 1]}]},
    }],
})py"},
    {Code::UnknownMorph, "A name matches no morph target or expression of the rig.",
     "For a standard expression that the rig cannot show, such as `happy` or a blink layer's `blink`, this "
     "is only a warning, and a `.vrma` output gets none.",
     "`animspec inspect RIG` lists the morphs and expressions. If the spec serves rigs with and without a "
     "face, add this code to `conventions.allow`, which leaves out the warning.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"grin": {"morphs": {"Smile": 0.8}}},
    "phases": [{"frames": [0, 30], "pose": "grin"}],
})py"},
    {Code::RigNotFound, "The rig's file is missing.",
     "A relative `input_armature` is tried beside the spec, in each folder above, then in the "
     "working directory. Only a spec that names no rig gets the built-in humanoid.",
     "Correct the path, or pass `--rig`. In CI, check that the rig is part of the checkout.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "input_armature": "assets/nobody.glb",
})py"},
    {Code::InvalidRig, "The rig's file cannot be used.",
     "It is not glTF, is cut short, contradicts itself, or refers to a file that may not be read. A "
     "rig needs neither a mesh nor a skin.",
     "Export it again as glTF 2.0. If it is a Git LFS pointer, run `git lfs pull`.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "input_armature": "broken.glb",
})py",
     "echo \"not a model\" > broken.glb\nanimspec validate example.spec.py"},
    {Code::LimitExceeded, "The input is beyond one of animspec's limits.",
     "There are limits on frames, joints, nesting, file sizes and a spec's memory, all far above "
     "what real clips need.",
     "Look for a slip of units, or data that grows without end. Split a clip that really is this "
     "long.",
     R"py(ANIMATION = {
    "duration_frames": 500000000,
})py"},
    {Code::WriteFailed, "An output could not be written.",
     "The file there is an input, or animspec did not write it, or `--no-exec` forbids the place. Or the "
     "disk is full, the folder is "
     "read-only, or the path cannot be a file. Missing folders are created. Whatever was there is left "
     "whole.",
     "Remove the cause that the message names, or write somewhere else. `--overwrite` replaces any file but "
     "an input.",
     R"py(ANIMATION = {
    "duration_frames": 30,
    "poses": {"nod": {"Head": {"pitch": 10}}},
    "phases": [{"frames": [0, 30], "pose": "nod"}],
})py",
     "animspec compile example.spec.py example.spec.py/out.glb"},
});

}  // namespace

std::span<const Explanation> error_explanations() {
    return kErrorPages;
}

}  // namespace animspec::lint
