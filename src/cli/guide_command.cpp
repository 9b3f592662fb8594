// One page to write specs from: docs/authoring.md, and then what one rig has.
#include "authoring/readout.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "body/describe.hpp"
#include "cli/inspect_face.hpp"
#include "cli/options.hpp"
#include "cli/starters.hpp"
#include "compile/rig_file.hpp"
#include "project/project.hpp"

namespace animspec::cli {
namespace {

/// Longer lists are cut, so that the page stays one that a language model can be given whole.
constexpr std::size_t kMostNamesInGuide = 70;

struct GuideArguments {
    CompileOptions options;
};

std::string names_text(std::vector<std::string> names) {
    const std::size_t left_out = names.size() - std::min(names.size(), kMostNamesInGuide);
    names.resize(names.size() - left_out);
    for (std::string& name : names) name = in_quotes(name);
    return join(names, ", ") +
           (left_out > 0 ? ", and " + std::to_string(left_out) + " more that `animspec inspect` lists" : "");
}

bool suits_usual_example(const Body& body) {
    return body.usual_neutral() == NeutralKind::Standing && body.legs.size() == 2;
}

/// It moves whatever this body has.
std::string example_for(const Body& body) {
    const bool can_walk = body.legs.size() >= 2 && body.pelvis != kNoBone;
    const BoneIndex head = body.bone(Part::Head) != kNoBone ? body.bone(Part::Head) : body.centre();
    std::string text = "ANIMATION = {\n    \"loop\": True,\n";
    text += can_walk ? R"(    "gait": {"type": "walk"},  # It finds its own speed and length.)"
                     : R"(    "duration_frames": 60,)";
    if (head != kNoBone) {
        text += "\n    \"poses\": {\"turned\": {" + to_json(Value(name_in_spec(body, head))) +
                R"(: {"yaw": 15}}},)";
        text +=
            "\n"
            R"(    "phases": [{"frames": [0, 0], "pose": "turned"}],)";
    }
    if (!body.tails.empty())
        text +=
            "\n"
            R"(    "procedural_layers": [{"type": "undulate", "target": "Tail", "amplitude_deg": 15}],)";
    return text + "\n}\n";
}

std::string place_text(const Body& body, BoneIndex bone) {
    const Vec3 place = body.space.to_character(body.neutral(body.usual_neutral()).world[bone].position);
    return "[" +
           join({format_number(place.x(), 2), format_number(place.y(), 2), format_number(place.z(), 2)},
                ", ") +
           "]";
}

std::string bones_section(const Body& body) {
    std::string table = "| Bone | At | +pitch | +yaw | +roll |\n|---|---|---|---|---|\n";
    std::vector<std::string> fingers;
    std::vector<std::string> others;
    std::size_t rows = 0;
    for (BoneIndex bone = 0; bone < body.skeleton().size(); ++bone) {
        const std::string name = name_in_spec(body, bone);
        const auto is_its_bone = [bone](const Leg& leg) { return contains(leg.bones, bone); };
        if (body.roles[bone] && is_finger(body.roles[bone]->part)) {
            fingers.push_back(name);
        } else if ((has_standard_name(body, bone) ||
                    (body.is_creature() && std::ranges::any_of(body.legs, is_its_bone))) &&
                   rows++ < kMostNamesInGuide) {
            const TurnWords words = describe_turns(body, bone, body.usual_neutral());
            table += "| " + join({name, place_text(body, bone), words.pitch, words.yaw, words.roll}, " | ") +
                     " |\n";
        } else if (body.skeleton().is_posable(bone)) {
            others.push_back(name);
        }
    }
    std::string text = rows > 0 ? table : "";
    if (!fingers.empty()) text += "\nFingers: " + names_text(fingers) + ".\n";
    if (!others.empty())
        text += "\nBones of its own, which turn about their local axes: " + names_text(others) + ".\n";
    return text;
}

std::string face_section(const Body& body) {
    std::string text;
    for (const auto& [heading, listed] :
         {std::pair{"Morphs", morphs_as_value(body)}, {"Expressions", expressions_as_value(body)}}) {
        const auto names = collect<std::string>(
            listed.list(), [](const Value& entry) { return entry.find("name")->text(); });
        if (!names.empty()) text += std::string("\n") + heading + ": " + names_text(names) + ".\n";
    }
    return text.empty() ? "\nIt has no morphs.\n" : text;
}

std::string rig_section(const std::string& rig, const Body& body, const gltf::Document& document) {
    std::string text = "\n## This rig\n\n" + in_quotes(rig) + " has its hips at " +
                       format_number(body.hip_height, 2) + " m, " + count_of(body.legs.size(), "leg");
    const PoseView rest(body.skeleton(), body.rest.pose);
    if (!body.legs.empty()) text += " of " + format_number(body.legs[0].reach(rest), 2) + " m";
    text += ", " + count_of(body.arms.size(), "arm");
    if (!body.arms.empty()) text += " of " + format_number(body.arms[0].reach(rest), 2) + " m";
    text += ", " + count_of(body.tails.size(), "tail") + " and " + count_of(body.wings.size(), "wing") +
            ". Places are in the neutral pose.\n\n";
    text += bones_section(body) + face_section(body);
    if (!document.clips().empty())
        text += "\nIts clips, to use as `\"source\": \"#NAME\"`: " +
                names_text(collect<std::string>(document.clips(), &gltf::ClipInfo::name)) + ".\n";
    return text;
}

int run_guide(GuideArguments& arguments) {
    Diagnostics diagnostics;
    ReadLog reads(false);
    apply_nearest_project("guide.spec.py", arguments.options, reads, diagnostics);
    const std::string rig =
        arguments.options.rig.value_or(arguments.options.default_rig.value_or("builtin:humanoid"));
    const std::optional<gltf::Document> document = load_rig(rig, arguments.options.limits, diagnostics);
    RigOverrides overrides;
    if (document)
        apply_rig_settings(arguments.options.rigs, {.path = rig}, document->model().skeleton, overrides,
                           diagnostics);
    print_diagnostics(diagnostics, Format::Text);
    if (!document || diagnostics.has_errors()) return kFailed;
    const Body body = recognise_body(document->model(), overrides);
    std::string page(authoring_page());
    if (!suits_usual_example(body))
        page.insert(page.find("A spec is"),
                    "This spec suits the rig at the end of this page:\n\n```python\n" + example_for(body) +
                        "```\n\n");
    print_output(page + rig_section(rig, body, *document));
    return kSuccess;
}

}  // namespace

Command guide_command() {
    const auto arguments = std::make_shared<GuideArguments>();
    return {"guide",
            "Print one page to write specs from, with a rig's own bones, morphs and sizes",
            "  animspec guide --rig hero.glb > guide.md",
            {{"--rig", "RIG", "The character (default: the project's, or builtin:humanoid)",
              text_into(arguments->options.rig)},
             no_exec_option(arguments->options.limits)},
            [arguments] {
                return reporting_failure(Format::Text, [&arguments] { return run_guide(*arguments); });
            }};
}

}  // namespace animspec::cli
