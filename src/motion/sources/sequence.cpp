#include <algorithm>

#include "motion/sources/sources.hpp"
#include "motion/travel/trace.hpp"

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

/// A piece that takes up where the one before leaves off, as its file has it, is no new start: it stays
/// where it is beside that one.
void continue_if_cut_from(const Body& body, const Strip& before, double time, BoneIndex carrier,
                          Source& next) {
    constexpr double kWidestCut = 0.01;
    constexpr double kSharpestCut = radians(2);
    const SourceFrame end = frame_reached(*before.source, time - before.start, before.repeats);
    const Place offset = (before.source->start * end.step).inverse() * next.start;
    if (offset.shift.norm() + std::abs(offset.heading) < kTimeRounding) return;
    const Pose first = moved_rigidly(body, carrier, offset, frame_reached(next, 0, false).pose);
    const WorldTransform from = PoseView(body.skeleton(), end.pose).world(body.centre());
    const WorldTransform to = PoseView(body.skeleton(), first).world(body.centre());
    if ((from.position - to.position).norm() > kWidestCut * body.scale() ||
        angle_between(from.rotation, to.rotation) > kSharpestCut)
        return;
    next = with_each_frame(std::move(next), [&body, carrier, offset](SourceFrame& frame) {
        frame.pose = moved_rigidly(body, carrier, offset, std::move(frame.pose));
        frame.step = offset * frame.step * offset.inverse();
    });
    next.start = next.start * offset.inverse();
}

/// Only the stronger of two walks is heard to step.
void mix_cues(std::vector<Cue>& cues, std::vector<Cue> others, double share) {
    if (share <= 0) return;
    std::erase_if(share > 0.5 ? cues : others,
                  [](const Cue& cue) { return cue.name.starts_with(kFootstep); });
    cues.insert(cues.end(), others.begin(), others.end());
}

void lay_strip(const Body& body, const Strip& strip, const Tick& tick, const SourceFrame& played,
               SourceFrame& frame) {
    const double time = tick.time;
    mix_looks(body, frame, played, weight_of(strip, time));
    // The way to a cut belongs to the strip before it.
    const double share = weight_of(strip, time - kTimeRounding);
    frame.step = blend(frame.step, played.step, share);
    if (std::min(share, weight_of(strip, time - tick.elapsed + kTimeRounding)) > 1 - kTimeRounding)
        frame.cues.clear();
    mix_cues(frame.cues, played.cues, share);
}

/// No tick spans the start or the end of a strip.
std::vector<SourceFrame> layer_strips(const Body& body, NeutralKind neutral, const std::vector<Strip>& strips,
                                      const std::vector<Tick>& ticks) {
    std::vector<SourceFrame> frames(ticks.size(), SourceFrame{body.neutral(neutral).pose});
    const auto earlier = [](const Tick& a, const Tick& b) { return a.time < b.time; };
    const bool in_order = std::is_sorted(ticks.begin(), ticks.end(), earlier);
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        std::vector<Tick> own;
        std::vector<std::size_t> heard;
        std::size_t i = in_order ? std::lower_bound(ticks.begin(), ticks.end(), Tick{strip.start}, earlier) -
                                       ticks.begin()
                                 : 0;
        const auto is_over = [&strip](double time) {
            return time > strip.end + kTimeRounding || time > strip.freezes;
        };
        for (; i < ticks.size() && !(in_order && is_over(ticks[i].time)); ++i) {
            const double time = ticks[i].time - strip.start;
            if (time < 0 || is_over(ticks[i].time)) continue;
            own.push_back({time, std::min(ticks[i].elapsed, time), ticks[i].moment});
            heard.push_back(i);
        }
        const std::vector<SourceFrame> played = strip.source->play(own, strip.repeats);
        for (std::size_t k = 0; k < heard.size(); ++k)
            lay_strip(body, strip, ticks[heard[k]], played[k], frames[heard[k]]);
        // The next strip holds the mix in its turn, once it has frozen too.
        for (; i > 0 && i < ticks.size() && ticks[i].time < strip.end &&
               ticks[i].time <= strips[index + 1].freezes;
             ++i)
            frames[i] = {.pose = frames[i - 1].pose, .face = frames[i - 1].face};
    }
    return frames;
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

std::vector<SourceFrame> play_strips(const Body& body, NeutralKind neutral, const std::vector<Strip>& strips,
                                     const std::vector<Tick>& ticks) {
    std::vector<double> cuts;
    for (const Strip& strip : strips) cuts.insert(cuts.end(), {strip.start, strip.end});
    std::sort(cuts.begin(), cuts.end());
    return play_between(ticks, cuts, [&](const std::vector<Tick>& pieces) {
        return layer_strips(body, neutral, strips, pieces);
    });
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
    const Body& body = *program.body;
    for (std::size_t i = 1; i < written.size() && whole.carrier != kNoBone; ++i)
        continue_if_cut_from(body, table->strips[i - 1], table->strips[i].start, whole.carrier,
                             table->sources[i]);
    if (table->strips.front().start == 0) whole.start = table->sources.front().start;
    whole.play = [table, &body, length = whole.length, neutral = whole.neutral](
                     const std::vector<Tick>& ticks, bool repeats) {
        const auto once = [&](const std::vector<Tick>& own) {
            return play_strips(body, neutral, table->strips, own);
        };
        return repeats ? play_laps(ticks, length, true, once) : once(ticks);
    };
    whole.fills_any_length = true;
    return whole;
}

}  // namespace animspec
