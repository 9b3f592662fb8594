// Opens a hand for what it touches, and closes it round what it holds.
#include <algorithm>

#include "body/hand_shapes.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

constexpr double kClaspSeconds = 0.15;

using FingerPose = std::vector<FingerRotation>;

struct Clasp {
    Prop::Carry carry;
    bool from_the_start = false;
    FingerPose fingers;
};

struct BusyHand {
    std::optional<std::size_t> driver;  ///< Its chain, if that touches or grabs.
    FingerPose open;
    std::vector<Clasp> clasps;
};

/// How far the joints and tips of a finger are inside a prop, or under what that stands on.
double depth_of_finger(const Body& body, const PoseView& pose, const FingerPose& fingers, BoneIndex knuckle,
                       const Prop& prop, const Clasp& clasp) {
    const Placement inward = clasp.carry.grip.inverse();
    const Vec3 half_size = prop.half_size + Vec3::Constant(0.006 * body.scale());
    double deepest = 0;
    for (const FingerRotation& finger : fingers) {
        const std::optional<Vec3> tip = body.tip(finger.bone);
        if (!tip || !body.skeleton().carries(knuckle, finger.bone)) continue;
        const Vec3 at = inward * (placement_of(pose, finger.bone) * *tip);
        deepest = std::max(deepest, (half_size - at.cwiseAbs()).minCoeff());
        if (!clasp.from_the_start) deepest = std::max(deepest, -prop.half_size.y() - at.y());
    }
    return deepest;
}

/// Each finger goes from open toward a grip until it meets the prop.
FingerPose fingers_round(const Body& body, Side side, const FingerPose& open, const Prop& prop,
                         const Clasp& clasp) {
    constexpr int kSteps = 16;
    const Skeleton& skeleton = body.skeleton();
    const FingerPose grip = shaped_fingers(body, side, HandShape::Grip);
    // A model's box says nothing of how thick its handle is.
    if (prop.file && clasp.from_the_start && prop.half_size.maxCoeff() > 0.17 * body.scale()) return grip;
    Pose posed = skeleton.rest_pose();
    PoseEditor pose(skeleton, posed);
    for (const FingerRotation& knuckle : open) {
        const auto carries_it = [&](const FingerRotation& other) {
            return skeleton.carries(other.bone, knuckle.bone);
        };
        if (std::ranges::count_if(open, carries_it) > 1) continue;
        const auto depth_at = [&](int step) {
            for (std::size_t i = 0; i < open.size(); ++i) {
                if (skeleton.carries(knuckle.bone, open[i].bone))
                    pose.set_local_rotation(open[i].bone,
                                            slerp(open[i].rotation, grip[i].rotation, 1.0 * step / kSteps));
            }
            return depth_of_finger(body, pose, open, knuckle.bone, prop, clasp);
        };
        const double allowed = depth_at(0) + 0.008 * body.scale();
        int step = 0;
        while (step < kSteps && depth_at(step + 1) <= allowed) ++step;
        depth_at(step);
    }
    FingerPose closed = open;
    for (FingerRotation& finger : closed) finger.rotation = posed[finger.bone].rotation;
    return closed;
}

BusyHand work_of_hand(const Program& program, const Limb& arm) {
    BusyHand hand;
    for (std::size_t i = 0; i < program.rigging.drivers.size(); ++i) {
        const auto* chain = std::get_if<Chain>(&program.rigging.drivers[i]);
        if (chain != nullptr && chain->limb.tip_bone == arm.tip_bone && chain->target &&
            !chain->target->holds.empty())
            hand.driver = i;
    }
    if (!hand.driver && program.props.empty()) return hand;
    hand.open = shaped_fingers(*program.body, arm.side, HandShape::Open);
    for (const Prop& prop : program.props) {
        for (const Prop::Carry& carry : prop.carries) {
            if (carry.bone != arm.tip_bone) continue;
            Clasp clasp{carry, !prop.is_grabbed_for(carry)};
            clasp.fingers = fingers_round(*program.body, arm.side, hand.open, prop, clasp);
            hand.clasps.push_back(std::move(clasp));
        }
    }
    return hand;
}

double openness_at(const Chain& chain, Moment moment) {
    const Target& target = *chain.target;
    const Target::Span span = target.span_at(moment);
    const auto holds = [&target](std::size_t key) {
        return target.hold_of_key[key] == Target::kNoHold ? 0.0 : 1.0;
    };
    const double weight =
        target.controls.at(moment)[Target::kWeight] * (chain.blend.empty() ? 1 : chain.blend.at(moment)[0]);
    // It is open by halfway, so that it is seen to be before it closes.
    return std::clamp(weight, 0.0, 1.0) *
           smoothstep(2 * std::lerp(holds(span.from), holds(span.to), span.share));
}

/// It has closed by the frame of the grab, and opens from that of the release.
double closedness_at(const Program& program, const Prop::Carry& carry, int frame) {
    const auto at = [&](double time) {
        return smoothstep(1 -
                          std::max(carry.first - time, time - carry.last) / (kClaspSeconds * program.fps));
    };
    const int lap = program.loop ? program.last_frame : 0;
    return std::max({at(frame), at(frame - lap), at(frame + lap)});
}

void move_fingers(const Program& program, const BusyHand& hand, Clip& clip) {
    for (const Moment moment : clip.moments()) {
        const auto draw_toward = [&](const FingerPose& fingers, double share) {
            if (share <= 0) return;
            for (const FingerRotation& finger : fingers)
                clip.set_rotation(finger.bone, moment,
                                  slerp(clip.local(finger.bone, moment).rotation, finger.rotation, share));
        };
        if (hand.driver)
            draw_toward(hand.open,
                        openness_at(std::get<Chain>(program.rigging.drivers[*hand.driver]), moment));
        for (const Clasp& clasp : hand.clasps)
            draw_toward(clasp.fingers, closedness_at(program, clasp.carry, moment.frame));
    }
}

}  // namespace

Pass busy_fingers_pass(Binder& binder) {
    std::vector<BusyHand> hands;
    for (const Limb& arm : binder.body.arms) {
        BusyHand hand = work_of_hand(binder.program, arm);
        if (binder.shape_curves.contains(arm.side)) {
            // A shape that the spec states gives way only to a grab.
            std::erase_if(hand.clasps, [](const Clasp& clasp) { return clasp.from_the_start; });
            if (hand.clasps.empty()) continue;
        }
        if (hand.driver || !hand.clasps.empty()) hands.push_back(std::move(hand));
    }
    if (hands.empty()) return {};
    return [hands](const Program& program, Take& take) {
        for (const BusyHand& hand : hands) move_fingers(program, hand, take.clip);
    };
}

}  // namespace animspec
