#include <algorithm>
#include <cmath>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/ground/ground_contact.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

constexpr double kJumpHeight = 0.05;

std::optional<GroundContact::Stated> bind_contact(Binder& binder, const ContactSpec& contact) {
    const std::optional<BoundBone> named = binder.bone(contact.bone);
    if (!named) return std::nullopt;
    const Skeleton& skeleton = binder.body.skeleton();
    std::vector<std::string> feet;
    for (std::size_t i = 0; i < binder.body.legs.size(); ++i) {
        const Leg& leg = binder.body.legs[i];
        if (skeleton.carries(leg.upper, named->bone) ||
            (leg.end != kNoBone && skeleton.carries(leg.end, named->bone))) {
            return GroundContact::Stated{i, contact.frames.value};
        }
        feet.push_back(skeleton.label(leg.end != kNoBone ? leg.end : leg.tip_bone));
    }
    binder.diagnostics.add(Code::InvalidValue, contact.bone.origin,
                           in_quotes(contact.bone.value) + " is not a foot", suggest("", feet, "the feet"));
    return std::nullopt;
}

bool always_follows_its_target(const Chain* chain) {
    if (chain == nullptr || !chain->follows_target() || chain->target->paths.empty()) return false;
    const auto is_full = [](const auto& key) { return key.value[0] == 1; };
    const auto& controls = chain->target->controls.keys();
    return std::all_of(controls.begin(), controls.end(), is_full) &&
           std::all_of(chain->blend.keys().begin(), chain->blend.keys().end(), is_full);
}

bool takes_steps(Binder& binder) {
    const Spec& spec = binder.spec;
    if (spec.ik_hints.feet != IkHints::Feet::Step) return false;
    if (!spec.source && !spec.gait && !spec.contacts) return binder.body.legs.size() >= 2;
    binder.diagnostics.add(
        Code::InvalidValue, spec.ik_hints.origin / "feet",
        R"(feet step after posed hips, and here a "source", a "gait" or "contacts" says when they do)",
        R"(make it "ground_contact")");
    return false;
}

}  // namespace

void bind_ground(Binder& binder) {
    const GroundSpec spec = binder.spec.ground.value_or(GroundSpec{});
    const CharacterSpace& space = binder.body.space;
    binder.program.ground = {.level = binder.body.ground + binder.length(spec.height),
                             .gradient = std::tan(radians(spec.slope_deg)) * space.forward +
                                         std::tan(radians(spec.side_slope_deg)) * space.right(),
                             .stairs_direction = space.forward,
                             .stair_rise = binder.length(spec.stairs.rise),
                             .stair_run = binder.length(spec.stairs.run)};
    // A gait's flight has its first riser at the origin, where poses have their first tread.
    if (binder.spec.gait) binder.program.ground.level += binder.program.ground.stair_rise;
}

Pass ground_contact_pass(Binder& binder) {
    const Spec& spec = binder.spec;
    const Body& body = binder.body;
    if (!spec.ik_hints.ground_contact() && !spec.contacts) {
        if (spec.ground && !spec.gait &&
            (body.legs.empty() || binder.program.rigging.chain_of_leg(0) == nullptr)) {
            binder.diagnostics.add(Code::KeyNotUsed, spec.ground->origin.key(),
                                   "nothing puts the feet on this ground",
                                   R"(add "ik_hints": {"feet": "ground_contact"})");
        }
        return {};
    }

    const Origin origin =
        spec.ik_hints.ground_contact() ? spec.ik_hints.origin / "feet" : spec.origin / "contacts";
    GroundContact contact{.jump_height = binder.length(kJumpHeight), .steps = takes_steps(binder)};
    for (const Overlay& overlay : binder.overlays)
        contact.overlay_moves_pelvis |=
            std::binary_search(overlay.bones.begin(), overlay.bones.end(), body.pelvis);
    if (spec.contacts) {
        contact.stated.emplace();
        for (const ContactSpec& written : *spec.contacts) {
            if (const auto bound = bind_contact(binder, written)) contact.stated->push_back(*bound);
        }
    }
    if (body.legs.empty() || binder.program.body->pelvis == kNoBone) {
        binder.diagnostics.add(
            Code::BoneMissingOnRig, origin,
            "no legs were found on this rig, so no feet are kept on the ground",
            "name them in \"bone_map\"; `animspec inspect` shows the roles that were found");
        return {};
    }
    bool all_keyed = true;
    for (std::size_t leg = 0; leg < body.legs.size(); ++leg)
        all_keyed = all_keyed && always_follows_its_target(binder.program.rigging.chain_of_leg(leg));
    if (all_keyed || binder.gait) return {};
    binder.program.ground_contact = origin;
    return contact;
}

}  // namespace animspec
