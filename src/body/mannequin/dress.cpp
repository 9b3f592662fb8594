// A mannequin for a skeleton that nobody drew one for.
#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/text.hpp"
#include "body/mannequin/parts.hpp"

namespace animspec {
namespace figure {
namespace {

enum class Build { Hidden, Torso, Neck, Head, Hand, Foot, Toe, Leg, Arm, Tail, Slender };

struct BuildWord {
    std::string_view word;
    Build build;
};

/// The first that a bone's name contains decides.
// clang-format off
constexpr BuildWord kBuildWords[] = {
    {"twist", Build::Hidden}, {"pole", Build::Hidden}, {"target", Build::Hidden}, {"tail", Build::Tail},
    {"armature", Build::Hidden},
    {"wing", Build::Slender}, {"finger", Build::Slender}, {"thumb", Build::Slender}, {"pinky", Build::Slender},
    {"toe", Build::Toe}, {"foot", Build::Foot}, {"ankle", Build::Foot}, {"paw", Build::Foot},
    {"hand", Build::Hand}, {"leg", Build::Leg}, {"thigh", Build::Leg}, {"shin", Build::Leg}, {"calf", Build::Leg},
    {"arm", Build::Arm}, {"shoulder", Build::Arm}, {"clavicle", Build::Arm}, {"neck", Build::Neck},
    {"head", Build::Head}, {"skull", Build::Head}, {"hip", Build::Torso}, {"pelvis", Build::Torso},
    {"spine", Build::Torso}, {"chest", Build::Torso}, {"torso", Build::Torso}, {"body", Build::Torso},
    {"abdomen", Build::Torso}, {"thorax", Build::Torso}, {"belly", Build::Torso}, {"root", Build::Hidden},
};
// clang-format on

Build build_named(const std::string& name) {
    const std::string lower = to_lower(name);
    if (lower.starts_with("ik_")) return Build::Hidden;
    const auto says = [&lower](std::string_view word) { return lower.find(word) != std::string::npos; };
    // "HandMiddle1" is a finger, but "leg_middle" is a leg.
    const bool may_be_digit = says("index") || says("middle") || says("ring") || says("little");
    for (const auto& [word, build] : kBuildWords) {
        const bool has_digits = build == Build::Hand || build == Build::Foot || build == Build::Toe;
        if (says(word)) return may_be_digit && has_digits ? Build::Slender : build;
    }
    return Build::Slender;
}

class Dresser {
public:
    Dresser(const Skeleton& skeleton, const Vec3& forward);
    std::vector<Surface> dress() &&;

private:
    void classify();
    void measure();
    double leftward(const Vec3& point) const { return (point - segments_[0].head).dot(left_); }
    Paint paint_of(const Segment& segment) const;
    BoneIndex child_built(BoneIndex bone, Build build) const;
    double radius_of(const Segment& segment) const;
    Frame facing_frame(const Segment& segment) const;

    void dress_bone(const Segment& segment);
    void dress_torso(const Segment& segment);
    void dress_neck(const Segment& segment);
    void dress_head(const Segment& segment);
    void dress_hand(const Segment& segment);
    void dress_foot(const Segment& segment);
    void dress_limb(const Segment& segment);
    void bridge_from_parent(const Segment& segment);

    const Skeleton& skeleton_;
    Vec3 forward_;
    Vec3 left_;
    std::vector<Segment> segments_;
    std::vector<Build> builds_;
    std::vector<double> radii_;
    double floor_ = 0;   ///< The lowest point of the legs, or else of any bone.
    double lowest_ = 0;  ///< Of any bone, such as a tail that hangs below the feet.
    double size_ = 0;    ///< The longest side of the box around the bones.
    double torso_radius_ = 0;
    Detail limb_detail_;
    Sculptor sculptor_;
};

Dresser::Dresser(const Skeleton& skeleton, const Vec3& forward)
    : skeleton_(skeleton),
      forward_(forward),
      left_(Vec3::UnitY().cross(forward)),
      limb_detail_(skeleton.size() <= 22 ? Detail::Medium : Detail::Low) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) segments_.emplace_back(skeleton, bone);
    classify();
    measure();
}

void Dresser::classify() {
    for (const Bone& bone : skeleton_.bones()) builds_.push_back(build_named(bone.name));
    for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
        const BoneIndex parent = skeleton_.parent(bone);
        const bool central = std::abs(leftward(segments_[bone].tail)) < 0.3 * segments_[bone].length();
        const bool branches = skeleton_.children(bone).size() > 2;
        if (builds_[bone] == Build::Slender && central && branches) builds_[bone] = Build::Torso;
        if (builds_[bone] == Build::Torso && !central) builds_[bone] = Build::Leg;
        // A root that sits between the legs is the pelvis.
        const BoneIndex leg = child_built(bone, Build::Leg);
        if (parent == kNoBone && builds_[bone] == Build::Hidden && leg != kNoBone &&
            (segments_[leg].head - segments_[bone].head).norm() < segments_[leg].length())
            builds_[bone] = Build::Torso;
        // A marker such as "head_end" is no second head.
        if (builds_[bone] == Build::Head && parent != kNoBone && builds_[parent] == Build::Head)
            builds_[bone] = Build::Slender;
    }
    if (std::all_of(builds_.begin(), builds_.end(), [](Build build) { return build == Build::Hidden; }))
        builds_.assign(builds_.size(), Build::Slender);
}

void Dresser::measure() {
    Eigen::AlignedBox3d box;
    Eigen::AlignedBox3d legs;
    double torso_length = 0;
    double limb_offset = 0;
    for (const Segment& segment : segments_) {
        const Build build = builds_[segment.bone];
        if (build == Build::Hidden) continue;
        box.extend(segment.head).extend(segment.tail);
        if (build == Build::Leg || build == Build::Foot || build == Build::Toe)
            legs.extend(segment.head).extend(segment.tail);
        if (build == Build::Torso) torso_length += segment.length();
        const BoneIndex parent = skeleton_.parent(segment.bone);
        if (parent != kNoBone && builds_[parent] == Build::Torso &&
            (build == Build::Leg || build == Build::Arm))
            limb_offset = std::max(limb_offset, std::abs(leftward(segment.head)));
    }
    lowest_ = box.min().y();
    floor_ = legs.isEmpty() ? lowest_ : legs.min().y();
    size_ = box.sizes().maxCoeff();
    torso_radius_ = std::clamp(std::max(limb_offset, 0.26 * torso_length), 0.04 * size_, 0.25 * size_);
    for (const Segment& segment : segments_) radii_.push_back(radius_of(segment));
}

/// Parents are measured first, so that chains taper.
double Dresser::radius_of(const Segment& segment) const {
    const Build build = builds_[segment.bone];
    const BoneIndex parent = skeleton_.parent(segment.bone);
    const double length = segment.length();
    if (build == Build::Torso) return torso_radius_;
    if (parent != kNoBone && builds_[parent] == build)
        return std::min(0.45 * length, (build == Build::Leg ? 0.76 : 0.86) * radii_[parent]);
    switch (build) {
        case Build::Neck:
            return 0.36 * torso_radius_;
        case Build::Leg:
            return std::min({0.3 * length, 0.15 * length + 0.008 * size_, 0.55 * torso_radius_});
        case Build::Arm:
            return std::min(0.45 * length, 0.4 * torso_radius_);
        case Build::Tail:
            return std::min(0.3 * length, 0.45 * torso_radius_);
        case Build::Hand:
        case Build::Foot:
            return parent == kNoBone ? 0.3 * length : std::min(0.45 * length, 0.72 * radii_[parent]);
        default:
            return std::min(0.2 * length, 0.03 * size_);
    }
}

Paint Dresser::paint_of(const Segment& segment) const {
    const double offset = leftward((segment.head + segment.tail) / 2);
    if (std::abs(offset) < 0.005 * size_) return Paint::Body;
    return offset > 0 ? Paint::Left : Paint::Right;
}

BoneIndex Dresser::child_built(BoneIndex bone, Build build) const {
    for (const BoneIndex child : skeleton_.children(bone)) {
        if (builds_[child] == build) return child;
    }
    return kNoBone;
}

/// An upright bone's front is forward, and a level one's is up.
Frame Dresser::facing_frame(const Segment& segment) const {
    return segment.frame(std::abs(segment.direction().dot(forward_)) < 0.7 ? forward_ : Vec3::UnitY());
}

void Dresser::dress_torso(const Segment& segment) {
    const double length = segment.length();
    const bool upright = std::abs(segment.direction().y()) > 0.7;
    const BoneIndex parent = skeleton_.parent(segment.bone);
    const bool is_top = child_built(segment.bone, Build::Torso) == kNoBone;
    const bool is_waist = !is_top && parent != kNoBone && builds_[parent] == Build::Torso;
    const double width = torso_radius_ * (is_waist ? 0.88 : 1.05);
    const double depth = width * (upright ? 0.72 : 1);
    const double cap = 0.45 * depth;
    const double inset = std::min(0.3 * length, cap);
    const double top = length + (is_top && upright ? 0 : cap);
    const auto ring = [&](double along, double share) {
        return Section{along, share * width, share * depth};
    };
    const Profile barrel{ring(-cap, 0),
                         ring(-0.8 * cap, 0.5),
                         ring(-0.2 * cap, 0.85),
                         ring(inset, 1),
                         ring(length - 1.5 * inset, 1),
                         ring(0.45 * top + 0.55 * (length - inset), 0.88),
                         ring(0.9 * top + 0.1 * (length - inset), 0.5),
                         ring(top, 0)};
    const Frame frame = facing_frame(segment);
    sculptor_.loft(Paint::Body, {segment.bone}, frame, barrel, Detail::High);
    if (!is_top) return;
    const Vec3 centre = frame.point(0, 0.45 * length, depth);
    add_badge(sculptor_, segment.bone, {centre, frame.front, frame.axis},
              std::min(0.3 * width, 0.3 * length));
}

/// It overlaps the bones at both ends, so that no gap opens as it bends.
void Dresser::dress_neck(const Segment& segment) {
    const double length = segment.length();
    const double radius = radii_[segment.bone];
    const Profile column{{-radius, 0, 0},
                         {-0.6 * radius, 0.85 * radius, 0.85 * radius},
                         {0, radius, radius},
                         {length, 0.85 * radius, 0.85 * radius},
                         {length + 0.5 * radius, 0.7 * radius, 0.7 * radius},
                         {length + 0.85 * radius, 0, 0}};
    sculptor_.loft(Paint::Joint, {segment.bone}, facing_frame(segment), column, Detail::Medium);
}

void Dresser::dress_head(const Segment& segment) {
    const double length = segment.length();
    const Vec3 direction = segment.direction();
    if (direction.y() > 0.7) {
        const double height = std::max(1.15 * length, 1.2 * torso_radius_);
        add_head(sculptor_, segment.bone, {segment.head - 0.13 * height * direction, direction, forward_},
                 height);
        return;
    }
    const double radius = std::clamp(0.6 * torso_radius_, 0.25 * length, 0.5 * length);
    add_animal_head(sculptor_, segment.bone, segment.frame(Vec3::UnitY()), length, radius);
}

void Dresser::dress_hand(const Segment& segment) {
    if (!skeleton_.children(segment.bone).empty()) return dress_limb(segment);
    const Frame frame = facing_frame(segment);
    // Palms face down or toward the body.
    const Vec3 inward = -Vec3::UnitY() - std::copysign(1.0, leftward(segment.head)) * left_;
    const Vec3 palm = frame.side * std::copysign(1.0, frame.side.dot(inward));
    const double radius = radii_[segment.bone];
    sculptor_.ball(Paint::Joint, segment.bone, segment.head, 0.85 * radius, Detail::Low);
    add_hand(sculptor_, paint_of(segment), segment.bone, frame, std::max(segment.length(), 4.5 * radius),
             palm);
}

/// A foot that stands on the floor gets a shoe, which covers its toe too.
void Dresser::dress_foot(const Segment& segment) {
    const BoneIndex toe = child_built(segment.bone, Build::Toe);
    const Vec3 reach = across((toe == kNoBone ? segment : segments_[toe]).tail - segment.head, Vec3::UnitY());
    const double ankle_height = segment.head.y() - floor_;
    if (reach.norm() < 0.6 * ankle_height || reach.norm() < 0.3 * segment.length())
        return dress_limb(segment);
    const double length = reach.norm() / (1 - kShoeAnkleAt);
    const double radius = radii_[segment.bone];
    Vec3 heel = segment.head - kShoeAnkleAt * length * reach.normalized();
    heel.y() = floor_;
    const Vec3 size(std::max(0.42 * length, 2.4 * radius), length, std::max(ankle_height, 0.3 * length));
    sculptor_.ball(Paint::Joint, segment.bone, segment.head, 0.85 * radius, Detail::Low);
    add_shoe(sculptor_, paint_of(segment), segment.bone, toe, heel, reach, size);
    if (toe != kNoBone) builds_[toe] = Build::Hidden;
}

void Dresser::dress_limb(const Segment& segment) {
    const double radius = radii_[segment.bone];
    const Detail detail = radius < 0.012 * size_ ? Detail::Low : limb_detail_;
    sculptor_.ball(Paint::Joint, segment.bone, segment.head, 0.85 * radius, Detail::Low);
    add_limb(sculptor_, paint_of(segment), segment, {0.95 * radius, radius, 0.72 * radius}, detail);
}

/// A strut to a bone that starts away from its parent, so that nothing floats.
void Dresser::bridge_from_parent(const Segment& segment) {
    const BoneIndex parent = skeleton_.parent(segment.bone);
    if (parent == kNoBone || builds_[parent] == Build::Hidden || builds_[parent] == Build::Head) return;
    Segment strut = segments_[parent];
    const double along = std::clamp((segment.head - strut.head).dot(strut.direction()), 0.0, strut.length());
    strut.head += along * strut.direction();
    strut.tail = segment.head;
    if (strut.length() < 0.8 * radii_[parent]) return;
    const double radius = 0.8 * std::min(radii_[segment.bone], radii_[parent]);
    add_limb(sculptor_, Paint::Body, strut, {radius, radius, radius}, Detail::Low);
}

void Dresser::dress_bone(const Segment& segment) {
    switch (builds_[segment.bone]) {
        case Build::Torso:
            return dress_torso(segment);
        case Build::Neck:
            return dress_neck(segment);
        case Build::Head:
            return dress_head(segment);
        case Build::Hand:
            return dress_hand(segment);
        case Build::Foot:
            return dress_foot(segment);
        default:
            return dress_limb(segment);
    }
}

std::vector<Surface> Dresser::dress() && {
    for (const Segment& segment : segments_) {
        if (builds_[segment.bone] == Build::Hidden) continue;
        sculptor_.set_floor(std::min(segment.head.y(), segment.tail.y()) < floor_ ? lowest_ : floor_);
        bridge_from_parent(segment);
        dress_bone(segment);
    }
    return std::move(sculptor_).finish();
}

}  // namespace
}  // namespace figure

Mannequin dress_skeleton(std::string name, Skeleton skeleton, const Vec3& forward) {
    std::vector<Surface> surfaces;
    if (skeleton.size() > 0) surfaces = figure::Dresser(skeleton, forward).dress();
    return {std::move(name), std::move(skeleton), std::move(surfaces), forward};
}

}  // namespace animspec
