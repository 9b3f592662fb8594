// Finds the named places of a body, by rays from inside it to its surface.
#include <algorithm>

#include "motion/touch/places.hpp"

namespace animspec {
namespace {

class PatchFinder {
public:
    explicit PatchFinder(const Body& body)
        : body_(body), pose_(body.skeleton(), body.standing.pose), forward_(body.space.forward) {}

    std::optional<Patch> on_head(double height, const Vec3& direction) const {
        const std::vector<Solid> head = parts({Region::Head});
        if (head.empty()) return std::nullopt;
        const Solid& skull = *std::ranges::max_element(head, {}, [](const Solid& s) { return s.part->mass; });
        const Hull& hull = skull.part->hull;
        const double half_height = hull.exit_along(hull.centre(), CharacterSpace::up());
        return cast(head,
                    skull.inward.inverse() * hull.centre() + height * half_height * CharacterSpace::up(),
                    direction);
    }

    /// `height` is from the hip joints, 0, to the shoulders, 1.
    std::optional<Patch> on_trunk(double height, const Vec3& direction, const Limb& arm) const {
        if (body_.centre() == kNoBone) return std::nullopt;
        const Vec3 low =
            body_.legs.size() == 2 ? between_sides(body_.legs[0]) : pose_.position(body_.centre());
        return cast(parts({Region::Trunk, Region::Thigh}), low + height * (between_sides(arm) - low),
                    direction);
    }

    std::optional<Patch> on_shoulder(const Limb& owner, double round) const {
        const double inward = 0.15 + 0.6 * std::sin(round);
        const Vec3 start = (1 - inward) * pose_.position(owner.upper) + inward * between_sides(owner);
        std::vector<Solid> solids = parts({Region::Trunk});
        add_parts_of(owner.upper, Region::UpperArm, solids);
        std::optional<Patch> patch =
            cast(solids, start, forward_ + 0.7 * CharacterSpace::up() + 0.2 * outward_of(body_, owner));
        if (patch) patch->anchor = body_.skeleton().parent(owner.upper);
        return patch;
    }

    /// Just above the joint, which is the top of a knee that is bent.
    std::optional<Patch> on_knee(const Leg& leg) const {
        if (leg.lower == kNoBone) return std::nullopt;
        std::vector<Solid> solids;
        add_parts_of(leg.upper, Region::Thigh, solids);
        add_parts_of(leg.lower, Region::Shin, solids);
        std::optional<Patch> patch =
            cast(solids, 0.85 * pose_.position(leg.lower) + 0.15 * pose_.position(leg.upper), forward_);
        if (patch) patch->anchor = leg.upper;
        return patch;
    }

private:
    Vec3 between_sides(const Limb& limb) const {
        const Vec3& joint = pose_.position(limb.upper);
        const BoneIndex twin = body_.twin(limb.upper);
        if (twin != limb.upper || body_.centre() == kNoBone) return (joint + pose_.position(twin)) / 2;
        const Vec3& centre = pose_.position(body_.centre());
        return centre + across(joint - centre, body_.space.right());
    }

    std::vector<Solid> parts(std::initializer_list<Region> regions) const {
        return solids_of(body_, pose_, [regions](const Volume& part) {
            return std::ranges::count(regions, part.region) > 0;
        });
    }

    /// On a rig of rigid pieces, a part is a node below its joint.
    void add_parts_of(BoneIndex joint, Region region, std::vector<Solid>& solids) const {
        for (const Solid& solid : parts({region})) {
            if (body_.skeleton().carries(joint, solid.part->bone)) solids.push_back(solid);
        }
    }

    /// Parts need not meet, so a ray that passes between two is drawn toward the middle of the nearest.
    static std::optional<Patch> cast(const std::vector<Solid>& solids, Vec3 start, const Vec3& toward) {
        if (solids.empty()) return std::nullopt;
        const auto depth = [&start](const Solid& solid) {
            return solid.part->hull.depth(solid.inward * start);
        };
        const Solid& nearest = *std::ranges::max_element(solids, {}, depth);
        for (int step = 0; step < 40 && depth(nearest) <= 0; ++step)
            start += 0.1 * (nearest.inward.inverse() * nearest.part->hull.centre() - start);
        const Vec3 direction = toward.normalized();
        const auto exit = [&](const Solid& solid) {
            return solid.part->hull.exit_along(solid.inward * start, solid.inward.turn * direction);
        };
        const Solid& outermost = *std::ranges::max_element(solids, {}, exit);
        const Vec3 point = start + std::max(exit(outermost), 0.0) * direction;
        const Vec3 facet =
            outermost.inward.turn.conjugate() * outermost.part->hull.way_out(outermost.inward * point);
        return Patch{outermost.part->bone, point, direction_or(facet + direction, direction), solids};
    }

    const Body& body_;
    PoseView pose_;
    Vec3 forward_;
};

template <class Limbs>
auto limb_on_side(const Limbs& limbs, Side side) {
    const auto found = std::ranges::find(limbs, side, &Limb::side);
    return found == limbs.end() ? nullptr : &*found;
}

}  // namespace

std::optional<Patch> find_patch(const Body& body, const BodyPlace& place, const Limb& arm, Leeway leeway) {
    const double round = leeway.round;
    const PatchFinder finder(body);
    const Vec3 aside = outward_of(body, arm);
    const auto central = [](std::optional<Patch> patch) {
        if (patch) patch->moves_with_the_shoulder = true;
        return patch;
    };
    const Vec3& forward = body.space.forward;
    const Vec3 up = CharacterSpace::up();
    const Vec3 front = std::cos(round) * forward + std::sin(round) * aside;
    const auto on_head = [&](double height, const Vec3& direction) {
        const Quat lowering = turn_about(direction_or(up.cross(direction), aside), leeway.down);
        return central(finder.on_head(height * std::cos(leeway.down), lowering * direction));
    };
    const Limb* owner = limb_on_side(body.arms, place.side);
    const Leg* leg = limb_on_side(body.legs, place.side);
    switch (place.part) {
        case BodyPlace::Forehead:
            return on_head(0.3, front + 0.2 * up);
        case BodyPlace::Chin:
            return on_head(-0.55, front - 0.5 * up);
        case BodyPlace::TopOfHead:
            return on_head(0, std::cos(round) * up + std::sin(round) * aside);
        case BodyPlace::Chest:
            return central(finder.on_trunk(0.78, front, arm));
        case BodyPlace::Belly:
            return central(finder.on_trunk(0.33, front, arm));
        case BodyPlace::Shoulder:
            return owner != nullptr ? central(finder.on_shoulder(*owner, round)) : std::nullopt;
        case BodyPlace::Hip: {
            if (leg == nullptr) return std::nullopt;
            // The far hand reaches only the front of it.
            const double ahead = place.side == arm.side ? 0.25 : 1.2;
            std::optional<Patch> patch = finder.on_trunk(0.15, outward_of(body, *leg) + ahead * forward, arm);
            if (patch) patch->anchor = body.centre();
            return patch;
        }
        case BodyPlace::Knee:
            return leg != nullptr ? finder.on_knee(*leg) : std::nullopt;
        default:
            return std::nullopt;
    }
}

}  // namespace animspec
