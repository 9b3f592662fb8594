#include <algorithm>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kTightDepthMm = 10;
constexpr double kLooseDepthMm = 50;

struct Sinking {
    BoneIndex bone;
    std::vector<double> depths_mm;
};

std::vector<Sinking> sinking_of_body(const Motion& motion, const Ground& ground) {
    const Body& body = motion.body;
    std::vector<Sinking> parts;
    std::vector<Vec3> tips;
    for (const Role role :
         {Role{Part::Hips}, Role{Part::Head}, Role{Part::Hand, Side::Left}, Role{Part::Hand, Side::Right}}) {
        const BoneIndex bone = body.bone(role.part, role.side);
        // On the simplest rigs, the bone that serves as hips lies on the ground.
        if (bone == kNoBone || body.skeleton().rest_position(bone).y() - body.ground < body.hip_height / 10)
            continue;
        parts.push_back({bone});
        const std::optional<Vec3> tip = role.part == Part::Hips ? std::nullopt : body.tip(bone);
        tips.push_back(tip ? body.skeleton().rest_world()[bone].point_to_local(*tip) : Vec3::Zero());
    }
    const auto depth = [&ground](const Vec3& point) { return 1000 * (ground.height_at(point) - point.y()); };
    PoseView pose(motion.skeleton(), motion.clip);
    for (int frame = 0; frame <= motion.clip.last_frame(); ++frame) {
        pose.go_to({frame});
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const WorldTransform& world = pose.world(parts[i].bone);
            parts[i].depths_mm.push_back(
                std::max(depth(world.position), depth(world.point_to_world(tips[i]))));
        }
    }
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
    if (!is_foot) return "raise the body, or bend it less";
    if (!motion.minds_the_ground)
        return R"(keep the feet on the ground with "ik_hints": {"feet": "ground_contact"})";
    return "raise the foot; a foot's target is its ankle, whose height `animspec inspect` gives";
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
    for (Sinking& part : sinking_of_body(motion, ground)) parts.push_back(std::move(part));

    const double tight = 1000 * motion.limit(Code::GroundPenetration, kTightDepthMm);
    const double limit =
        motion.minds_the_ground ? tight : std::max(tight, 1000 * motion.metres(kLooseDepthMm));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Sinking& part = parts[i];
        motion.measure("ground_penetration_mm",
                       *std::max_element(part.depths_mm.begin(), part.depths_mm.end()));
        const std::optional<Excess> excess = worst_excess(part.depths_mm, tight);
        if (!excess || (excess->size <= limit && !motion.author)) continue;
        Diagnostic& finding =
            motion.report(Code::GroundPenetration, part.bone, *excess, "mm", "goes", " below the ground");
        finding.origin = cause_of_place(motion, part.bone, excess->worst_frame);
        finding.help = help_for_sinking(motion, i < feet);
        if (excess->size <= limit) finding.severity = Severity::Note;
    }
}

}  // namespace animspec::lint
