#include <algorithm>
#include <memory>

#include "base/report.hpp"
#include "base/text.hpp"
#include "body/describe.hpp"
#include "body/lookup.hpp"
#include "cli/inspect_anatomy.hpp"
#include "cli/inspect_face.hpp"
#include "cli/inspect_volumes.hpp"
#include "cli/options.hpp"

namespace animspec::cli {
namespace {

struct InspectArguments {
    std::string file;
    Format format = Format::Text;
    script::Limits limits;
};

/// "+Z", or an angle for a rig that faces no axis.
std::string facing_of(const Body& body) {
    const Vec3& forward = body.space.forward;
    if (std::abs(forward.z()) > 0.9999) return forward.z() > 0 ? "+Z" : "-Z";
    if (std::abs(forward.x()) > 0.9999) return forward.x() > 0 ? "+X" : "-X";
    return format_number(degrees(std::atan2(forward.x(), forward.z())), 1) + " degrees from +Z toward +X";
}

/// From the ground to the top of the mesh, or of the highest bone.
double height_of(const Body& body) {
    const Skeleton& skeleton = body.skeleton();
    double top = body.ground;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        top = std::max(top, skeleton.rest_position(bone).y());
        for (const Vec3& vertex : body.model.carried_vertices(bone)) top = std::max(top, vertex.y());
    }
    return top - body.ground;
}

double rounded(double metres) {
    return std::round(metres * 1e5) / 1e5 + 0.0;
}

Value to_list(const Vec3& vector) {
    return Value::List{rounded(vector.x()), rounded(vector.y()), rounded(vector.z())};
}

std::string role_of(const Body& body, BoneIndex bone) {
    return body.roles[bone] ? standard_name(*body.roles[bone]) : "";
}

Value bone_name(const Body& body, BoneIndex bone) {
    return bone == kNoBone ? Value() : Value(body.skeleton().label(bone));
}

Value describe_bone(const Body& body, BoneIndex bone) {
    const Skeleton& skeleton = body.skeleton();
    const BoneIndex parent = body.nodes().parent(body.node_of(bone));
    const TurnWords words = describe_turns(body, bone, body.usual_neutral());
    return Value::Dict{{"name", skeleton.label(bone)},
                       {"node", skeleton[bone].node},
                       {"parent", parent == kNoBone ? Value() : Value(body.nodes().label(parent))},
                       {"moves_with", bone_name(body, skeleton.parent(bone))},
                       {"joint", skeleton[bone].is_joint},
                       {"role", body.roles[bone] ? Value(role_of(body, bone)) : Value()},
                       {"position", to_list(body.space.to_character(skeleton.rest_position(bone)))},
                       {"pitch", words.pitch},
                       {"yaw", words.yaw},
                       {"roll", words.roll}};
}

Value inspection_as_value(const std::string& file, const Body& body, const gltf::Document& document,
                          const Diagnostics& notes) {
    Value::List bones;
    for (BoneIndex bone = 0; bone < body.skeleton().size(); ++bone)
        bones.push_back(describe_bone(body, body.bone_of(bone)));
    Value::Dict roles;
    for (const auto& [role, bone] : body.bones_by_role)
        roles.emplace_back(standard_name(role), bone_name(body, bone));
    Value::List legs;
    for (const Leg& leg : body.legs) {
        legs.emplace_back(Value::Dict{{"name", leg.name},
                                      {"bones", bone_names(body, leg.bones)},
                                      {"upper", bone_name(body, leg.upper)},
                                      {"lower", bone_name(body, leg.lower)},
                                      {"foot", bone_name(body, leg.end)},
                                      {"ankle", to_list(body.space.to_character(leg.ankle))}});
    }
    Value::List clips;
    for (const gltf::ClipInfo& clip : document.clips()) {
        const std::vector<std::string> morphs = names_of_morphs(body, clip.morphs);
        clips.emplace_back(Value::Dict{{"name", clip.name},
                                       {"seconds", rounded(clip.end_seconds - clip.start_seconds)},
                                       {"morphs", Value::List(morphs.begin(), morphs.end())},
                                       {"extras", clip.extras}});
    }
    return Value::Dict{{"file", file},
                       {"forward", facing_of(body)},
                       {"height", rounded(height_of(body))},
                       {"hip_height", rounded(body.hip_height)},
                       {"ground", rounded(body.ground)},
                       {"roles", roles},
                       {"legs", legs},
                       {"tails", appendages_as_value(body, body.tails)},
                       {"wings", appendages_as_value(body, body.wings)},
                       {"anatomy", anatomy_as_value(body)},
                       {"bones", bones},
                       {"volumes", volumes_as_value(body)},
                       {"morphs", morphs_as_value(body)},
                       {"expressions", expressions_as_value(body)},
                       {"clips", clips},
                       {"diagnostics", to_value(notes)}};
}

std::string bones_as_text(const Body& body) {
    constexpr std::size_t kDeepestIndent = 16;
    const Skeleton& skeleton = body.skeleton();
    std::vector<std::vector<std::string>> rows{
        {"bone", "role", "right, forward, up", "+pitch", "+yaw", "+roll"}};
    std::vector<std::size_t> depths(skeleton.size());
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton.parent(bone);
        if (parent != kNoBone) depths[bone] = depths[parent] + (skeleton.is_posable(parent) ? 1 : 0);
        if (!skeleton.is_posable(bone) && !body.roles[bone]) continue;
        const Vec3 place = body.space.to_character(skeleton.rest_position(bone));
        const TurnWords words = describe_turns(body, bone, body.usual_neutral());
        rows.push_back(
            {std::string(std::min(depths[bone], kDeepestIndent), ' ') + printable(skeleton.label(bone)),
             role_of(body, bone),
             join({format_number(place.x()), format_number(place.y()), format_number(place.z())}, ", "),
             words.pitch, words.yaw, words.roll});
    }
    return align_columns(rows);
}

std::string inspection_as_text(const std::string& file, const Body& body, const gltf::Document& document) {
    std::vector<std::string> legs;
    for (const Leg& leg : body.legs)
        legs.push_back(leg.name + " (" + printable(body.skeleton().label(leg.upper)) + ")");
    std::string text = align_columns({{"rig", printable(file)},
                                      {"faces", facing_of(body)},
                                      {"height", format_number(height_of(body)) + " m"},
                                      {"hip height", format_number(body.hip_height) + " m"},
                                      {"ground", format_number(body.ground) + " m"},
                                      {"legs", legs.empty() ? "none found" : join(legs, ", ")}});
    text += "\n" + bones_as_text(body) + anatomy_as_text(body) + volumes_as_text(body) + face_as_text(body);
    std::vector<std::vector<std::string>> clips{{"clip", "seconds"}};
    for (const gltf::ClipInfo& clip : document.clips()) {
        clips.push_back({printable(clip.name), format_number(clip.end_seconds - clip.start_seconds)});
        if (!clip.morphs.empty())
            clips.back().push_back("keys " + list_names(names_of_morphs(body, clip.morphs)));
    }
    return text + "\n" + (clips.size() == 1 ? "no clips\n" : align_columns(clips));
}

int run_inspect(const InspectArguments& arguments) {
    Diagnostics diagnostics;
    const std::optional<gltf::Document> document = load_rig(arguments.file, arguments.limits, diagnostics);
    if (!document) {
        print_diagnostics(diagnostics, arguments.format);
        return kFailed;
    }
    const Body body = recognise_body(document->model());
    if (std::optional<Diagnostic> doubts = doubts_about(body)) diagnostics.add(std::move(*doubts));
    if (arguments.format == Format::Json) {
        print_json(inspection_as_value(arguments.file, body, *document, diagnostics));
    } else {
        print_output(inspection_as_text(arguments.file, body, *document));
        print_diagnostics(diagnostics, arguments.format);
    }
    return kSuccess;
}

}  // namespace

Command inspect_command() {
    const auto arguments = std::make_shared<InspectArguments>();
    return {"inspect",
            "Show a rig's bones, roles, facing, size, volumes, morphs and clips, and what each angle does",
            "  animspec inspect hero.glb\n"
            "  animspec inspect builtin:quadruped --format json",
            {{"file", "RIG", "A .glb, .gltf, .vrm, .fbx, .bvh, character spec or builtin:NAME",
              text_into(arguments->file), true},
             format_option(arguments->format),
             no_exec_option(arguments->limits)},
            [arguments] {
                return reporting_failure(arguments->format, [&] { return run_inspect(*arguments); });
            }};
}

}  // namespace animspec::cli
