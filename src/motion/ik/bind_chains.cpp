#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "motion/ik/binding.hpp"

namespace animspec {
namespace {

class ChainBinder {
public:
    ChainBinder(Binder& binder, TargetTable& targets)
        : binder_(binder), targets_(targets), skeleton_(binder.body.skeleton()) {}

    void bind(ChainPlan plan) {
        end_at_the_ankle_of_a_foot_system(plan);
        const ChainSpec& spec = plan.spec;
        // Claimed even for a chain that is refused, so that its keys raise no second error.
        std::optional<Target> target = targets_.claim(spec.target.name->value);
        std::optional<Target> pole = targets_.claim(spec.pole.name->value);
        KeyCurve<1> blend = targets_.claim_blend(spec.name.value, spec.target.name->value);
        target_names_.push_back(spec.target.name->value);
        std::optional<Chain> chain = shape_chain(binder_, plan);
        if (!chain || !take_bones(plan)) return;

        const FootSystemSpec* system = bind_foot(binder_, plan, *chain);
        used_systems_.insert(system);
        if (system != nullptr && system->control && !target) target = targets_.claim(system->control->value);
        targets_.note_unused_controls(spec.target.name->value, chain->foot.has_value(),
                                      chain->limb.end != kNoBone);
        targets_.note_unused_controls(spec.pole.name->value, false, false);
        chain->target = std::move(target);
        if (!chain->target) give_standing_target(plan, *chain);
        chain->pole = pole && !pole->paths.empty() ? std::move(pole) : standing_pole(spec.pole, *chain);
        const PoseView neutral = binder_.program.neutral_view();
        if (chain->target) chain->target->rest = chain->limb.tip(neutral);
        if (chain->pole) chain->pole->rest = neutral.position(chain->last_bone());
        chain->pole_angle = spec.pole.angle;
        chain->blend = std::move(blend);
        chain->soften = spec.soften;
        if (spec.stretch && spec.stretch->enabled)
            chain->most_stretch = spec.stretch->limit + (spec.stretch->limit < 1 ? 1 : 0);
        binder_.program.rigging.drivers.emplace_back(std::move(*chain));
    }

    void report_unused_foot_systems() {
        for (const FootSystemSpec& system : binder_.spec.rig_setup.foot_systems) {
            const bool chain_was_dropped =
                system.control &&
                std::count(target_names_.begin(), target_names_.end(), system.control->value) > 0;
            if ((system.foot && !binder_.exact_bone(*system.foot)) || used_systems_.contains(&system) ||
                chain_was_dropped)
                continue;
            binder_.diagnostics.add(
                Code::UnknownTarget, system.control ? system.control->origin : system.origin,
                "no chain ends at this foot system's foot",
                target_names_.empty()
                    ? "add the preset \"humanoid_legs\", or a chain for the leg"
                    : suggest(system.control.value_or(Name{}).value, target_names_, "the chains' targets"));
        }
    }

private:
    /// A foot system turns its foot itself, so a chain that lists that foot reaches with the ankle.
    void end_at_the_ankle_of_a_foot_system(ChainPlan& plan) const {
        for (const FootSystemSpec& system : binder_.spec.rig_setup.foot_systems) {
            if (plan.bones.size() > 2 && system.foot &&
                binder_.match(system.foot->value).bone == plan.bones.back())
                plan.spec.target.at_head = {true};
        }
    }

    bool take_bones(const ChainPlan& plan) {
        for (std::size_t i = 0; i < plan.bones.size(); ++i) {
            const auto [owner, is_new] = owners_.emplace(plan.bones[i], plan.spec.name.value);
            if (is_new) continue;
            const auto& names = plan.spec.bones.value;
            binder_.diagnostics.add(
                Code::InvalidValue, i < names.size() ? names[i].origin : plan.spec.origin,
                "the chains " + in_quotes(owner->second) + " and " + in_quotes(plan.spec.name.value) +
                    " both drive " + in_quotes(skeleton_.label(plan.bones[i])),
                "a bone can be in one chain only; to replace a preset's chain, give yours the same name");
            return false;
        }
        return true;
    }

    void give_standing_target(const ChainPlan& plan, Chain& chain) const {
        if (plan.spec.target.at_position) {
            chain.target =
                fixed_target(binder_.world_vector(*plan.spec.target.at_position), kNoBone, chain.origin);
        } else if (plan.is_leg || chain.leg) {
            // The root is no part of the body: where it goes, the feet go too.
            const BoneIndex root = binder_.body.bone(Part::Root);
            const Vec3 tip = chain.limb.tip(PoseView(skeleton_, skeleton_.rest_pose()));
            const Ground& ground = binder_.program.ground;
            const Vec3 spot = tip + (ground.height_at(tip) - binder_.body.ground) * CharacterSpace::up();
            chain.target = fixed_target(root == kNoBone ? spot : Vec3(spot - skeleton_.rest_position(root)),
                                        root, chain.origin);
            chain.holds_rest = true;
        }
    }

    std::optional<Target> standing_pole(const PoleSpec& pole, const Chain& chain) const {
        if (!pole.offset) return std::nullopt;
        if (pole.auto_place) {
            binder_.diagnostics.add(Code::KeyNotUsed, pole.offset->origin.key(),
                                    "\"auto_place\" places this pole, so its offset is not used");
            return std::nullopt;
        }
        const WorldPose& neutral = binder_.program.neutral().world;
        const BoneIndex middle =
            chain.links.empty() ? chain.last_bone() : chain.links[chain.links.size() / 2].bone;
        const BoneIndex holder = skeleton_.parent(chain.limb.upper);
        const Vec3 point = neutral[middle].position + binder_.world_vector(pole.offset->value);
        return fixed_target(holder == kNoBone ? point : Vec3(point - neutral[holder].position), holder,
                            pole.offset->origin);
    }

    Binder& binder_;
    TargetTable& targets_;
    const Skeleton& skeleton_;
    std::map<BoneIndex, std::string> owners_;
    std::vector<std::string> target_names_;
    std::set<const FootSystemSpec*> used_systems_;
};

}  // namespace

void bind_chains(Binder& binder, TargetTable& targets) {
    ChainBinder chains(binder, targets);
    for (ChainPlan& plan : plan_chains(binder)) chains.bind(std::move(plan));
    chains.report_unused_foot_systems();
}

void bind_drivers(Binder& binder) {
    TargetTable targets(binder);
    bind_chains(binder, targets);
    bind_hands(binder, targets);
    bind_aims(binder, targets);
    targets.report_unclaimed();
    order_drivers(binder);
}

}  // namespace animspec
