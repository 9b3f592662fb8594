#include "authoring/readout.hpp"

#include <algorithm>
#include <cmath>

#include "anim/resample.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "body/lookup.hpp"
#include "compile/clip_reference.hpp"
#include "compile/rig_file.hpp"
#include "project/project.hpp"

namespace animspec {
namespace {

std::optional<std::string> standard_name_of(const Body& body, BoneIndex bone) {
    if (body.roles[bone]) return standard_name(*body.roles[bone]);
    std::vector<std::string> names;
    if (bone == body.jaw) names.emplace_back("Jaw");
    for (const Appendage& tail : body.tails) {
        if (contains(tail.bones, bone))
            names.push_back("Tail" + std::to_string(position_in(tail.bones, bone) + 1));
    }
    for (const Appendage& wing : body.wings) {
        if (contains(wing.bones, bone))
            names.push_back("Wing" + std::to_string(position_in(wing.bones, bone) + 1) +
                            (wing.side == Side::Left ? "L" : "R"));
    }
    if (names.empty() || find_bone(body, names[0]).bone != bone) return std::nullopt;
    return names[0];
}

double to_places(double number, double scale) {
    return std::round(number * scale) / scale + 0.0;
}

Value triple_of(const Vec3& vector, double scale) {
    return Value::List{to_places(vector.x(), scale), to_places(vector.y(), scale),
                       to_places(vector.z(), scale)};
}

}  // namespace

std::string name_in_spec(const Body& body, BoneIndex bone) {
    if (const auto standard = standard_name_of(body, bone)) return *standard;
    const std::string label = body.skeleton().label(bone);
    // A bone with no role may have the name of one.
    return role_with_standard_name(label) ? "#" + std::to_string(body.skeleton()[bone].node)
                                          : name_to_paste(body, bone);
}

bool has_standard_name(const Body& body, BoneIndex bone) {
    return standard_name_of(body, bone).has_value();
}

const char* name_of(HandShape shape) {
    constexpr std::array<const char*, kHandShapeCount> kNames{"open", "relaxed", "fist",
                                                              "grip", "point",   "pinch"};
    return kNames[static_cast<std::size_t>(shape)];
}

Readout::Readout(const CompiledClip& clip)
    : clip_(clip),
      body_(*clip.rig),
      length_scale_(body_.hip_height / clip.spec.conventions.hip_height.value_or(body_.hip_height)) {
    for (const Side side : {Side::Left, Side::Right}) {
        for (int number = 0; number < kHandShapeCount; ++number) {
            const auto shape = static_cast<HandShape>(number);
            shapes_[{side, shape}] = shaped_fingers(body_, side, shape);
        }
    }
}

const std::vector<FingerRotation>& Readout::fingers(Side side, HandShape shape) const {
    return shapes_.at({side, shape});
}

std::optional<std::pair<HandShape, double>> Readout::nearest_shape(const Pose& pose, Side side) const {
    std::optional<std::pair<HandShape, double>> best;
    for (const auto& [key, shaped] : shapes_) {
        if (key.first != side || shaped.empty()) continue;
        double miss = 0;
        for (const auto& [bone, rotation] : shaped)
            miss += angle_between(rotation, pose[bone].rotation) / static_cast<double>(shaped.size());
        if (!best || miss < best->second) best = {key.second, miss};
    }
    return best;
}

BoneNumbers Readout::numbers(BoneIndex bone, const Transform& local, const Quat& from) const {
    const BoneBasis& basis = clip_.program.bases[bone];
    const Transform& neutral = clip_.program.neutral().pose[bone];
    BoneNumbers found{.angles = angles_of(basis.axes, local.rotation * from.conjugate())};
    if (basis.location_to_parent.determinant() != 0)
        found.location = basis.location_to_parent.inverse() * (local.translation - neutral.translation);
    if (neutral.scale.prod() != 0) found.scale = local.scale.cwiseQuotient(neutral.scale);
    return found;
}

Value Readout::entries(const Pose& pose, const std::vector<BoneIndex>& bones) const {
    constexpr double kPlainlyThatShape = radians(6);
    Pose from = clip_.program.neutral().pose;
    std::map<BoneIndex, HandShape> shown;
    for (const Limb& arm : body_.arms) {
        const auto nearest = nearest_shape(pose, arm.side);
        const bool is_near = nearest && nearest->second < kPlainlyThatShape;
        if (!is_near && (!nearest || clip_.program.neutral_kind == NeutralKind::Rest)) continue;
        shown[arm.end] = is_near ? nearest->first : HandShape::Relaxed;
        for (const auto& [bone, rotation] : fingers(arm.side, shown[arm.end])) from[bone].rotation = rotation;
    }
    const PoseView view(body_.skeleton(), pose);
    Value::Dict named;
    for (const BoneIndex bone : bones) {
        const BoneNumbers own = numbers(bone, pose[bone], from[bone].rotation);
        const Part part = body_.roles[bone].value_or(Role{}).part;
        const bool is_reversed =
            clip_.spec.conventions.negative_flexion && (part == Part::LowerArm || part == Part::LowerLeg);
        Value::Dict entry{{"position", triple_of(body_.space.to_character(view.position(bone)), 1e5)},
                          {"pitch", to_places(degrees(own.angles.x()) * (is_reversed ? -1 : 1), 100)},
                          {"yaw", to_places(degrees(own.angles.y()), 100)},
                          {"roll", to_places(degrees(own.angles.z()), 100)}};
        if (own.location.norm() > 5e-5 * body_.scale())
            entry.emplace_back("location", triple_of(own.location / length_scale_, 1e4));
        if (!own.scale.isOnes(1e-4)) entry.emplace_back("scale", triple_of(own.scale, 1e4));
        if (shown.contains(bone)) entry.emplace_back("shape", name_of(shown[bone]));
        named.emplace_back(name_in_spec(body_, bone), std::move(entry));
    }
    return named;
}

PlayedFile play_file(const std::string& reference, CompileOptions& options, Workspace& workspace) {
    const Path spec_path = "played.spec.py";
    const Name written{reference};
    ReadLog reads(false);
    const ClipReference found = find_clip_reference(written, spec_path, reads);
    if (!found.file)
        throw Failure(Code::InvalidValue, in_quotes(reference) + " names no file", "write FILE or FILE#CLIP");
    PlayedFile played{.rig = found.file->string()};
    Diagnostics& diagnostics = played.compilation.diagnostics;
    options.rig = played.rig;
    if (!apply_nearest_project(*found.file, options, reads, diagnostics)) return played;
    const std::optional<gltf::Document> document = load_rig(played.rig, options.limits, diagnostics);
    if (!document) return played;
    const Animation animation = document->read_clip(choose_clip(
        written, found, collect<std::string>(document->clip_headings(), &gltf::ClipHeading::name)));
    played.clip_name = animation.name;
    played.loops = loops(animation);
    const Value spec = Value::Dict{{"source", reference}, {"fps", frame_rate_of(animation)}};
    played.compilation = compile_from_memory({spec_path, "ANIMATION = " + to_json(spec)}, options, workspace);
    return played;
}

}  // namespace animspec
