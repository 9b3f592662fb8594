#include "body/describe.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "body/anatomy/steps.hpp"

namespace animspec {
namespace {

/// What a turn about `axis` does to a bone that points `along`, which is zero if that is not known.
std::string turn_in_words(const CharacterSpace& space, const Vec3& axis, const Vec3& along) {
    const Vec3 travel = axis.cross(along);
    if (travel.norm() > 0.5) return "swings the far end " + describe_direction(space, travel);
    const std::string verb = along.isZero() ? "turns " : "twists ";
    if (std::abs(axis.y()) > 0.7) return verb + (axis.y() > 0 ? "left" : "right");
    return verb + "its top " + describe_direction(space, axis.cross(CharacterSpace::up()));
}

TurnWords roleless_turns(const Body& body, BoneIndex bone, const Neutral& neutral) {
    const WorldTransform& rest = body.rest.world[bone];
    const Vec3 at_rest = anatomy::skeletal_tip(body, bone).value_or(rest.position) - rest.position;
    const Vec3 along =
        neutral.world[bone].rotation * (rest.rotation.conjugate() * direction_or(at_rest, Vec3::Zero()));
    const TurnAxes& axes = neutral.axes[bone];
    return {turn_in_words(body.space, axes.pitch, along) + " (local X)",
            turn_in_words(body.space, axes.yaw, along) + " (local Y)",
            turn_in_words(body.space, axes.roll, along) + " (local Z)"};
}

}  // namespace

std::string describe_direction(const CharacterSpace& space, const Vec3& world) {
    constexpr const char* kDirectionWords[3][2] = {{"left", "right"}, {"back", "forward"}, {"down", "up"}};
    const Vec3 direction = space.to_character(world);
    std::array<int, 3> order = {0, 1, 2};
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return std::abs(direction[a]) > std::abs(direction[b]); });
    const auto word = [&](int axis) {
        return std::string(kDirectionWords[axis][direction[axis] > 0 ? 1 : 0]);
    };
    const bool diagonal = std::abs(direction[order[1]]) > 0.6 * std::abs(direction[order[0]]);
    return diagonal ? word(order[0]) + " and " + word(order[1]) : word(order[0]);
}

TurnWords describe_turns(const Body& body, BoneIndex bone, NeutralKind neutral) {
    const std::optional<Role>& role = body.roles[bone];
    const auto holds_bone = [bone](const Appendage& part) {
        return std::ranges::find(part.bones, bone) != part.bones.end();
    };
    if (std::ranges::any_of(body.tails, holds_bone))
        return {"raises the tip", "swings the tip left", "twists"};
    if (std::ranges::any_of(body.wings, holds_bone)) return {"raises the tip", "turns left", "twists"};
    if (bone == body.jaw) return {"opens", "turns left", "tilts right"};
    if (!role) return roleless_turns(body, bone, body.neutral(neutral));
    const Part part = role->part;
    if (part == Part::Head) return {"nods down", "turns left", "tilts right"};
    if (part == Part::Eye) return {"looks down", "looks left", "tilts right"};
    if (part < Part::Head) return {"bends forward", "turns left", "tilts right"};
    if (part == Part::Foot || part == Part::Toe)
        return {"lifts the toes", "turns left", "turns the sole to the right"};
    const TurnAxes& axes = body.neutral(neutral).axes[bone];
    const auto words = [&](const Vec3& axis) { return turn_in_words(body.space, axis, -axes.yaw); };
    if (part == Part::Hand || is_finger(part)) {
        return {"curls toward the palm", words(axes.yaw),
                role->side == Side::Left ? "bends toward the thumb" : "bends away from the thumb"};
    }
    TurnWords turns{words(axes.pitch), words(axes.yaw), words(axes.roll)};
    if (part == Part::LowerLeg) turns.pitch.insert(0, "bends the knee: ");
    if (part == Part::LowerArm) turns.pitch.insert(0, "bends the elbow: ");
    return turns;
}

}  // namespace animspec
