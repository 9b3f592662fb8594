#include "export/reduce/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "export/reduce/curve.hpp"

namespace animspec::reduction {

Timeline timeline_of(const std::vector<Track>& dense) {
    std::vector<float> times;
    for (const Track& track : dense) {
        std::vector<float> merged;
        std::set_union(times.begin(), times.end(), track.times.begin(), track.times.end(),
                       std::back_inserter(merged));
        times = std::move(merged);
    }
    Timeline line;
    for (std::size_t key = 0; key < times.size(); ++key) {
        line.keyable.push_back(static_cast<int>(line.seconds.size()));
        line.seconds.push_back(times[key]);
        if (key + 1 == times.size()) break;
        const bool is_hold = is_hold_time(times[key], times[key + 1]);
        line.has_snaps = line.has_snaps || is_hold;
        for (int check = 1; check < kChecksPerFrame && !is_hold; ++check)
            line.seconds.push_back(
                std::lerp(double{times[key]}, double{times[key + 1]}, 1.0 * check / kChecksPerFrame));
    }
    return line;
}

Instants popular_instants(const Timeline& line, const std::vector<Track>& tracks) {
    constexpr double kFew = 0.15;
    std::map<double, int> keys_at;
    int thinned = 0;
    for (const Track& track : tracks) {
        const std::size_t keys = track.times.size();
        if (track.interpolation != Interpolation::Linear || keys <= 2 || keys == line.keyable.size())
            continue;
        ++thinned;
        for (const float seconds : track.times) ++keys_at[seconds];
    }
    Instants popular = line.keyable;
    std::erase_if(popular, [&](int instant) {
        return instant != 0 && instant != line.keyable.back() &&
               keys_at[line.seconds[instant]] <= kFew * thinned;
    });
    return popular;
}

}  // namespace animspec::reduction
