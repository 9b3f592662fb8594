// A body that is not over its support must fall. So only a pose that is held is judged.
#include <algorithm>
#include <cmath>
#include <map>

#include "anim/world_turn.hpp"
#include "base/text.hpp"
#include "body/sinking.hpp"
#include "body/support.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kLargestOverhangMm = 100;
constexpr double kHoldSeconds = 0.5;
/// At the limit, a fall would go three times as far in that time.
constexpr double kStillMm = 40;

bool says_it_is_supported(const Motion& motion) {
    constexpr std::array kIntents{"sit",   "lean", "push",  "pull", "hang",
                                  "climb", "ride", "drive", "swim", "fly"};
    return std::ranges::any_of(kIntents, [&motion](const char* word) { return motion.intent_is(word); });
}

class Scales {
public:
    explicit Scales(const Motion& motion)
        : motion_(motion), body_(motion.body), pose_(motion.skeleton(), motion.clip) {
        const PoseView standing(motion.skeleton(), body_.neutral(body_.usual_neutral()).pose);
        const Vec3 centre = centre_of_mass(body_.volumes(), standing);
        const Ground level{.level = body_.ground};
        Support support(body_, level);
        support.add_feet(standing);
        at_rest_ = support.overhang(centre).norm();
    }

    /// Some characters are modelled off their feet.
    double limit() const {
        return top_heaviness(body_) * motion_.limit(Code::OffBalance, kLargestOverhangMm) + at_rest_;
    }

    bool is_held(FrameRange frames) {
        const Support support(body_, motion_.ground);
        const int middle = (frames.first + frames.last) / 2;
        for (const std::vector<SolePoints>& soles : motion_.soles) {
            for (const int frame : {frames.first, frames.last}) {
                if ((support.is_down(soles[frame]) || support.is_down(soles[middle])) &&
                    !is_still(soles[frame].points[1] - soles[middle].points[1]))
                    return false;
            }
        }
        return is_still(centre_at(frames.first) - centre_at(frames.last)) &&
               is_still(centre_at(frames.first) - centre_at(middle));
    }

    /// The least in some frames that are held.
    Vec3 overhang(FrameRange frames) {
        Vec3 least = overhang_at(frames.first, frames);
        for (const int frame : {(frames.first + frames.last) / 2, frames.last}) {
            if (least.isZero()) break;
            if (const Vec3 own = overhang_at(frame, frames); own.norm() < least.norm()) least = own;
        }
        return least;
    }

private:
    bool is_still(const Vec3& move) const { return move.norm() < motion_.metres(kStillMm); }

    const Vec3& centre_at(int frame) {
        const auto [found, is_new] = centres_.try_emplace(frame);
        if (is_new) {
            pose_.go_to({frame});
            found->second = centre_of_mass(body_.volumes(), pose_);
        }
        return found->second;
    }

    Vec3 overhang_at(int frame, FrameRange held) {
        const Vec3 centre = centre_at(frame);
        pose_.go_to({frame});
        Support support(body_, motion_.ground);
        support.add_feet(pose_);
        if (!support.empty() && support.overhang(centre).isZero()) return Vec3::Zero();
        support.add_flesh(pose_);
        if (support.empty() || is_under_the_ground()) return Vec3::Zero();
        add_unseen_support(held, support);
        return support.overhang(centre);
    }

    /// It swims, or hangs from a ledge.
    bool is_under_the_ground() const {
        return std::ranges::any_of(body_.legs, [this](const Leg& leg) {
            return motion_.ground.clearance(sole_points(body_, leg, pose_)) <
                   -kMeantSinking * body_.hip_height;
        });
    }

    /// A spec says what it leans on with a hand's target. A finished clip cannot, so any hand that is held
    /// out and still may lean on something, and level thighs may have a seat.
    void add_unseen_support(FrameRange held, Support& support) const {
        const bool is_finished = !motion_.author || motion_.author->program.plays_a_source;
        const PoseView first(motion_.skeleton(), motion_.clip, {held.first});
        const PoseView last(motion_.skeleton(), motion_.clip, {held.last});
        for (const Limb& arm : body_.arms) {
            const Vec3 line = arm.tip(pose_) - pose_.position(arm.upper);
            const bool hangs = -line.y() > 0.9 * line.norm();
            if (((is_finished && !hangs) || is_at_a_fixed_target(arm, held.first)) &&
                is_still(arm.tip(first) - arm.tip(last)))
                support.add(arm.tip(pose_));
        }
        for (const Leg& leg : body_.legs) {
            if (!is_finished || leg.lower == kNoBone) continue;
            const Vec3 thigh = pose_.position(leg.lower) - pose_.position(leg.upper);
            if (-thigh.y() < 0.3 * thigh.norm()) support.add(pose_.position(leg.upper) - thigh / 4);
        }
    }

    bool is_at_a_fixed_target(const Limb& arm, int frame) const {
        return motion_.author &&
               std::ranges::any_of(motion_.author->program.rigging.drivers, [&](const Driver& driver) {
                   const auto* chain = std::get_if<Chain>(&driver);
                   if (chain == nullptr || !chain->follows_target() ||
                       !motion_.skeleton().carries(arm.upper, chain->limb.tip_bone) ||
                       chain->target->controls.at({frame})[Target::kWeight] < 0.5)
                       return false;
                   return std::ranges::any_of(chain->target->paths, [frame](const Target::Path& path) {
                       return path.anchor == kNoBone && path.share.at({frame})[0] > 0.5;
                   });
               });
    }

    const Motion& motion_;
    const Body& body_;
    PoseView pose_;
    std::map<int, Vec3> centres_;
    double at_rest_ = 0;
};

std::string side_in_words(const Motion& motion, const Vec3& overhang, int frame) {
    const PoseView pose(motion.skeleton(), motion.clip, {frame});
    const Vec3 right = horizontal(turn_from_rest(pose, motion.body.pelvis) * motion.body.space.right());
    const double ahead = overhang.dot(CharacterSpace::up().cross(right));
    if (std::abs(ahead) >= std::abs(overhang.dot(right))) return ahead > 0 ? " ahead of" : " behind";
    return overhang.dot(right) > 0 ? " to the right of" : " to the left of";
}

/// The `location` of the hips that brings the centre of mass to the edge of its support.
std::string hips_that_balance(const Motion& motion, const Vec3& overhang, int frame) {
    constexpr double kShareThatFollowsTheHips = 0.8;
    const Program& program = motion.author->program;
    const Body& body = motion.body;
    const BoneIndex hips = body.bone(Part::Hips) != kNoBone ? body.bone(Part::Hips) : body.pelvis;
    const PoseView pose(motion.skeleton(), motion.clip, {frame});
    Vec3 location = program.bases[hips].location_to_parent.inverse() *
                    pose.parent_world(hips).vector_to_local(-overhang / kShareThatFollowsTheHips);
    for (const BoneCurve& curve : program.curves) {
        if (curve.bone == hips) location += Vec3(curve.keys.at({frame}).data() + 3);
    }
    location *= motion.author->spec.conventions.hip_height.value_or(body.hip_height) / body.hip_height;
    return (body.roles[hips] ? in_quotes("Hips") : motion.label(hips)) + R"(: {"location": [)" +
           join({format_number(location.x(), 2), format_number(location.y(), 2),
                 format_number(location.z(), 2)},
                ", ") +
           "]}";
}

/// The pose of the trunk or, if that has none, of a leg.
Origin cause_of_overhang(const Motion& motion, int frame) {
    const Body& body = motion.body;
    const BoneIndex top = body.spine.empty() ? body.pelvis : body.spine.back();
    const bool is_posed = std::ranges::any_of(motion.author->program.curves, [&](const BoneCurve& curve) {
        return motion.skeleton().carries(curve.bone, top);
    });
    return cause_of_place(motion, is_posed ? top : body.legs.front().tip_bone, frame);
}

}  // namespace

void check_balance(Motion& motion) {
    const Program* program = motion.author ? &motion.author->program : nullptr;
    if (motion.body.legs.size() < 2 || motion.body.pelvis == kNoBone || motion.body.volumes().parts.empty() ||
        says_it_is_supported(motion) || (motion.body.is_creature() && !motion.feet_have_ground()) ||
        (program != nullptr && program->additive))
        return;
    const int last = motion.last_acted_frame();
    // A loop holds its pose however short it is.
    int half = std::max(static_cast<int>(kHoldSeconds / 2 * motion.clip.fps), 1);
    if (motion.clip.loop) half = std::min(half, std::max(last / 2, 1));
    Scales scales(motion);
    std::vector<Vec3> overhangs(motion.clip.frame_count(), Vec3::Zero());
    for (int first = 0; first + half < last && last >= 2 * half; first += half) {
        const int start = std::min(first, last - 2 * half);
        const FrameRange frames{start, start + 2 * half};
        if (!scales.is_held(frames)) continue;
        const Vec3 overhang = scales.overhang(frames);
        for (int frame = frames.first; frame <= frames.last; ++frame) {
            if (overhang.norm() > overhangs[frame].norm()) overhangs[frame] = overhang;
        }
    }
    std::vector<double> sizes_mm;
    sizes_mm.reserve(overhangs.size());
    for (const Vec3& overhang : overhangs) sizes_mm.push_back(1000 * overhang.norm());
    motion.measure("off_balance_mm", std::ranges::max(sizes_mm));
    const std::optional<Excess> excess = worst_excess(sizes_mm, 1000 * scales.limit());
    if (!excess) return;
    const int frame = std::min(excess->worst_frame + half, excess->frames.last);
    const Vec3& overhang = overhangs[excess->worst_frame];
    Diagnostic& finding =
        motion.report(Code::OffBalance, motion.body.pelvis, *excess, "mm", "holds the centre of mass",
                      side_in_words(motion, overhang, frame) + " what supports it");
    if (program == nullptr) return;
    finding.origin = cause_of_overhang(motion, frame);
    finding.help = "it balances with " + hips_that_balance(motion, overhang, frame) +
                   (motion.minds_the_ground ? "" : R"( and "ik_hints": {"feet": "ground_contact"})") +
                   R"(; if something unseen holds it up, say so with "style": {"intent": "sit"} or "lean")";
}

}  // namespace animspec::lint
