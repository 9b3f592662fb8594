// Divides a rig into rigid parts.
#include <algorithm>

#include "motion/ragdoll/ragdoll.hpp"

namespace animspec::ragdoll {
namespace {

constexpr Build kTrunk{{-15, 35}, 15, 20, 5};
constexpr Build kHead{{-35, 40}, 25, 50, 1.5};
constexpr Build kUpperArm{{-60, 130}, 55, 60, 0.6, 40};
constexpr Build kForearm{{0, 135}, 0, 0, 0.4, 0, 0.8};
constexpr Build kHand{{-30, 30}, 40, 40, 0.3};
constexpr Build kThigh{{-20, 105}, 30, 30, 2, 12, 6};
constexpr Build kShin{{0, 140}, 0, 0, 1.5, 0, 7};
constexpr Build kFoot{{-35, 30}, 20, 15, 1};
constexpr Build kCreatureLeg{{-70, 70}, 55, 30, 1};
constexpr Build kAppendage{{-40, 40}, 40, 15, 0.5};

class Divider {
public:
    explicit Divider(const Body& body) : body_(body) {}

    std::vector<Segment> divide() {
        add_torso();
        const int chest = static_cast<int>(segments_.size()) - 1;
        add_head(chest);
        for (const Leg& leg : body_.legs) add_leg(leg);
        for (const Limb& arm : body_.arms) add_arm(arm, chest);
        if (body_.legs.size() != 2) add_appendages();
        return std::move(segments_);
    }

private:
    const Skeleton& skeleton() const { return body_.skeleton(); }
    const Vec3& joint(BoneIndex bone) const { return skeleton().rest_position(bone); }
    Vec3 tip(BoneIndex bone) const { return body_.tip(bone).value_or(joint(bone)); }
    int carrying(BoneIndex bone, int fallback) const {
        return segment_carrying(skeleton(), segments_, bone, fallback);
    }

    /// Whether a bone exists, and can be turned without turning a part that has its own body already.
    bool is_free(BoneIndex bone) const {
        return bone != kNoBone && std::none_of(segments_.begin(), segments_.end(), [&](const Segment& part) {
                   return skeleton().carries(bone, part.bone);
               });
    }

    int add(BoneIndex bone, int parent, const Build& build, const Vec3& end) {
        segments_.push_back({bone, parent, build, spot_at_rest(skeleton(), bone, end)});
        return static_cast<int>(segments_.size()) - 1;
    }

    void add_torso() {
        const BoneIndex hips = body_.pelvis;
        add(hips, -1, {}, joint(hips));
        for (const Part part : {Part::Hips, Part::Spine, Part::Chest, Part::UpperChest}) {
            const BoneIndex bone = body_.bone(part);
            if (!is_free(bone)) continue;
            const Vec3 middle = (joint(bone) + tip(bone)) / 2;
            add(bone, carrying(bone, static_cast<int>(segments_.size()) - 1), kTrunk, middle);
        }
    }

    void add_head(int chest) {
        const BoneIndex head = body_.bone(Part::Head);
        if (!is_free(head)) return;
        const BoneIndex neck = body_.bone(Part::Neck);
        const BoneIndex bone = is_free(neck) && skeleton().carries(neck, head) ? neck : head;
        add(bone, carrying(bone, chest), kHead, (joint(head) + tip(head)) / 2);
    }

    /// Gives the segment that the hand or foot hangs from.
    int add_limb(const Limb& limb, int fallback, const Build& upper, const Build& lower) {
        const Vec3 end = skeleton().rest_world()[limb.tip_bone].point_to_world(limb.tip_local);
        const bool bends = limb.lower != limb.upper && is_free(limb.lower);
        const int first =
            add(limb.upper, carrying(limb.upper, fallback), upper, bends ? joint(limb.lower) : end);
        if (!bends) return first;
        const int second = add(limb.lower, first, lower, end);
        segments_.back().hinge = limb;
        return second;
    }

    void add_leg(const Leg& leg) {
        if (!is_free(leg.upper)) return;
        const int shin = add_limb(leg, 0, body_.legs.size() == 2 ? kThigh : kCreatureLeg, kShin);
        if (is_free(leg.end)) add(leg.end, shin, kFoot, leg.ankle);
    }

    void add_arm(const Limb& arm, int chest) {
        if (!is_free(arm.upper)) return;
        const BoneIndex hand = arm.end;
        const int forearm = add_limb(arm, chest, kUpperArm, kForearm);
        if (is_free(hand)) add(hand, forearm, kHand, tip(hand));
    }

    /// A creature's tail or abdomen has no role, and would otherwise stick out stiffly into the ground.
    void add_appendages() {
        constexpr std::size_t kMostSegments = 48;
        const BoneIndex hips = segments_.front().bone;
        for (BoneIndex bone = hips + 1; bone < skeleton().subtree_end(hips); ++bone) {
            const int parent = carrying(bone, 0);
            const bool is_long = (tip(bone) - joint(bone)).norm() > 0.15 * body_.scale();
            if (is_long && !body_.roles[bone] && skeleton().is_posable(bone) && is_free(bone) &&
                segments_[parent].bone != bone && segments_.size() < kMostSegments)
                add(bone, parent, kAppendage, tip(bone));
        }
    }

    const Body& body_;
    std::vector<Segment> segments_;
};

}  // namespace

int segment_carrying(const Skeleton& skeleton, const std::vector<Segment>& segments, BoneIndex bone,
                     int fallback) {
    BoneIndex deepest = kNoBone;
    int found = fallback;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        if (segments[i].bone <= deepest || !skeleton.carries(segments[i].bone, bone)) continue;
        deepest = segments[i].bone;
        found = static_cast<int>(i);
    }
    return found;
}

std::vector<Segment> segments_of(const Program& program) {
    return Divider(*program.body).divide();
}

}  // namespace animspec::ragdoll
