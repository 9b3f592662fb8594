// Sources whose time does not simply run on: `reverse` and `time`.
#include <algorithm>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

/// A source, played once and in order through all the times that are wanted of it.
class Replay {
public:
    Replay(const Source& source, const std::map<double, Moment>& times) {
        std::vector<Tick> ticks;
        ticks.reserve(times.size());
        for (const auto& [time, moment] : times)
            ticks.push_back({time, time - (ticks.empty() ? 0 : ticks.back().time), moment});
        std::vector<SourceFrame> played = source.play(ticks, source.loops);
        Place place;
        for (std::size_t i = 0; i < ticks.size(); ++i) {
            for (Cue& cue : played[i].cues) {
                if (i == 0 || cue.ago < ticks[i].elapsed - kTimeRounding)
                    cues_.emplace(ticks[i].time - cue.ago, std::move(cue.name));
            }
            place = place * played[i].step;
            frames_[ticks[i].time] = {std::move(played[i].pose), place, {}, std::move(played[i].face)};
        }
    }

    /// What happens as the source's time goes from `from` to `to`, either way, in `tick`.
    SourceFrame between(double from, double to, const Tick& tick) const {
        SourceFrame frame = frames_.at(to);
        frame.step = frames_.at(from).step.inverse() * frame.step;
        const auto end = cues_.upper_bound(std::max(from, to) + kTimeRounding);
        for (auto cue = cues_.lower_bound(std::min(from, to) - kTimeRounding); cue != end; ++cue) {
            // A hold fires what it holds on once. Played backward, a landing is a lift.
            const bool was_reached_before = std::abs(cue->first - from) <= kTimeRounding && tick.time > 0;
            if (was_reached_before || (to < from && cue->second.starts_with(kFootstep))) continue;
            frame.cues.push_back(
                {cue->second,
                 to == from ? 0 : tick.elapsed * std::clamp((to - cue->first) / (to - from), 0.0, 1.0)});
        }
        return frame;
    }

private:
    std::map<double, SourceFrame> frames_;  ///< Each step is all the travel so far.
    std::multimap<double, std::string> cues_;
};

/// `time_of` gives the inner time for one of ours, and changes direction only at the `cuts`.
Source rescheduled(const Source& inner, double length, const std::vector<double>& cuts,
                   const std::function<double(double)>& time_of) {
    const PlayTicks play_pieces = [inner, time_of](const std::vector<Tick>& ticks) {
        std::map<double, Moment> times;
        for (const Tick& tick : ticks) {
            times.emplace(time_of(tick.time - tick.elapsed), tick.moment);
            times.emplace(time_of(tick.time), tick.moment);
        }
        const Replay replay(inner, times);
        return collect<SourceFrame>(ticks, [&](const Tick& tick) {
            return replay.between(time_of(tick.time - tick.elapsed), time_of(tick.time), tick);
        });
    };
    Source other = inner;
    other.length = length;
    other.fills_any_length = false;
    if (inner.carrier != kNoBone)
        other.start = inner.start * frame_reached(inner, time_of(0), inner.loops).step;
    other.play = [length, cuts, play_pieces](const std::vector<Tick>& ticks, bool repeats) {
        return play_laps(ticks, length, repeats,
                         [&](const std::vector<Tick>& own) { return play_between(own, cuts, play_pieces); });
    };
    return other;
}

}  // namespace

Source reversed(const Source& inner) {
    return rescheduled(inner, inner.length, {}, [length = inner.length](double time) {
        return std::clamp(length - time, 0.0, length);
    });
}

Source timed_by_keys(Binder& binder, const std::vector<NumberKey>& keys, const Source& inner) {
    for (const NumberKey& key : keys) {
        if (inner.loops || key.value <= inner.length + 1) continue;
        binder.diagnostics.add(Code::FrameOutOfRange, key.origin / "value",
                               "this key shows frame " + format_number(key.value) +
                                   ", but the source has only " + format_number(inner.length, 1),
                               R"(its frames count in this spec's fps, after "trim" and "speed")");
    }
    Source other = rescheduled(inner, keys.back().frame, collect<double>(keys, &NumberKey::frame),
                               [keys](double time) { return value_at(keys, time); });
    other.loops = false;
    return other;
}

}  // namespace animspec
