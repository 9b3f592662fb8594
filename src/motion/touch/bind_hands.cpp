// Goes through both hands' keys in order of time, since where a prop lies depends on who last put it down.
#include <algorithm>

#include "motion/ik/binding.hpp"
#include "motion/props/carrying.hpp"

namespace animspec {
namespace {

bool acts(const TargetKey& key) {
    return key.written->acts();
}

bool drives(const Chain& chain, const Limb& arm) {
    return arm.lower != kNoBone && (chain.limb.tip_bone == arm.tip_bone || chain.last_bone() == arm.lower);
}

std::vector<HandKeys> hands_that_act(Binder& binder, TargetTable& targets) {
    const std::vector<Limb>& arms = binder.body.arms;
    std::vector<HandKeys> hands;
    for (Driver& driver : binder.program.rigging.drivers) {
        auto* chain = std::get_if<Chain>(&driver);
        if (chain == nullptr || !chain->target) continue;
        const auto arm = std::ranges::find_if(arms, [chain](const Limb& one) { return drives(*chain, one); });
        if (arm == arms.end()) continue;
        std::vector<TargetKey> keys = targets.claim_as_a_hand(chain->target->name);
        const bool has_a_prop = std::ranges::any_of(binder.program.props, [&](const Prop& prop) {
            return !prop.carries.empty() && prop.carries.front().bone == arm->tip_bone;
        });
        if (!keys.empty() && (has_a_prop || std::ranges::any_of(keys, acts)))
            hands.emplace_back(binder, *chain, static_cast<int>(arm - arms.begin()), std::move(keys));
    }
    return hands;
}

/// Keys that bring a hand to meet the other whenever that touches its palm. None if it never does.
std::vector<TargetKeySpec> answers_to(const HandKeys& hand) {
    const BodyPlace asked{BodyPlace::Palm, opposite(hand.limb().side)};
    std::vector<TargetKeySpec> answers;
    for (const TargetKey& key : hand.keys) {
        TargetKeySpec& answer = answers.emplace_back(
            TargetKeySpec{.origin = key.written->origin, .frame = key.frame(), .ikfk = 0});
        if (!key.written->touch || key.written->touch->value != asked) continue;
        answer.ikfk = key.written->ikfk * key.written->influence;
        answer.touch = {{BodyPlace::Palm, hand.limb().side}, key.written->touch->origin};
    }
    if (std::ranges::none_of(answers, &TargetKeySpec::acts)) answers.clear();
    return answers;
}

/// A hand that merely hangs has its palm against the thigh, so it comes up for a clap.
void add_idle_hand(Binder& binder, const std::vector<TargetKeySpec>& answers, std::vector<HandKeys>& hands) {
    const std::vector<Limb>& arms = binder.body.arms;
    const auto arm = std::ranges::find(arms, opposite(hands.front().limb().side), &Limb::side);
    if (answers.empty() || arm == arms.end() || arm->lower == kNoBone || binder.source ||
        binder.program.named.has_any(arm->upper) || binder.program.named.has_any(arm->lower))
        return;
    for (Driver& driver : binder.program.rigging.drivers) {
        auto* chain = std::get_if<Chain>(&driver);
        if (chain == nullptr || chain->target || !drives(*chain, *arm)) continue;
        std::vector<TargetKey> keys = hands.front().keys;
        for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = {&answers[i], keys[i].curve};
        chain->target = Target{};
        hands.emplace_back(binder, *chain, static_cast<int>(arm - arms.begin()), std::move(keys));
    }
}

/// Adjacent phases often both key the frame that they share.
bool repeats(const TargetKeySpec& key, const TargetKeySpec& before) {
    const auto same = [](const auto& a, const auto& b) { return a && b && a->value == b->value; };
    return key.frame == before.frame && key.location == before.location &&
           (same(key.grab, before.grab) || same(key.release, before.release));
}

}  // namespace

void bind_hands(Binder& binder, TargetTable& targets) {
    std::vector<HandKeys> hands = hands_that_act(binder, targets);
    if (hands.empty()) return;
    const std::vector<TargetKeySpec> answers = answers_to(hands.front());
    add_idle_hand(binder, answers, hands);
    // Of two hands that grab at once, one that only helps comes second, so that it has the other to follow.
    std::vector<std::tuple<int, bool, std::size_t, std::size_t>> steps;
    for (std::size_t hand = 0; hand < hands.size(); ++hand) {
        bool waits = false;
        const std::vector<TargetKey>& keys = hands[hand].keys;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            waits = (waits && keys[key].frame() == keys[key - 1].frame()) ||
                    (keys[key].written->grab && !hands[hand].steers_after(key));
            steps.emplace_back(keys[key].frame(), waits, hand, key);
        }
    }
    std::ranges::sort(steps);
    Carrying carrying(binder, hands);
    for (const auto& [frame, waits, which, index] : steps) {
        HandKeys& hand = hands[which];
        TargetKey& key = hand.keys[index];
        if (index > 0 && repeats(*key.written, *hand.keys[index - 1].written)) {
            const TimingCurve own = key.curve;
            key = hand.keys[index - 1];
            key.curve = own;
            continue;
        }
        if (key.written->grab) {
            carrying.grab(hand, index);
        } else if (key.written->touch && !carrying.has_grabbed(hand)) {
            place_touch(binder, hand, index, hands, carrying.load_of(hand));
        }
        if (key.written->release) carrying.release(hand, index);
    }
    carrying.finish();
    for (HandKeys& hand : hands) hand.finish();
}

}  // namespace animspec
