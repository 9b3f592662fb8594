#include <algorithm>
#include <cmath>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kTightSlideMm = 5;
constexpr double kLooseSlideMm = 100;

/// How far a foot has strayed from the ground's pace at each frame since it came down, in millimetres.
std::vector<double> strays_mm(const Motion& motion, std::size_t leg) {
    const Contacts& contacts = motion.take.contacts;
    const int last = motion.last_acted_frame();
    std::vector<double> strays(motion.clip.frame_count());
    Vec3 stray = Vec3::Zero();
    for (int frame = 1; frame <= last; ++frame) {
        const Vec3 pace = contacts.pace_at(frame);
        stray += motion.ground.slip(motion.soles[leg][frame - 1], motion.soles[leg][frame], pace) - pace;
        if (!contacts.down[leg][frame - 1] || !contacts.down[leg][frame] || motion.clip.snaps_at(frame))
            stray.setZero();
        strays[frame] = 1000 * stray.norm();
    }
    return strays;
}

std::string help_for_slide(const Motion& motion, bool walks_in_place) {
    if (!motion.author) return {};
    if (!motion.minds_the_ground) return R"(plant the feet with "ik_hints": {"feet": "ground_contact"})";
    if (walks_in_place) return "while a foot is down, move it at one speed, the same for every foot";
    return "lift the foot before it moves, keep the hips within its reach, or list it in \"contacts\"";
}

}  // namespace

void check_foot_slide(Motion& motion) {
    if (!motion.minds_the_ground && !motion.intent_is("idle")) return;
    if (!motion.feet_have_ground()) return;
    const bool walks_in_place = !motion.take.contacts.pace.empty();
    const double tight = 1000 * motion.limit(Code::FootSlide, kTightSlideMm);
    const double limit =
        motion.minds_the_ground ? tight : std::max(tight, 1000 * motion.metres(kLooseSlideMm));
    for (std::size_t leg = 0; leg < motion.body.legs.size(); ++leg) {
        const std::vector<double> strays = strays_mm(motion, leg);
        motion.measure("foot_slide_mm", *std::max_element(strays.begin(), strays.end()));
        const std::optional<Excess> excess = worst_excess(strays, tight);
        if (!excess || (excess->size <= limit && !motion.author)) continue;
        const BoneIndex foot = foot_of(motion.body.legs[leg]);
        Diagnostic& finding = motion.report(Code::FootSlide, foot, *excess, "mm", "slides",
                                            walks_in_place ? " from a steady pace" : " along the ground");
        finding.origin = cause_of_place(motion, motion.body.legs[leg].tip_bone, excess->worst_frame);
        finding.help = help_for_slide(motion, walks_in_place);
        if (excess->size <= limit) finding.severity = Severity::Note;
    }
}

}  // namespace animspec::lint
