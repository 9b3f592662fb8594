// Puts the fingers in the shapes that poses state, and blends between them.
#include <algorithm>

#include "motion/passes.hpp"

namespace animspec {
namespace {

struct ShapedHand {
    ShapeWeights weights;
    std::map<std::size_t, std::vector<FingerRotation>> shapes;  ///< Those that it shows, by number.

    const std::vector<FingerRotation>& fingers() const { return shapes.begin()->second; }

    /// The shape that these weights show alone, or null.
    const std::vector<FingerRotation>* pure(const ShapeWeights::Numbers& shares) const {
        const auto whole = std::ranges::find(shares, 1.0);
        if (whole == shares.end() || std::ranges::count(shares, 0.0) != kHandShapeCount - 1) return nullptr;
        return &shapes.at(whole - shares.begin());
    }

    Quat blended(std::size_t finger, const ShapeWeights::Numbers& shares, const Quat& under) const {
        Vec3 turn = Vec3::Zero();
        for (const auto& [number, shape] : shapes) {
            if (shares[number] != 0)
                turn += shares[number] * rotation_vector(shape[finger].rotation * under.conjugate());
        }
        return from_rotation_vector(turn) * under;
    }
};

void apply_hand_shapes(const ShapedHand& hand, Clip& clip) {
    const std::vector<ShapeWeights::Key>& keys = hand.weights.keys();
    const bool is_constant =
        std::ranges::count(keys, keys[0].value, &ShapeWeights::Key::value) == std::ssize(keys);
    if (const auto* held = is_constant ? hand.pure(keys[0].value) : nullptr) {
        for (const auto& [bone, rotation] : *held) clip.hold_rotation(bone, rotation);
        return;
    }
    clip.add_snaps(hand.weights.jumps());
    for (const Moment moment : clip.moments()) {
        const ShapeWeights::Numbers shares = hand.weights.at(moment);
        const auto* pure = hand.pure(shares);
        for (std::size_t finger = 0; finger < hand.fingers().size(); ++finger) {
            const BoneIndex bone = hand.fingers()[finger].bone;
            clip.set_rotation(bone, moment,
                              pure != nullptr
                                  ? (*pure)[finger].rotation
                                  : hand.blended(finger, shares, clip.local(bone, moment).rotation));
        }
    }
}

}  // namespace

Pass hand_shapes_pass(Binder& binder) {
    std::vector<ShapedHand> hands;
    for (const auto& [side, weights] : binder.shape_curves) {
        ShapedHand hand{weights};
        for (const ShapeWeights::Key& key : weights.keys()) {
            for (std::size_t number = 0; number < key.value.size(); ++number) {
                if (key.value[number] != 0 && !hand.shapes.contains(number))
                    hand.shapes[number] = shaped_fingers(binder.body, side, static_cast<HandShape>(number));
            }
        }
        if (hand.shapes.empty() || hand.fingers().empty()) continue;
        for (const FingerRotation& finger : hand.fingers())
            binder.program.named.add(finger.bone, Channel::Rotation);
        hands.push_back(std::move(hand));
    }
    if (hands.empty()) return {};
    return [hands = std::move(hands)](const Program& /*program*/, Take& take) {
        for (const ShapedHand& hand : hands) apply_hand_shapes(hand, take.clip);
    };
}

void shape_hands(const Body& body, const BoundPose& stated, Pose& pose) {
    for (const auto& [side, entry] : stated.shapes) {
        const auto shape =
            static_cast<HandShape>(std::ranges::find(entry.numbers, 1.0) - entry.numbers.begin());
        for (const auto& [bone, rotation] : shaped_fingers(body, side, shape)) pose[bone].rotation = rotation;
    }
}

}  // namespace animspec
