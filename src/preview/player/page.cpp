#include <cmath>
#include <cstdint>

#include "authoring/readout.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "preview/player.hpp"
#include "preview/player/page_template.hpp"
#include "solve/angles.hpp"

namespace animspec::preview {
namespace {

void append_base64(std::string_view bytes, std::string& text) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    text.reserve(text.size() + (bytes.size() + 2) / 3 * 4);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8U | (i < count ? static_cast<std::uint8_t>(bytes[at + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= count ? kDigits[bits >> (18 - 6 * i) & 63U] : '=';
    }
}

Value note_of(const Vec3& vector) {
    const auto rounded = [](double number) { return std::round(number * 1e6) / 1e6; };
    return Value::List{rounded(vector.x()), rounded(vector.y()), rounded(vector.z())};
}

Value note_of(double number) {
    return number;
}

Value note_of(const Mark& mark) {
    return Value::Dict{{"label", mark.label},
                       {"detail", mark.detail},
                       {"first", mark.first_frame},
                       {"last", mark.last_frame},
                       {"bones", Value::List(mark.bones.begin(), mark.bones.end())}};
}

Value note_of(const Ground& ground) {
    return Value::Dict{{"level", ground.level},
                       {"gradient", note_of(ground.gradient)},
                       {"stairsDirection", note_of(ground.stairs_direction)},
                       {"stairRise", ground.stair_rise},
                       {"stairRun", ground.stair_run}};
}

Value note_of(const Quat& turn) {
    return Value::List{turn.x(), turn.y(), turn.z(), turn.w()};
}

Value note_of(const Conventions& conventions) {
    return Value::Dict{{"neutral", conventions.neutral == NeutralKind::Standing ? "standing" : "rest"},
                       {"hasLocalAxes", conventions.axes == Axes::Local},
                       {"hasNegativeFlexion", conventions.negative_flexion},
                       {"hipHeight", conventions.hip_height.value_or(0)}};
}

Value note_of(const TargetTrail& target);
Value note_of(const ClipNotes& clip);

template <class Item>
Value notes_of(const std::vector<Item>& items) {
    return collect<Value>(items, [](const Item& item) { return note_of(item); });
}

Value note_of(const TargetTrail& target) {
    return Value::Dict{
        {"name", target.name}, {"points", notes_of(target.points)}, {"weights", notes_of(target.weights)}};
}

Value note_of(const ClipNotes& clip) {
    return Value::Dict{{"name", clip.name},
                       {"fps", clip.fps},
                       {"start", clip.start_seconds},
                       {"lastFrame", clip.last_frame},
                       {"loop", clip.loop},
                       {"ground", note_of(clip.ground)},
                       {"phases", notes_of(clip.phases)},
                       {"events", notes_of(clip.events)},
                       {"phasesArrive", clip.phases_arrive},
                       {"conventions", note_of(clip.conventions)},
                       {"contacts", notes_of(clip.contacts)},
                       {"warnings", notes_of(clip.warnings)},
                       {"remarks", notes_of(clip.remarks)},
                       {"targets", notes_of(clip.targets)}};
}

bool is_hand_or_foot(const Body& rig, BoneIndex bone) {
    const std::optional<Role>& role = rig.roles[bone];
    if (role && role->part == Part::Hand) return true;
    return std::ranges::count(rig.legs, bone, &Leg::end) > 0;
}

/// What a bone's numbers count from, in the space of its parent. A move's products with `moves` are its
/// `location`.
Value zero_note(const Body& rig, const Neutral& neutral, BoneIndex bone) {
    const BoneIndex parent = rig.skeleton().parent(bone);
    const WorldTransform above = parent == kNoBone ? WorldTransform{} : neutral.world[parent];
    const TurnAxes axes = above.rotation.conjugate() * neutral.axes[bone];
    Value::List moves;
    for (const Vec3& way : {rig.space.right(), rig.space.forward, CharacterSpace::up()})
        moves.push_back(note_of(Vec3(above.linear.transpose() * way)));
    return Value::Dict{{"rotation", note_of(neutral.pose[bone].rotation)},
                       {"position", note_of(neutral.pose[bone].translation)},
                       {"axes", Value::List{note_of(axes.pitch), note_of(axes.yaw), note_of(axes.roll)}},
                       {"moves", std::move(moves)}};
}

/// For each finger, its rotation in each shape of its hand.
std::map<BoneIndex, Value::Dict> shape_notes(const Body& rig) {
    std::map<BoneIndex, Value::Dict> notes;
    for (int number = 0; number < kHandShapeCount; ++number) {
        const auto shape = static_cast<HandShape>(number);
        for (const Side side : {Side::Left, Side::Right}) {
            for (const auto& [bone, rotation] : shaped_fingers(rig, side, shape))
                notes[bone].emplace_back(name_of(shape), note_of(rotation));
        }
    }
    return notes;
}

Value bone_note(const Body& rig, BoneIndex bone, const Value::Dict& shapes) {
    const Skeleton& skeleton = rig.skeleton();
    const BoneIndex parent = skeleton.parent(bone);
    BoneIndex joined = parent;
    while (joined != kNoBone && !skeleton.is_posable(joined)) joined = skeleton.parent(joined);
    const std::optional<Role>& role = rig.roles[bone];
    return Value::Dict{
        {"name", skeleton.label(bone)},
        {"role", role ? standard_name(*role) : ""},
        {"node", skeleton[bone].node},
        {"parentNode", joined == kNoBone ? -1 : skeleton[joined].node},
        {"isRehung", parent != kNoBone && rig.node_of(parent) != rig.nodes().parent(rig.node_of(bone))},
        {"hasTrail", is_hand_or_foot(rig, bone)},
        {"nameInSpec", name_in_spec(rig, bone)},
        {"isCentre", bone == rig.centre()},
        {"rest", zero_note(rig, rig.rest, bone)},
        {"standing", zero_note(rig, rig.standing, bone)},
        {"shapes", shapes}};
}

/// Its faces are in its bone's space.
Value volume_note(const Body& rig, const Volume& part) {
    Value::List faces;
    for (std::vector<Vec3>& face : part.hull.faces()) {
        for (Vec3& corner : face) corner = rig.skeleton().rest_world()[part.bone].point_to_local(corner);
        faces.push_back(notes_of(face));
    }
    return Value::Dict{
        {"node", rig.skeleton()[part.bone].node},
        {"name", rig.skeleton().label(part.bone)},
        {"mass", part.mass},
        {"centre", note_of(rig.skeleton().rest_world()[part.bone].point_to_local(part.hull.centre()))},
        {"faces", std::move(faces)}};
}

}  // namespace

std::string encode_subject(const Subject& subject) {
    const Body& rig = *subject.rig;
    std::map<BoneIndex, Value::Dict> shapes = shape_notes(rig);
    Value::List bones;
    for (BoneIndex bone = 0; bone < rig.skeleton().size(); ++bone) {
        if (rig.skeleton().is_posable(bone)) bones.push_back(bone_note(rig, bone, shapes[bone]));
    }
    Value::List volumes;
    for (const Volume& part : rig.volumes().parts) volumes.push_back(volume_note(rig, part));
    const Value notes = Value::Dict{{"title", subject.title},
                                    {"forward", note_of(rig.space.forward)},
                                    {"ground", note_of(Ground{.level = rig.ground})},
                                    {"hipHeight", rig.hip_height},
                                    {"conventions", note_of(Conventions{.neutral = rig.usual_neutral()})},
                                    {"bones", std::move(bones)},
                                    {"volumes", std::move(volumes)},
                                    {"clips", notes_of(subject.clips)},
                                    {"chosenClip", subject.chosen_clip}};
    std::string text;
    append_base64(to_json(notes), text);
    text += '.';
    append_base64(subject.glb, text);
    return text;
}

std::string page_holding(std::string_view encoded_subject) {
    constexpr std::string_view kSlot = "{{subject}}";
    std::string page(page_template());
    return page.replace(page.find(kSlot), kSlot.size(), encoded_subject);
}

}  // namespace animspec::preview
