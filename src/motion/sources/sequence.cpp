#include <algorithm>

#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

double weight_of(const Strip& strip, double time) {
    if (time < strip.start || time >= strip.end) return 0;
    const double in = strip.fade_in > 0 ? (time - strip.start) / strip.fade_in : 1;
    const double out = strip.fade_out > 0 ? (strip.end - 1 - time) / strip.fade_out : 1;
    return std::clamp(std::min(in, out), 0.0, 1.0);
}

struct Timetable {
    std::vector<Source> sources;
    std::vector<Strip> strips;
};

/// Strips that touch or overlap hand over to each other. Beside a gap, they fade from and to neutral.
std::vector<Strip> strips_of(const std::vector<const StripSpec*>& written, const std::vector<Source>& sources,
                             bool ends_the_clip) {
    std::vector<Strip> strips;
    for (std::size_t i = 0; i < written.size(); ++i) {
        const FrameRange& frames = written[i]->frames.value;
        const double fade = written[i]->fade_frames.value_or(0);
        const bool is_last = i + 1 == written.size();
        Strip strip{&sources[i],
                    written[i]->loop.value_or(sources[i].loops),
                    static_cast<double>(frames.first),
                    frames.last + 1.0,
                    frames.first > 0 || i > 0 ? fade : 0,
                    is_last && ends_the_clip ? 0 : fade};
        if (i > 0 && strips.back().end >= strip.start) {
            Strip& before = strips.back();
            if (!written[i]->fade_frames)
                strip.fade_in = std::max(std::min(before.end, strip.end) - 1 - strip.start, 0.0);
            before.end = std::max(before.end, strip.start + strip.fade_in);
            before.fade_out = before.end > strip.end ? before.fade_out : 0;
        }
        strips.push_back(strip);
    }
    freeze_buried_strips(strips);
    return strips;
}

}  // namespace

void freeze_buried_strips(std::vector<Strip>& strips) {
    constexpr std::ptrdiff_t kMostAtOnce = 8;
    for (auto strip = strips.begin(); strips.end() - strip > kMostAtOnce; ++strip) {
        const auto outlasts = [&strip](const Strip& later) { return later.end >= strip->end; };
        if (std::all_of(strip + 1, strip + 1 + kMostAtOnce, outlasts))
            strip->freezes = strip[kMostAtOnce].start;
    }
}

std::vector<SourceFrame> play_strips(const Stage& stage, const std::vector<Strip>& strips,
                                     const std::vector<Tick>& ticks) {
    std::vector<SourceFrame> frames(ticks.size(), SourceFrame{*stage.neutral});
    const auto earlier = [](const Tick& a, const Tick& b) { return a.time < b.time; };
    const bool in_order = std::is_sorted(ticks.begin(), ticks.end(), earlier);
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        std::vector<Tick> own;
        std::vector<std::size_t> heard;
        std::size_t i = in_order ? std::lower_bound(ticks.begin(), ticks.end(), Tick{strip.start}, earlier) -
                                       ticks.begin()
                                 : 0;
        const auto is_over = [&strip](double time) { return time >= strip.end || time > strip.freezes; };
        for (; i < ticks.size() && !(in_order && is_over(ticks[i].time)); ++i) {
            const double time = ticks[i].time - strip.start;
            if (time < 0 || is_over(ticks[i].time)) continue;
            own.push_back({time, std::min(ticks[i].elapsed, time), ticks[i].moment});
            heard.push_back(i);
        }
        const std::vector<SourceFrame> played = strip.source->play(own, strip.repeats);
        for (std::size_t k = 0; k < heard.size(); ++k)
            mix_in(stage, frames[heard[k]], played[k], weight_of(strip, ticks[heard[k]].time));
        // The next strip holds the mix in its turn, once it has frozen too.
        for (; i > 0 && i < ticks.size() && ticks[i].time < strip.end &&
               ticks[i].time <= strips[index + 1].freezes;
             ++i)
            frames[i] = {frames[i - 1].pose};
    }
    return frames;
}

std::optional<Source> bind_sequence(SourceBinder& sources, const SourceSpec& spec) {
    std::vector<const StripSpec*> written;
    written.reserve(spec.sequence.size());
    for (const StripSpec& strip : spec.sequence) written.push_back(&strip);
    std::stable_sort(written.begin(), written.end(), [](const StripSpec* a, const StripSpec* b) {
        return a->frames.value.first < b->frames.value.first;
    });
    const Program& program = sources.binder.program;
    Source whole{.may_snap = true, .neutral = program.neutral_kind};
    const auto table = std::make_shared<Timetable>();
    for (const StripSpec* strip : written) {
        if (auto source = sources.bind(strip->source))
            inherit(whole, table->sources.emplace_back(std::move(*source)));
        whole.length = std::max<double>(whole.length, strip->frames.value.last);
    }
    if (table->sources.size() < written.size()) return std::nullopt;
    const auto& duration = sources.binder.spec.duration_frames;
    table->strips = strips_of(written, table->sources, !duration || duration->value <= whole.length + 1);
    whole.play = [table, length = whole.length, stage = Stage(program)](std::vector<Tick> ticks,
                                                                        bool repeats) {
        for (Tick& tick : ticks) tick = repeats ? within(tick, length, true) : tick;
        return play_strips(stage, table->strips, ticks);
    };
    whole.fills_any_length = true;
    return whole;
}

}  // namespace animspec
