#include "formats/fbx/motion/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace animspec::fbx {
namespace {

// Shares of a frame.
constexpr double kLengthOfJump = 0.01;
constexpr double kSameMoment = 0.001;
constexpr double kLeastSparseGap = 1.5;

/// Over two hours at 120 frames a second.
constexpr double kMostFrames = 1e6;

double ticks_per_frame(const Settings& settings) {
    constexpr double kHighestRate = 240;
    const double fps = settings.fps.value_or(30);
    return settings.ticks_per_second / fps * std::ceil(fps / kHighestRate);
}

std::vector<double> marks_of(const Curve& curve, double jump) {
    const std::vector<Key>& keys = curve.keys();
    std::vector<double> marks;
    marks.reserve(keys.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        marks.push_back(keys[key].tick);
        if (key + 1 == keys.size()) break;
        const Key& next = keys[key + 1];
        if (next.value == keys[key].value || next.tick - keys[key].tick <= jump) continue;
        if (keys[key].segment == Segment::Hold) marks.push_back(next.tick - jump);
        if (keys[key].segment == Segment::HoldNext) marks.push_back(keys[key].tick + jump);
    }
    return marks;
}

std::vector<double> marks_of(const std::vector<const Curve*>& curves, double jump, Budget& budget) {
    std::vector<double> all;
    for (const Curve* curve : curves) {
        budget.spend(static_cast<double>(all.size() + curve->keys().size()), "curves");
        const std::vector<double> own = marks_of(*curve, jump);
        if (own == all) continue;
        std::vector<double> both;
        std::set_union(all.begin(), all.end(), own.begin(), own.end(), std::back_inserter(both));
        all = std::move(both);
    }
    return all;
}

}  // namespace

std::vector<Moment> timeline_of(const Inputs& inputs, std::size_t width, const Stack& stack,
                                const Settings& settings, Budget& budget) {
    if (stack.start == stack.stop) return {{stack.start}};
    if (inputs.changing.empty()) return {{stack.start}, {stack.stop}};
    const double frame = ticks_per_frame(settings);
    const double frames = (stack.stop - stack.start) / frame;
    if (frames > kMostFrames) {
        throw Failure(Code::LimitExceeded,
                      "the take " + in_quotes(stack.name) + " has " + format_number(frames, 0) +
                          " frames, which are too many to read",
                      "export it again with a shorter range of frames");
    }
    const double slack = kSameMoment * frame;
    std::vector<double> marks = marks_of(inputs.changing, kLengthOfJump * frame, budget);
    std::erase_if(marks, [&](double mark) { return mark <= stack.start || mark >= stack.stop - slack; });
    marks.push_back(stack.stop);
    const double most = std::max(frames, static_cast<double>(marks.size()));
    const std::size_t cost = width + inputs.changing.size() + inputs.count / 4;
    budget.spend(most * static_cast<double>(cost), "takes");

    std::vector<Moment> moments{{stack.start}};
    std::int64_t next_frame = 1;
    for (const double mark : marks) {
        const double previous = moments.back().tick;
        if (mark <= previous + slack && mark != stack.stop) continue;
        const bool is_sparse = mark - previous > kLeastSparseGap * frame;
        moments.back().is_between_sparse_keys = is_sparse;
        for (;; ++next_frame) {
            const double tick = stack.start + std::round(static_cast<double>(next_frame) * frame);
            if (tick >= mark - slack) break;
            if (tick > previous + slack) moments.push_back({tick, is_sparse});
        }
        moments.push_back({mark});
    }
    return moments;
}

void push_time(std::vector<float>& times, float seconds) {
    constexpr float kLater = std::numeric_limits<float>::infinity();
    times.push_back(times.empty() || seconds > times.back() ? seconds : std::nextafter(times.back(), kLater));
}

}  // namespace animspec::fbx
