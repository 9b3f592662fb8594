#include "motion/gait/course.hpp"

#include <algorithm>
#include <cmath>

#include "base/lists.hpp"

namespace animspec {

Place Course::at(double sample) const {
    const double inside = std::clamp(sample, 0.0, size() - 1.0);
    const int before = std::min(static_cast<int>(inside), size() - 2);
    return blend(places[before], places[before + 1], inside - before);
}

bool Course::is_ring() const {
    return cyclic && !contains(rests, true);
}

Course with_margins(const Course& course, double least_frames) {
    const int last = course.last_frame();
    const int margin = course.cyclic ? last * std::max(2, static_cast<int>(std::ceil(least_frames / last)))
                                     : static_cast<int>(std::ceil(least_frames));
    const auto frame_like = [&](int frame) {
        return course.cyclic ? (frame % last + last) % last : std::clamp(frame, 0, last);
    };
    const auto step_from = [&](int frame) {
        if (!course.cyclic && course.rests[frame_like(frame)]) return Place{};
        const int from = std::min(frame_like(frame), last - 1);
        return course.places[from].inverse() * course.places[from + 1];
    };
    Course longer{
        std::vector<Place>(course.size() + 2 * static_cast<std::size_t>(margin)), {}, course.cyclic, margin};
    std::ranges::copy(course.places, longer.places.begin() + margin);
    for (int k = margin; k > 0; --k)
        longer.places[k - 1] = longer.places[k] * step_from(k - 1 - margin).inverse();
    for (int k = margin + last; k + 1 < longer.size(); ++k)
        longer.places[k + 1] = longer.places[k] * step_from(k - margin);
    for (int k = 0; k < longer.size(); ++k) longer.rests.push_back(course.rests[frame_like(k - margin)]);
    return longer;
}

}  // namespace animspec
