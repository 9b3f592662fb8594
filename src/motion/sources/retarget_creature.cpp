// Retargeting by limb, since creatures differ in how many bones each limb has. A bone of a neck, tail or wing
// turns as the source's does at the same place along it, and a leg folds in its own way to where the foot
// goes.
#include <algorithm>

#include "anim/world_turn.hpp"
#include "motion/gait/bending.hpp"
#include "motion/ground/foot.hpp"
#include "motion/sources/retarget.hpp"

namespace animspec {
namespace {

/// Without a namesake, neighbouring legs follow legs that take turns, and two legs follow the hind ones.
const Leg* leg_to_follow(const Body& source, const Body& target, std::size_t index) {
    const std::size_t pairs = source.legs.size() / 2;
    const Leg& leg = target.legs[index];
    const auto namesake = std::ranges::find(source.legs, leg.name, &Leg::name);
    if (namesake != source.legs.end() && source.legs.size() >= target.legs.size()) return &*namesake;
    if (pairs == 0) return nullptr;
    const std::size_t from_back = (target.legs.size() - 1 - index) / 2;
    const bool swaps = pairs == 1 && from_back % 2 == 1;
    return &source.legs[2 * (pairs - 1 - from_back % pairs) + ((leg.side == Side::Right) != swaps ? 1 : 0)];
}

/// A trunk's small swings leave planted feet where they are. Its large turns carry the whole stance.
Quat turn_of_stance(const Quat& hips) {
    return slerp(Quat::Identity(), hips,
                 smoothstep((angle_between(Quat::Identity(), hips) - radians(12)) / radians(35)));
}

std::vector<double> even_places(std::size_t count) {
    std::vector<double> places(count);
    for (std::size_t i = 0; i < count; ++i)
        places[i] = (static_cast<double>(i) + 0.5) / static_cast<double>(count);
    return places;
}

}  // namespace

void Retargeter::link_line(const std::vector<BoneIndex>& onto, const std::vector<double>& places,
                           const std::vector<BoneIndex>& from, const std::vector<double>& source_places,
                           const Quat& alignment) {
    for (std::size_t i = 0; i < onto.size() && !from.empty(); ++i) {
        const auto after = static_cast<std::size_t>(std::ranges::upper_bound(source_places, places[i]) -
                                                    source_places.begin());
        link(onto[i], from[after == 0 ? 0 : after - 1], alignment);
        if (after == 0 || after == from.size()) continue;
        links_[onto[i]].next_source = from[after];
        links_[onto[i]].toward_next =
            (places[i] - source_places[after - 1]) / (source_places[after] - source_places[after - 1]);
    }
}

void Retargeter::link_appendages(const std::vector<Appendage>& onto, const std::vector<Appendage>& from) {
    for (const Appendage& own : onto) {
        std::vector<const Appendage*> alike;
        for (const Appendage& other : from) {
            if (other.side == own.side) alike.push_back(&other);
        }
        if (alike.empty()) continue;
        const auto rank = static_cast<std::size_t>(std::count_if(
            onto.data(), &own, [&own](const Appendage& before) { return before.side == own.side; }));
        const Appendage& other = *alike[rank % alike.size()];
        // Feathers go with the bone that holds them.
        std::fill(links_.begin() + own.bones.front(),
                  links_.begin() + target_.skeleton().subtree_end(own.bones.front()), Link{});
        // A wing must beat through the same arc, however it is modelled. A tail keeps its own carriage.
        const Quat alignment = own.side == Side::Centre
                                   ? Quat::Identity()
                                   : turn_between(line_of(target_, own), facing_ * line_of(source_, other));
        link_line(own.bones, places_along(target_, own), other.bones, places_along(source_, other),
                  alignment);
    }
}

void Retargeter::link_legs() {
    for (std::size_t index = 0; index < target_.legs.size(); ++index) {
        const Leg& leg = target_.legs[index];
        const Leg* other = leg_to_follow(source_, target_, index);
        if (other == nullptr) continue;
        std::fill(links_.begin() + leg.upper, links_.begin() + target_.skeleton().subtree_end(leg.upper),
                  Link{});
        link(leg.blade, other->blade);
        stepping_legs_.emplace_back(&leg, other);
    }
}

void Retargeter::link_creature() {
    link_appendages(target_.tails, source_.tails);
    link_appendages(target_.wings, source_.wings);
    link(target_.jaw, source_.jaw);
    if (!source_.is_creature() || !target_.is_creature()) return;
    link_line(target_.neck, even_places(target_.neck.size()), source_.neck, even_places(source_.neck.size()),
              Quat::Identity());
    if (source_.pelvis != kNoBone && target_.pelvis != kNoBone) link_legs();
}

void Retargeter::place_feet(const PoseView& source, PoseEditor& target) const {
    const auto carried = [this](const Quat& turn) { return Quat(facing_ * turn * facing_.conjugate()); };
    const Vec3& source_centre = source_.skeleton().rest_position(source_.pelvis);
    const Vec3& centre = target_.skeleton().rest_position(target_.pelvis);
    const Quat stance = turn_of_stance(carried(turn_from_rest(source, source_.pelvis)));
    // As for the hips' travel, so that a planted foot stays planted.
    const double scale = target_upright_.hip_height / upright_.hip_height;
    for (const auto& [leg, other] : stepping_legs_) {
        const Foot followed = foot_in(source, *other);
        const Vec3 wider = leg->ankle - centre - scale * (facing_ * (other->ankle - source_centre));
        const Vec3 ankle =
            leg->ankle + scale * (facing_ * (followed.ankle - other->ankle)) + stance * wider - wider;
        const Quat turn = other->end != kNoBone ? carried(followed.turn) : stance;
        const double lifted = smoothstep((followed.ankle.y() - other->ankle.y()) / (0.1 * source_.scale()));
        put_foot(target, *leg, {ankle, turn, carried(followed.bend), lifted}, 0);
    }
}

}  // namespace animspec
