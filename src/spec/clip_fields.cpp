#include "base/text.hpp"
#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

bool check_clip_name(const Cursor& cursor, const std::string& name) {
    const bool is_path =
        name == "." || name == ".." || name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos;
    return (!name.empty() && !is_path) ||
           cursor.reject("usable as a file's name",
                         "a name has no / or \\, and is not empty, \".\" or \"..\"");
}

Codec<Code> silenced_code() {
    std::vector<std::pair<std::string_view, Code>> options;
    for (const Code code : all_codes()) {
        if (!is_always_error(code)) options.emplace_back(name_of(code), code);
    }
    return choice(std::move(options));
}

Codec<std::string> text_or_number() {
    return convert<std::string>(any(), [](const Cursor& cursor, const Value& value, std::string& out) {
        out = value.is_text() ? value.text() : value.describe();
        return value.is_text() || value.is_number() || cursor.reject("text in quotes");
    });
}

Codec<RagdollSpec> ragdoll() {
    return record<RagdollSpec>(
        "\"ragdoll\"",
        {
            field("start_frame", &RagdollSpec::start_frame, frame(),
                  "The last animated frame, after which physics moves the body. Default: 0."),
            field("bone", &RagdollSpec::bone, text(), "The bone that takes the impulse. Default: the hips."),
            field("impulse", &RagdollSpec::impulse, tuple<3>(number("newton seconds")),
                  "A blow at the start: [right, forward, up]."),
            field("mass", &RagdollSpec::mass, number("kilograms", Range::from(0.001)),
                  "Of the whole body. Default: 70, as every rig falls at the size of a person."),
        });
}

bool is_a_found_cycle(const SourceSpec& source) {
    if (!source.time.empty()) return false;
    return source.finds_cycle.value ||
           (!source.trim && !source.clip.empty() && is_a_found_cycle(source.clip.front()));
}

}  // namespace

Codec<Triple> facing() {
    return choice<Triple>({{"+Z", {0, 0, 1}},
                           {"-Z", {0, 0, -1}},
                           {"+X", {1, 0, 0}},
                           {"-X", {-1, 0, 0}},
                           {"Z", {0, 0, 1}},
                           {"X", {1, 0, 0}}});
}

Codec<Axes> axes_choice() {
    return choice<Axes>({{"anatomical", Axes::Anatomical}, {"local", Axes::Local}});
}

Codec<NeutralKind> neutral_choice() {
    return choice<NeutralKind>({{"rest", NeutralKind::Rest}, {"standing", NeutralKind::Standing}});
}

Codec<Conventions> conventions() {
    return record<Conventions>(
        "\"conventions\"",
        {
            field("version", &Conventions::version, text_or_number(),
                  "The date of the conventions that the spec was written for. All mean the same."),
            field("strict", &Conventions::strict, flag(), "Makes warnings fail."),
            field("axes", &Conventions::axes, axes_choice(),
                  "What pitch, yaw and roll turn about. Default: anatomical."),
            field("forward", &Conventions::forward, facing(),
                  "The glTF axis that the rig faces. Default: found from its limbs."),
            field("hip_height", &Conventions::hip_height, number("metres", Range::from(0.001)),
                  "The hip height that the spec's lengths suit. They scale to the rig."),
            field("neutral", &Conventions::neutral, neutral_choice(),
                  "The pose that all zeros mean. Default: standing for a humanoid under anatomical axes, and "
                  "else rest."),
            field("flexion", &Conventions::negative_flexion,
                  choice<bool>({{"positive", false}, {"negative", true}}),
                  "The sign of pitch that bends knees and elbows. Default: positive."),
            field("pose_at", &Conventions::pose_at,
                  choice<PoseAt>({{"start", PoseAt::Start}, {"end", PoseAt::End}}),
                  "Where in a phase its pose is keyed. Default: start."),
            field("ground_offset", &Conventions::ground_offset, number("metres"),
                  "The same as the clip's own ground_offset, and added to it."),
            field("allow", &Conventions::allow, list(silenced_code()), "Warnings and notes to leave out."),
            field("optional_bones", &Conventions::optional_bones, list(text()),
                  "Bones of one rig, such as hair, that poses may name. A rig with no such extra bone goes "
                  "without."),
        });
}

Codec<Spec> clip() {
    const auto table = record<Spec>(
        "an animation",
        {
            field("name", &Spec::name, checked(text(), check_clip_name),
                  "The clip's name. Default: the file's."),
            field(
                "input_armature", &Spec::rig, text(),
                "The rig: a file, or builtin: and one of humanoid, quadruped, horse, bird, snake and spider.")
                .alias("rig")
                .alias("skeleton"),
            field("character", &Spec::character, text(),
                  "A character spec to use as the rig: \"knight\" is ../characters/knight.spec.py."),
            field("duration_frames", &Spec::duration_frames, integer("frames", Range::from(1)),
                  "The clip runs from frame 0 to this frame. Required, unless a source or a gait gives its "
                  "length.")
                .required_unless({"source", "gait"}),
            field("fps", &Spec::fps, number("frames a second", Range{0.01, 10000}), "Default: 30."),
            field("loop", &Spec::loop, flag(), "Makes the last frame equal to the first."),
            field("conventions", &Spec::conventions, conventions(), "How to read the numbers."),
            field("bone_map", &Spec::bone_map, map(located(text())),
                  "The rig's bone for a role, where it is not found or is found wrongly."),
            field("anatomy", &Spec::anatomy, anatomy(),
                  "A creature's legs, tails, wings and jaw, in place of those that are found."),
            field("ground_offset", &Spec::ground_offset, number("metres"), "Raises the whole character."),
            field("poses", &Spec::poses, map(pose()), "Poses by name."),
            field("phases", &Spec::phases, list(phase()), "What happens when."),
            field("procedural_layers", &Spec::layers, list(layer()), "Motion that is added to the poses."),
            field("ik_hints", &Spec::ik_hints, ik_hints(), "IK that needs no set-up."),
            field("contacts", &Spec::contacts, list(contact()),
                  "When each foot is planted, in place of working that out from the poses."),
            field("airborne", &Spec::airborne, list(located(frame_range())),
                  "Frames between which the centre of mass flies under gravity."),
            field("ground", &Spec::ground, ground(),
                  "The shape of the ground. Default: level with the soles."),
            field("rig_setup", &Spec::rig_setup, rig_setup(), "IK chains, aims and constraints."),
            field("props", &Spec::props, map(prop()), "Objects by name, for hands to hold."),
            field("source", &Spec::source, source(),
                  "The motion that poses and layers add to: a spec, a clip in a file, or a dict of them."),
            field("gait", &Spec::gait, gait(),
                  "Walking, running, flying or swimming, for poses and layers to add to."),
            field("ragdoll", &Spec::ragdoll, ragdoll(), "Lets the body go limp and fall, from a frame on."),
            field("parameters", &Spec::parameters, map(parameter()),
                  "Values or keys, by name, that drive blends, transitions and overlays."),
            field("overlays", &Spec::overlays, list(overlay()), "Sources that are laid over the motion."),
            field("additive", &Spec::additive, additive(),
                  "Writes the clip as a difference from its first frame, or from a pose."),
            field("root_motion", &Spec::root_motion, root_motion(),
                  "Takes travel out, moves it to the root bone, or gives that a velocity."),
            field("events", &Spec::events, list(event()),
                  "Named frames for game code. Contacts add footsteps."),
            field("style", &Spec::style, any(), "Any values. They are copied to the clip's extras."),
            unused_field<Spec>("save_blend", "no .blend file is written"),
            unused_field<Spec>("animator_rig",
                               "no .blend file is written, and no control bone reaches the output"),
            unused_field<Spec>("ik_targets",
                               "targets are keyed in a phase's \"ik_targets\", and these are skipped"),
        });
    return checked(table, [](const Cursor& cursor, Spec& spec) {
        if (cursor.value.find("loop") == nullptr && spec.source) spec.loop = is_a_found_cycle(*spec.source);
        return true;
    });
}

}  // namespace animspec::fields
