#include "motion/contacts/detect.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {
namespace {

/// A visit's footstep is where the foot first comes this low.
constexpr double kLandingHeight = 0.003;

/// Of each leg's sole at each sample, at the size of a person.
using Heights = std::vector<std::vector<double>>;

/// Metres that a foot slides or rises in a frame, on the stiller side of a sample. To push off is no slide.
double slide_at(const FootTracks& tracks, const ContactRule& rule, std::size_t leg, int i, const Vec3& pace) {
    double least = std::numeric_limits<double>::max();
    for (const int to : {i, i + 1}) {
        const std::optional<Vec3> slip = tracks.slip(leg, to, pace);
        if (!slip) continue;
        const Vec3 slide = *slip - pace;
        const double rise = rule.is_captured ? tracks.height(leg, to) - tracks.height(leg, to - 1) : 0;
        least = std::min(
            least, std::hypot(rise, (slide.dot(pace) > 0 ? across(slide, pace.normalized()) : slide).norm()));
    }
    return least;
}

/// Where heights are not to be trusted, the lowest feet bear the body if they are slow enough.
bool bears(const FootTracks& tracks, const ContactRule& rule, const Heights& heights, std::size_t leg, int i,
           double lowest, const Vec3& pace) {
    // Nothing else can be holding the body up, so this foot is down even if it skids.
    constexpr double kSkidOfLastFoot = 3;
    double others = std::numeric_limits<double>::max();
    for (std::size_t other = 0; other < heights.size(); ++other)
        others = other == leg ? others : std::min(others, heights[other][i]);
    if (heights[leg][i] > std::max(others, std::min(lowest, rule.rise)) + rule.rise) return false;
    const double slow = rule.slow * tracks.scale / tracks.samples.fps;
    const double skid = others > heights[leg][i] + rule.rise ? kSkidOfLastFoot * slow : 0;
    const double speed =
        pace.norm() +
        (tracks.travel.empty() ? 0 : tracks.travel[std::max(tracks.samples.moments[i].frame, 1)]);
    return slide_at(tracks, rule, leg, i, pace) < std::max(skid, slow + rule.share_of_speed * speed);
}

/// Noise makes a speed cross its limit for a moment. A brief touch counts only if the visit has no longer
/// one.
void drop_flickers(const Samples& samples, const Run& visit, std::vector<bool>& down) {
    constexpr double kBriefSeconds = 0.07;
    std::vector<Run> touches;
    int longest = 2;
    for (int i = visit.first; i <= visit.last(); ++i) {
        if (!down[samples.wrap(i)]) continue;
        if (touches.empty() || touches.back().last() != i - 1) touches.push_back({i, 0});
        longest = std::max(longest, ++touches.back().count);
    }
    std::optional<int> previous;
    for (const Run& touch : touches) {
        const bool is_cut_short = touch.first == 0 || touch.last() == samples.size() - 1;
        if (touch.count < longest && samples.seconds(touch) < kBriefSeconds && !is_cut_short) {
            samples.fill(down, touch, false);
            continue;
        }
        if (previous == touch.first - 2) down[samples.wrap(touch.first - 1)] = true;
        previous = touch.last();
    }
}

void detect_foot(const FootTracks& tracks, const ContactRule& rule, const Heights& all, std::size_t leg,
                 Contacts& contacts) {
    const Samples& samples = tracks.samples;
    const std::vector<double>& heights = all[leg];
    std::vector<bool> visiting(samples.size());
    for (int i = 0; i < samples.size(); ++i) visiting[i] = heights[i] <= rule.near;
    std::vector<bool>& down = contacts.down.emplace_back(samples.size());
    std::vector<int>& landings = contacts.landings.emplace_back();
    for (const Run& visit : samples.runs(visiting)) {
        double lowest = rule.near;
        for (int i = visit.first; i <= visit.last(); ++i) lowest = std::min(lowest, heights[samples.wrap(i)]);
        bool has_landed = !samples.exists(visit.first - 1) || visit.count == samples.size();
        for (int k = visit.first; k <= visit.last(); ++k) {
            const int i = samples.wrap(k);
            down[i] = rule.goes_by_height() ? heights[i] <= lowest + rule.rise
                                            : bears(tracks, rule, all, leg, i, lowest, contacts.pace_at(i));
            if (has_landed || heights[i] >= kLandingHeight) continue;
            has_landed = true;
            landings.push_back(samples.cyclic ? samples.moments[i].frame % samples.last_frame
                                              : samples.moments[i].frame);
        }
        if (!rule.goes_by_height()) drop_flickers(samples, visit, down);
    }
}

}  // namespace

void FootTracks::follow(const Body& body, const Trajectory& trajectory) {
    if (!trajectory.travels()) return;
    travel.assign(1, 0);
    for (std::size_t i = 1; i < trajectory.places.size(); ++i)
        travel.push_back(horizontal(trajectory.places[i].shift - trajectory.places[i - 1].shift).norm());
    if (lap) lap = trajectory.lap_about(body.standing_point());
}

std::optional<SolePoints> FootTracks::sole_before(std::size_t leg, int i) const {
    if (!samples.flows_to(i)) return std::nullopt;
    const SolePoints& sole = soles[leg][samples.wrap(i - 1)];
    if (samples.wrap(i) > 0) return sole;
    if (!lap) return std::nullopt;
    const Place back = lap->inverse();
    return sole.placed(back.turn(), back.shift);
}

std::optional<Vec3> FootTracks::slip(std::size_t leg, int i, const Vec3& expected) const {
    const std::optional<SolePoints> from = sole_before(leg, i);
    return from ? std::optional(ground.slip(*from, soles[leg][samples.wrap(i)], expected)) : std::nullopt;
}

Contacts detect_contacts(const FootTracks& tracks, const ContactRule& rule, std::vector<Vec3> pace) {
    Contacts contacts{.pace = std::move(pace)};
    Heights heights(tracks.soles.size(), std::vector<double>(tracks.samples.size()));
    for (std::size_t leg = 0; leg < tracks.soles.size(); ++leg) {
        for (int i = 0; i < tracks.samples.size(); ++i)
            heights[leg][i] = std::max(tracks.height(leg, i), 0.0) / tracks.scale;
    }
    for (std::size_t leg = 0; leg < tracks.soles.size(); ++leg)
        detect_foot(tracks, rule, heights, leg, contacts);
    if (contacts.pace.empty() || rule.is_captured) return contacts;
    if (std::vector<Vec3> exact = steady_pace(tracks, contacts.down); !exact.empty())
        contacts.pace = std::move(exact);
    return contacts;
}

}  // namespace animspec
