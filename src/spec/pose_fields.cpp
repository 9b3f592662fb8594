#include "base/text.hpp"
#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

Codec<Triple> scale_factors() {
    const auto factor = number({}, Range{0, 1e6});
    return either(is_list, tuple<3>(factor),
                  convert<Triple>(factor, [](const Cursor& /*cursor*/, double all, Triple& out) {
                      out = {all, all, all};
                      return true;
                  }));
}

Codec<HandShape> hand_shape() {
    return choice<HandShape>({{"open", HandShape::Open},
                              {"relaxed", HandShape::Relaxed},
                              {"fist", HandShape::Fist},
                              {"grip", HandShape::Grip},
                              {"point", HandShape::Point},
                              {"pinch", HandShape::Pinch}});
}

const Codec<BonePose>& bone_pose() {
    static const auto table = record<BonePose>(
        "a bone's pose",
        {
            field("pitch", &BonePose::pitch, angle(), "The first turn: bends or swings forward."),
            field("yaw", &BonePose::yaw, angle(), "The second turn: turns or twists left."),
            field("roll", &BonePose::roll, angle(), "The third turn: tilts or moves right."),
            field("location", &BonePose::location, position(), "An offset from rest: [right, forward, up].")
                .alias("position"),
            field("scale", &BonePose::scale, scale_factors(),
                  "A factor, or one for each of the bone's own axes."),
            field("shape", &BonePose::shape, hand_shape(), "On a hand, what its fingers do."),
        });
    return table;
}

void read_posed_bone(const Cursor& pose_cursor, const Value::Entry& entry, std::vector<PosedBone>& bones) {
    if (entry.second.is_none() || (is_remark(entry.first) && !entry.second.is_dict())) return;
    const Origin origin = pose_cursor.origin / entry.first;
    PosedBone bone{{entry.first, origin.key()}};
    Diagnostics& mistakes =
        is_remark(entry.first) ? bone.mistakes_if_bone.emplace() : pose_cursor.diagnostics;
    const bool is_dict_of_turns = bone_pose().read({entry.second, origin, mistakes}, bone.pose);
    if (!is_dict_of_turns) return;
    const auto is_stated = [](const Value::Entry& key) {
        return !key.second.is_none() && !is_remark(key.first);
    };
    bone.pose.is_only_a_shape = bone.pose.shape && std::ranges::count_if(entry.second.dict(), is_stated) == 1;
    bones.push_back(std::move(bone));
}

Codec<std::vector<PosedBone>> bone_table() {
    return {share({.kind = Shape::Kind::Map, .members = {bone_pose().shape}}),
            [](const Cursor& cursor, std::vector<PosedBone>& out) {
                if (!cursor.value.is_dict()) return cursor.reject("a dict of bones");
                for (const Value::Entry& entry : cursor.value.dict()) read_posed_bone(cursor, entry, out);
                return true;
            }};
}

/// The keys of a pose that are no bones.
std::vector<Field<PoseSpec>> pose_keys() {
    return {
        field("base", &PoseSpec::base, text(), "A pose to start from."),
        field("mirror", &PoseSpec::mirror, text(), "A pose to start from, with its sides swapped."),
        field("morphs", &PoseSpec::morphs, map(number({}, Range{-10, 10})),
              "Weights, usually from 0 to 1, by the name of a morph target or an expression."),
    };
}

/// Bones by name. Text under "base" or "mirror" names a pose; a dict there is a bone of that name.
Codec<PoseSpec> plain_pose() {
    const auto references = pose_keys();
    Shape shape{.kind = Shape::Kind::Map, .name = "a pose", .members = {bone_pose().shape}};
    for (const auto& row : references) shape.keys.push_back(row.info);
    return {share(std::move(shape)), [references](const Cursor& cursor, PoseSpec& out) {
                if (!cursor.value.is_dict()) return cursor.reject("a dict of bones");
                out.bones.reserve(cursor.value.dict().size());
                for (const Value::Entry& entry : cursor.value.dict()) {
                    const auto is_meant = [&entry](const auto& row) {
                        return row.info.key == entry.first &&
                               (entry.first == "morphs" ? !entry.second.is_none() : entry.second.is_text());
                    };
                    const auto reference = std::find_if(references.begin(), references.end(), is_meant);
                    if (reference == references.end()) {
                        read_posed_bone(cursor, entry, out.bones);
                    } else {
                        reference->read(cursor.at(entry), out);
                    }
                }
                return true;
            }};
}

Codec<PoseSpec> framed_pose() {
    auto rows = pose_keys();
    rows.push_back(field("frame", &PoseSpec::frame, frame(), "The frame at which the pose is keyed."));
    rows.push_back(field("bones", &PoseSpec::bones, bone_table(), "The pose's bones, by name."));
    return record("a pose with a frame", std::move(rows));
}

/// A rig may have bones called "frame" or "bones", but those hold a dict of numbers.
bool is_framed_pose(const Value& value) {
    const Value* frame_number = value.find("frame");
    if (frame_number != nullptr && !frame_number->is_dict()) return true;
    const Value* bones = value.find("bones");
    return bones != nullptr && bones->is_dict() &&
           std::any_of(bones->dict().begin(), bones->dict().end(),
                       [](const Value::Entry& entry) { return entry.second.is_dict(); });
}

/// Adds to the phase's targets, which two keys share.
Codec<PhaseSpec> phase_targets() {
    const auto by_name = map(target());
    return {by_name.shape, [read = by_name.read](const Cursor& cursor, PhaseSpec& out) {
                return read(cursor, out.targets);
            }};
}

}  // namespace

Codec<PoseSpec> pose() {
    return either(is_framed_pose, framed_pose(), plain_pose());
}

Codec<PhaseSpec> phase() {
    const auto whole = record<PhaseSpec>(
        "a phase",
        {
            field("name", &PhaseSpec::name, text(), "A label, for messages and previews."),
            field("frames", &PhaseSpec::frames, frame_range(), "Its first and last frame.").required(),
            field("pose", &PhaseSpec::pose, text(), "The pose that it keys."),
            field("timing_curve", &PhaseSpec::curve, timing_curve(),
                  "The way from its key to the next. Default: linear."),
            field("ik_targets", phase_targets(), "Keys for the targets and poles of chains, by name."),
            field("look_targets", phase_targets(), "Keys for the targets of aims, by name."),
            field("ikfk_blend", &PhaseSpec::ikfk_blend, map(list(blend_key())),
                  "Keys that blend a chain from its pose to IK, by the chain's name."),
        });
    // A phase with bad frames is kept, so that its pose is still checked and counts as used.
    const Codec<PhaseSpec> kept{whole.shape, [whole](const Cursor& cursor, PhaseSpec& out) {
                                    if (!whole.read(cursor, out) && !out.frames) out.frames.emplace();
                                    return cursor.value.is_dict();
                                }};
    return either(is_text, into(&PhaseSpec::pose, text()), kept);
}

}  // namespace animspec::fields
