#include <algorithm>
#include <map>

#include "body/overlaps.hpp"
#include "body/sinking.hpp"
#include "lint/carried.hpp"
#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kTightDepthMm = 10;
constexpr double kLooseDepthMm = 50;

struct Sinking {
    BoneIndex bone = kNoBone;
    std::vector<double> depths_mm;  ///< Beyond `allowed_mm`.
    double allowed_mm = 0;
};

/// Animators let a kneeling or lying body sink. And a leg with no foot stands on its tip, so a corner dips as
/// it swings.
bool counts_by_its_middle(const Motion& motion, const Volume& part) {
    return motion.is_finished_work() || std::ranges::any_of(motion.body.legs, [&part](const Leg& leg) {
               return leg.end == kNoBone && leg.tip_bone == part.bone;
           });
}

/// The parts of one limb, or of the trunk and head, are told as one: the deepest.
std::vector<Sinking> sinking_of_body(const Motion& motion, const Ground& ground) {
    const Body& body = motion.body;
    const int last = motion.last_acted_frame();
    struct Gauge {
        const Volume* part;
        double allowed;
        double reach;  ///< From its joint.
        bool by_middle;
        std::vector<double> depths_mm;
    };
    std::vector<Gauge> gauges;
    for (const Volume& part : motion.volumes().parts) {
        if (!must_stay_above_ground(part)) continue;
        gauges.push_back({&part, depth_of_lying(body, part),
                          (part.hull.centre() - body.skeleton().rest_position(part.bone)).norm() + part.reach,
                          counts_by_its_middle(motion, part)});
    }
    PoseView pose(motion.skeleton(), motion.clip);
    for (int frame = 0; frame <= last; ++frame) {
        pose.go_to({frame});
        for (Gauge& gauge : gauges) {
            const Vec3& joint = pose.position(gauge.part->bone);
            if (joint.y() - ground.height_at(joint) > gauge.reach) continue;
            const Placement placed = placement_of(pose, gauge.part->bone);
            const Vec3 point = gauge.by_middle ? placed * gauge.part->hull.centre()
                                               : underside_of(*gauge.part, placed, ground).point;
            const double depth = ground.height_at(point) - point.y();
            if (depth <= gauge.allowed || is_hidden(*gauge.part, pose)) continue;
            gauge.depths_mm.resize(last + 1);
            gauge.depths_mm[frame] = 1000 * (depth - gauge.allowed);
        }
    }
    std::map<std::pair<bool, int>, Sinking> worst;
    for (Gauge& gauge : gauges) {
        if (gauge.depths_mm.empty()) continue;
        Sinking& known = worst[{is_of_a_leg(gauge.part->region), gauge.part->limb}];
        if (known.depths_mm.empty() || std::ranges::max(gauge.depths_mm) > std::ranges::max(known.depths_mm))
            known = {gauge.part->bone, std::move(gauge.depths_mm), 1000 * gauge.allowed};
    }
    std::vector<Sinking> parts;
    parts.reserve(worst.size());
    for (auto& entry : worst) parts.push_back(std::move(entry.second));
    return parts;
}

/// Animators let a toe or a heel dip into the floor, where nobody sees it, so their feet count by the middle.
double depth_of_sole(const Motion& motion, const Ground& ground, const SolePoints& sole) {
    if (!motion.is_finished_work() || motion.thresholds.contains(Code::GroundPenetration))
        return -ground.clearance(sole);
    const Vec3 middle = (sole.points[0] + sole.points[2]) / 2;
    return ground.height_at(middle) - middle.y();
}

std::string help_for_sinking(const Motion& motion, bool is_foot) {
    if (!motion.author) return {};
    if (!is_foot && motion.author->spec.ik_hints.avoids_body.value_or(false))
        return "raise the body, or bend it less";
    if (!is_foot) return R"(raise the body, bend it less, or add "ik_hints": {"body": "avoid"})";
    if (!motion.minds_the_ground)
        return R"(keep the feet on the ground with "ik_hints": {"feet": "ground_contact"})";
    return "raise the foot; a foot's target is its ankle, whose height `animspec inspect` gives";
}

/// It may be as deep as where it was taken from, as a spade in the earth is.
void check_carried_depth(Motion& motion, const Ground& ground, const Carried& carried) {
    PoseView pose(motion.skeleton(), motion.clip);
    const auto depth_mm = [&](int frame) {
        pose.go_to({frame});
        return 1000 * underside_of(carried.volume, placement_of(pose, carried.carry.bone), ground).depth;
    };
    std::vector<double> depths_mm(motion.last_acted_frame() + 1);
    for (int frame = 0; frame < std::ssize(depths_mm); ++frame) {
        if (carried.holds_at(frame)) depths_mm[frame] = depth_mm(frame);
    }
    const double excused = carried.was_taken() ? std::max(depth_mm(carried.carry.first), 0.0) : 0;
    const std::optional<Excess> excess =
        worst_excess(depths_mm, excused + 1000 * motion.limit(Code::GroundPenetration, kLooseDepthMm));
    if (!excess) return;
    Diagnostic& finding = motion.report(Code::GroundPenetration, carried.carry.bone, *excess, "mm",
                                        goes_in_words(carried.volume), " below the ground");
    finding.origin = cause_of_place(motion, carried.carry.bone, excess->worst_frame);
    finding.help = R"(carry it higher, or turn it with a "rotation")";
}

}  // namespace

void check_penetration(Motion& motion) {
    if (motion.body.legs.empty()) return;
    Ground ground = motion.ground;
    // A rig that rests above the origin may be lowered onto it.
    if (motion.author)
        ground.level +=
            std::clamp(motion.author->program.ground_offset, -std::max(motion.body.ground, 0.0), 0.0);
    std::vector<Sinking> parts;
    const std::size_t feet = motion.feet_have_ground() ? motion.body.legs.size() : 0;
    for (std::size_t leg = 0; leg < feet; ++leg) {
        Sinking& foot = parts.emplace_back(Sinking{foot_of(motion.body.legs[leg])});
        for (const SolePoints& sole : motion.soles[leg])
            foot.depths_mm.push_back(1000 * depth_of_sole(motion, ground, sole));
    }
    if (motion.feet_have_ground() ||
        (!motion.body.is_creature() && has_a_floor(motion.body, motion.clip, ground))) {
        for (Sinking& part : sinking_of_body(motion, ground)) parts.push_back(std::move(part));
        for (const Carried& carried : carried_props(motion)) check_carried_depth(motion, ground, carried);
    }

    const double tight = 1000 * motion.limit(Code::GroundPenetration, kTightDepthMm);
    const double limit =
        motion.minds_the_ground ? tight : std::max(tight, 1000 * motion.metres(kLooseDepthMm));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Sinking& part = parts[i];
        motion.measure("ground_penetration_mm",
                       *std::max_element(part.depths_mm.begin(), part.depths_mm.end()));
        std::optional<Excess> excess = worst_excess(part.depths_mm, tight);
        if (!excess || (excess->size <= limit && !motion.author)) continue;
        const bool is_slight = excess->size <= limit;
        excess->size += part.allowed_mm;
        Diagnostic& finding =
            motion.report(Code::GroundPenetration, part.bone, *excess, "mm", "goes", " below the ground");
        finding.origin = cause_of_place(motion, part.bone, excess->worst_frame);
        finding.help = help_for_sinking(motion, i < feet);
        if (is_slight) finding.severity = Severity::Note;
    }
}

}  // namespace animspec::lint
