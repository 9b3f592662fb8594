#include <algorithm>
#include <cmath>

#include "lint/motion.hpp"

namespace animspec::lint {
namespace {

constexpr double kTightSlideMm = 5;
constexpr double kLooseSlideMm = 100;
constexpr double kTightContactMm = 10;
constexpr double kLooseContactMm = 50;
/// A foot that has risen this far from where it stood is leaving, and is free to move.
constexpr double kLiftOffMm = 1;

/// For each frame, whether a foot bears on the ground.
std::vector<bool> contact_of(const Motion& motion, const Ground& ground, std::size_t leg) {
    std::vector<double> heights;
    for (const SolePoints& sole : motion.soles[leg]) heights.push_back(std::max(0.0, ground.clearance(sole)));
    const double near = motion.metres(motion.minds_the_ground ? kTightContactMm : kLooseContactMm);
    std::vector<bool> contact(heights.size());
    for (auto first = heights.begin(); first != heights.end();) {
        const auto last = std::find_if(first, heights.end(), [near](double height) { return height > near; });
        const double highest = first == last || !motion.minds_the_ground
                                   ? near
                                   : *std::min_element(first, last) + motion.metres(kLiftOffMm);
        for (; first != last; ++first) contact[first - heights.begin()] = *first <= highest;
        if (first != heights.end()) ++first;
    }
    return contact;
}

class SlideMeter {
public:
    explicit SlideMeter(const Motion& motion) : motion_(motion), ground_(motion.ground) {
        if (motion.author) ground_.level += motion.author->program.ground_offset;
        for (std::size_t leg = 0; leg < motion.legs.size(); ++leg)
            contacts_.push_back(contact_of(motion, ground_, leg));
        pace_ = pace_in_place();
    }

    bool walks_in_place() const { return !pace_.isZero(); }

    /// How far a foot has strayed at each frame since it came down, in millimetres.
    std::vector<double> strays_mm(std::size_t leg) const {
        std::vector<double> strays(motion_.clip.poses.size());
        Vec3 stray = Vec3::Zero();
        for (int frame = 1; frame <= motion_.clip.last_frame(); ++frame) {
            stray = stays_down(leg, frame) ? Vec3(stray + slip(leg, frame, pace_) - pace_) : Vec3::Zero();
            strays[frame] = 1000 * stray.norm();
        }
        return strays;
    }

private:
    bool stays_down(std::size_t leg, int frame) const {
        if (motion_.author && motion_.author->program.is_limp_at(frame)) return false;
        return contacts_[leg][frame - 1] && contacts_[leg][frame] && !motion_.clip.snaps_at(frame);
    }
    Vec3 slip(std::size_t leg, int frame, const Vec3& expected) const {
        return ground_.slip(motion_.soles[leg][frame - 1], motion_.soles[leg][frame], expected);
    }

    /// How far the ground passes in a frame, if every foot is lifted and carried the same way. Else zero.
    Vec3 pace_in_place() const {
        std::vector<Stride> strides(contacts_.size());
        for (std::size_t leg = 0; leg < contacts_.size(); ++leg) {
            if (std::count(contacts_[leg].begin(), contacts_[leg].end(), false) == 0) return Vec3::Zero();
            for (int frame = 1; frame <= motion_.clip.last_frame(); ++frame) {
                if (stays_down(leg, frame)) strides[leg].add(slip(leg, frame, Vec3::Zero()));
            }
        }
        return common_pace(strides, motion_.metres(4 * kTightSlideMm));
    }

    const Motion& motion_;
    Ground ground_;
    std::vector<std::vector<bool>> contacts_;
    Vec3 pace_ = Vec3::Zero();
};

std::string help_for_slide(const Motion& motion, bool walks_in_place) {
    if (!motion.author) return {};
    if (!motion.minds_the_ground) return R"(plant the feet with "ik_hints": {"feet": "ground_contact"})";
    if (walks_in_place) return "while a foot is down, move it at one speed, the same for every foot";
    return "lift the foot before it moves, keep the hips within its reach, or list it in \"contacts\"";
}

}  // namespace

void check_foot_slide(Motion& motion) {
    if (!motion.minds_the_ground && !motion.intent_is("idle")) return;
    const SlideMeter meter(motion);
    const double tight = 1000 * motion.limit(Code::FootSlide, kTightSlideMm);
    const double limit =
        motion.minds_the_ground ? tight : std::max(tight, 1000 * motion.metres(kLooseSlideMm));
    for (std::size_t leg = 0; leg < motion.legs.size(); ++leg) {
        const std::vector<double> strays = meter.strays_mm(leg);
        motion.measure("foot_slide_mm", *std::max_element(strays.begin(), strays.end()));
        const std::optional<Excess> excess = worst_excess(strays, tight);
        if (!excess || (excess->size <= limit && !motion.author)) continue;
        const BoneIndex foot = foot_of(motion.legs[leg]);
        Diagnostic& finding =
            motion.report(Code::FootSlide, foot, *excess, "mm", "slides",
                          meter.walks_in_place() ? " from a steady pace" : " along the ground");
        finding.origin = cause_of_place(motion, motion.legs[leg].tip_bone, excess->worst_frame);
        finding.help = help_for_slide(motion, meter.walks_in_place());
        if (excess->size <= limit) finding.severity = Severity::Note;
    }
}

}  // namespace animspec::lint
