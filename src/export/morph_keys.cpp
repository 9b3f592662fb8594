#include "export/morph_keys.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>

#include "export/expressions.hpp"
#include "export/reduce/curve.hpp"

namespace animspec {
namespace {

constexpr double kMorphReachM = 0.1;

struct FaceSample {
    float seconds = 0;
    Eigen::ArrayXf weights;
};

std::vector<FaceSample> sample_face(const Morphs& morphs, const Clip& clip, const std::vector<int>& group,
                                    double end_seconds) {
    const std::vector<float> times = reduction::frame_times(clip, end_seconds);
    std::vector<FaceSample> samples;
    for (const Moment moment : clip.moments()) {
        const float seconds = moment.before_snap
                                  ? reduction::hold_time(times[moment.frame - 1], times[moment.frame])
                                  : times[moment.frame];
        FaceSample& sample = samples.emplace_back(FaceSample{seconds, Eigen::ArrayXf(group.size())});
        for (int i = 0; i < std::ssize(group); ++i)
            sample.weights[i] = morphs[group[i]].rest + clip.morph_offset(group[i], moment);
    }
    return samples;
}

/// The last sample that a straight line from `first` reaches. The slopes that stay near every sample on the
/// way narrow as it goes.
std::size_t end_of_line(const std::vector<FaceSample>& samples, std::size_t first, double tolerance) {
    const FaceSample& start = samples[first];
    Eigen::ArrayXd high = Eigen::ArrayXd::Constant(start.weights.size(), std::numeric_limits<double>::max());
    Eigen::ArrayXd low = -high;
    for (std::size_t next = first + 1; next < samples.size(); ++next) {
        const double span = static_cast<double>(samples[next].seconds) - start.seconds;
        const Eigen::ArrayXd slope = (samples[next].weights - start.weights).cast<double>() / span;
        if (next > first + 1 && (tolerance <= 0 || (slope < low).any() || (slope > high).any()))
            return next - 1;
        low = low.max(slope - tolerance / span);
        high = high.min(slope + tolerance / span);
    }
    return samples.size() - 1;
}

}  // namespace

std::vector<MorphTrack> reduce_morphs(const Morphs& morphs, const Clip& clip, const std::vector<int>& group,
                                      const ReduceOptions& options) {
    if (group.empty()) return {};
    const std::vector<FaceSample> samples = sample_face(morphs, clip, group, options.end_seconds);
    std::vector<std::size_t> keys{0};
    while (keys.back() + 1 < samples.size())
        keys.push_back(end_of_line(samples, keys.back(), options.tolerance_m / kMorphReachM));
    std::vector<MorphTrack> tracks;
    for (int i = 0; i < std::ssize(group); ++i) {
        MorphTrack& track = tracks.emplace_back(MorphTrack{group[i]});
        for (const std::size_t key : keys) {
            track.times.push_back(samples[key].seconds);
            track.values.push_back(samples[key].weights[i]);
        }
    }
    return tracks;
}

std::set<BoneIndex> holders_of(const Morphs& morphs, const std::vector<int>& keyed) {
    std::set<BoneIndex> holders;
    for (const int morph : keyed) {
        if (!morphs[morph].is_expression()) holders.insert(morphs[morph].holder);
        for (const Morph::Bind& bind : morphs[morph].binds) holders.insert(morphs[bind.morph].holder);
    }
    return holders;
}

std::vector<MorphTrack> target_tracks(const Morphs& morphs, const Clip& clip,
                                      const std::set<BoneIndex>& holders, bool is_difference,
                                      const ReduceOptions& options) {
    if (holders.empty()) return {};
    std::map<BoneIndex, std::vector<int>> groups;
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        if (holders.contains(morphs[morph].holder)) groups[morphs[morph].holder].push_back(morph);
    }
    const Clip face = without_expressions(morphs, clip, is_difference);
    std::vector<MorphTrack> tracks;
    for (const auto& [holder, group] : groups)
        std::ranges::move(reduce_morphs(morphs, face, group, options), std::back_inserter(tracks));
    return tracks;
}

}  // namespace animspec
