// Sorts a sample of the mesh into parts, and fits a hull round each.
#include <algorithm>
#include <map>

#include "anim/world_turn.hpp"
#include "body/body.hpp"
#include "body/volumes/mannequin_flesh.hpp"

namespace animspec {
namespace {

/// A rounded part fills this share of its box, less its overlap with the next. Hair and gear are mostly air.
constexpr double kFillOfFlesh = 0.55;
constexpr double kFillOfGear = 0.1;

struct Owner {
    BoneIndex bone = kNoBone;
    Region region = Region::Other;
    int limb = -1;
};

/// The bones that are parts in their own right.
std::vector<Owner> main_parts(const Body& body) {
    std::vector<Owner> owners(body.skeleton().size());
    const auto add = [&owners](BoneIndex bone, Region region, int limb = -1) {
        if (bone != kNoBone) owners[bone] = {bone, region, limb};
    };
    for (const BoneIndex bone : body.spine) add(bone, Region::Trunk);
    for (const BoneIndex bone : {body.centre(), body.bone(Part::Hips), body.bone(Part::Neck)})
        add(bone, Region::Trunk);
    if (body.is_creature()) {
        for (const BoneIndex bone : body.neck) add(bone, Region::Trunk);
    }
    add(body.bone(Part::Head), Region::Head);
    for (int i = 0; i < std::ssize(body.arms); ++i) {
        add(body.arms[i].upper, Region::UpperArm, i);
        add(body.arms[i].lower, Region::Forearm, i);
        add(body.arms[i].end, Region::Hand, i);
    }
    for (int i = 0; i < std::ssize(body.legs); ++i) {
        add(body.legs[i].upper, Region::Thigh, i);
        add(body.legs[i].lower, Region::Shin, i);
        for (const Fold& fold : body.legs[i].folds) add(fold.bone, Region::Shin, i);
        add(body.legs[i].end, Region::Foot, i);
    }
    return owners;
}

double extent_of(const std::vector<Vec3>& points) {
    Eigen::AlignedBox3d box;
    for (const Vec3& point : points) box.extend(point);
    return points.empty() ? 0 : box.sizes().maxCoeff();
}

class Sorter {
public:
    explicit Sorter(const Body& body) : body_(body), skeleton_(body.skeleton()), owners_(main_parts(body)) {}

    Volumes sorted() {
        for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) add_flesh_of(bone);
        Volumes volumes{.are_measured = !points_.empty()};
        for (const Owner& owner : owners_) {
            if (!volumes.are_measured && owner.region != Region::Other && points_[owner.bone].empty())
                points_[owner.bone] = mannequin_flesh(body_, owner.bone, owner.region);
        }
        drop_what_hangs_from_the_head();
        for (const auto& [bone, points] : points_) {
            const Owner& owner = owners_[bone];
            if (points.size() < 4 || !(extent_of(points) > 0)) continue;
            volumes.parts.push_back(make_volume(body_, bone, owner.region, owner.limb, points));
            if (owner.region == Region::Hand) add_finger_probes(volumes.parts.back());
        }
        lighten_what_is_worn(volumes);
        return volumes;
    }

private:
    bool is_a_finger(BoneIndex bone) const {
        return bone != kNoBone &&
               (body_.roles[bone] ? is_finger(body_.roles[bone]->part) : is_a_finger(skeleton_.parent(bone)));
    }

    /// Whether it starts a long chain with no role, such as a braid, a cape or a tail.
    bool dangles(BoneIndex bone) const {
        double length = 0;
        for (BoneIndex below = bone; below < skeleton_.subtree_end(bone); ++below) {
            if (body_.roles[below] || owners_[below].bone == below) return false;
            if (skeleton_[below].is_joint)
                length =
                    std::max(length, (skeleton_.rest_position(below) - skeleton_.rest_position(bone)).norm());
        }
        return length > 0.15 * body_.scale();
    }

    /// A helmet or a sword has a hull of its own, which is closer than one round it and its wearer.
    Owner owner_of(BoneIndex bone, const Owner& above, const std::vector<Vec3>& points) const {
        if (above.region == Region::Other) return {bone};
        if (!skeleton_[bone].is_joint && skeleton_[bone].has_mesh) {
            const bool is_the_hand = skeleton_.parent(bone) == above.bone && !points_.contains(above.bone);
            const bool is_held = above.region == Region::Hand && !is_the_hand && !is_a_finger(bone);
            return {bone, is_held ? Region::Held : above.region, above.limb};
        }
        if (is_a_finger(bone)) return above;
        const auto arm_length = [&] {
            return body_.arms[above.limb].reach({skeleton_, skeleton_.rest_pose()});
        };
        if (above.region == Region::Hand && extent_of(points) > 0.6 * arm_length())
            return {bone, Region::Held, above.limb};
        return !is_of_an_arm(above.region) && !is_of_a_leg(above.region) && dangles(bone) ? Owner{bone}
                                                                                          : above;
    }

    void add_flesh_of(BoneIndex bone) {
        const BoneIndex parent = skeleton_.parent(bone);
        if (owners_[bone].bone != bone && (parent == kNoBone || owners_[parent].bone == kNoBone)) return;
        const bool is_digit = is_a_finger(bone);
        const Region near = owners_[owners_[bone].bone == bone ? bone : parent].region;
        const std::size_t most = is_digit ? 12 : near <= Region::Head || skeleton_[bone].has_mesh ? 400 : 120;
        const std::vector<Vec3> points =
            body_.model.own_vertices ? body_.model.own_vertices(bone, most) : std::vector<Vec3>();
        if (owners_[bone].bone != bone) owners_[bone] = owner_of(bone, owners_[parent], points);
        if (points.empty()) return;
        std::vector<Vec3>& sink = is_digit ? finger_points_[bone] : points_[owners_[bone].bone];
        sink.insert(sink.end(), points.begin(), points.end());
    }

    /// Long hair that is weighted to the head would make its hull cover the shoulders.
    void drop_what_hangs_from_the_head() {
        const BoneIndex neck = body_.bone(Part::Neck);
        if (neck == kNoBone || body_.usual_neutral() != NeutralKind::Standing) return;
        for (auto& [bone, points] : points_) {
            if (owners_[bone].region != Region::Head) continue;
            const double lowest = skeleton_.rest_position(neck).y() - 0.1 * extent_of(points);
            std::erase_if(points, [lowest](const Vec3& point) { return point.y() < lowest; });
        }
    }

    void lighten_what_is_worn(Volumes& volumes) const {
        for (Volume& part : volumes.parts) {
            const auto is_its_wearer = [&](const Volume& other) {
                return other.region == part.region && skeleton_[other.bone].is_joint &&
                       other.bone == skeleton_.parent(part.bone);
            };
            part.is_worn = !skeleton_[part.bone].is_joint &&
                           std::ranges::any_of(volumes.parts, is_its_wearer) && part.region != Region::Other;
            if (part.is_worn) part.mass *= kFillOfGear / kFillOfFlesh;
        }
    }

    /// Fingers curl, so each of their bones has its own: a ball as thick as the finger, at its far end.
    void add_finger_probes(Volume& hand) const {
        const BoneIndex wrist = body_.arms[hand.limb].end;
        for (const auto& [bone, points] : finger_points_) {
            if (!skeleton_.carries(wrist, bone)) continue;
            const Vec3& joint = skeleton_.rest_position(bone);
            Vec3 along = Vec3::Zero();
            for (const Vec3& point : points) along += point - joint;
            along = direction_or(along, Vec3::UnitY());
            double length = 0;
            double radius = 0;
            for (const Vec3& point : points) {
                length = std::max(length, (point - joint).dot(along));
                radius += across(point - joint, along).norm() / static_cast<double>(points.size());
            }
            const Probe& probe =
                hand.probes.emplace_back(Probe{bone, joint + (length - radius) * along, radius});
            hand.reach = std::max(hand.reach, (probe.at - hand.hull.centre()).norm() + radius);
        }
    }

    const Body& body_;
    const Skeleton& skeleton_;
    std::vector<Owner> owners_;
    std::map<BoneIndex, std::vector<Vec3>> points_;  ///< By owner.
    std::map<BoneIndex, std::vector<Vec3>> finger_points_;
};

/// The outermost points toward the faces, long edges and corners of its box, and balls that fill it from end
/// to end. A plain blade has no vertices between its ends.
std::vector<Probe> probes_of(BoneIndex bone, const Hull& hull, const std::vector<Vec3>& points) {
    constexpr int kMostBalls = 8;
    std::vector<Probe> probes;
    const Vec3 size = hull.half_size().cwiseMax(0.05 * hull.half_size()[0]);
    for (const Vec3& way : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(0, 1, 1), Vec3(0, 1, -1),
                            Vec3(1, 1, 1), Vec3(1, 1, -1), Vec3(1, -1, 1), Vec3(1, -1, -1)}) {
        const Vec3 direction = hull.axes() * way.cwiseQuotient(size);
        const auto [least, most] =
            std::ranges::minmax_element(points, {}, [&](const Vec3& point) { return point.dot(direction); });
        for (const Vec3& point : {*least, *most}) {
            if (std::ranges::count(probes, point, &Probe::at) == 0) probes.push_back({bone, point});
        }
    }
    const int balls = std::min(static_cast<int>(1.5 * size[0] / size[2]), kMostBalls);
    for (int i = 0; i < balls; ++i) {
        const Vec3 at = hull.centre() + (2 * (i + 1.0) / (balls + 1) - 1) * size[0] * hull.axes().col(0);
        if (const double radius = hull.depth(at); radius > 0) probes.push_back({bone, at, radius});
    }
    return probes;
}

}  // namespace

Volume make_volume(const Body& body, BoneIndex bone, Region region, int limb,
                   const std::vector<Vec3>& points) {
    const double fill = region == Region::Other || region == Region::Held ? kFillOfGear : kFillOfFlesh;
    Mat3 axes;
    axes << body.space.right(), CharacterSpace::up(), -body.space.forward;
    Volume volume{bone, region, limb, Hull(points, axes)};
    if (limb >= 0) volume.probes = probes_of(bone, volume.hull, points);
    volume.reach = volume.hull.half_size().norm();
    volume.mass = 1000 * fill * 8 * volume.hull.half_size().prod();
    return volume;
}

Volumes fit_volumes(const Body& body) {
    Volumes volumes = Sorter(body).sorted();
    pair_parts(body, volumes);
    return volumes;
}

Placement placement_of(const PoseView& pose, BoneIndex bone) {
    const Quat turn = turn_from_rest(pose, bone);
    return {turn, pose.position(bone) - turn * pose.skeleton().rest_position(bone)};
}

Vec3 centre_of_mass(const Volumes& volumes, const PoseView& pose) {
    Vec3 moment = Vec3::Zero();
    double mass = 0;
    for (const Volume& part : volumes.parts) {
        moment += part.mass * (placement_of(pose, part.bone) * part.hull.centre());
        mass += part.mass;
    }
    return mass > 0 ? Vec3(moment / mass) : moment;
}

}  // namespace animspec
