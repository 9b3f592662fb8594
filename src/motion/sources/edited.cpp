#include "base/text.hpp"
#include "body/mirror.hpp"
#include "body/morph_names.hpp"
#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

Source trimmed(const Source& inner, Interval trim) {
    Source cut = inner;
    cut.length = trim.high - trim.low;
    cut.loops = false;
    if (inner.carrier != kNoBone) cut.start = inner.start * frame_reached(inner, trim.low, inner.loops).step;
    cut.play = [inner, trim](const std::vector<Tick>& ticks, bool repeats) {
        return play_laps(ticks, trim.high - trim.low, repeats, [&](std::vector<Tick> own) {
            for (Tick& tick : own) tick.time += trim.low;
            return inner.play(own, inner.loops);
        });
    };
    return cut;
}

Source retimed(const Source& inner, double speed) {
    Source other = inner;
    other.length = inner.length / speed;
    other.play = [play = inner.play, speed](std::vector<Tick> ticks, bool repeats) {
        for (Tick& tick : ticks) tick = {tick.time * speed, tick.elapsed * speed, tick.moment};
        return play(ticks, repeats);
    };
    return with_each_frame(std::move(other), [speed](SourceFrame& frame) {
        for (Cue& cue : frame.cues) cue.ago /= speed;
    });
}

void keep_only_bones(SourceFrame& frame) {
    frame.cues.clear();
    frame.face.clear();
}

/// "footstep_L" becomes "footstep_R".
void swap_side(std::string& name) {
    if (name.ends_with("_L") || name.ends_with("_R")) name.back() = name.back() == 'L' ? 'R' : 'L';
}

Source swapped_sides(const Source& inner, const Body& body) {
    const auto swapped = [right = body.space.right()](const Place& place) {
        return Place{reflected(place.shift, right), -place.heading};
    };
    Source other =
        with_each_frame(inner, [&body, swapped, twins = morph_twins(body.morphs())](SourceFrame& frame) {
            frame.pose = mirrored(body, frame.pose);
            for (int morph = 0; morph < std::ssize(frame.face); ++morph) {
                if (morph < twins[morph]) std::swap(frame.face[morph], frame.face[twins[morph]]);
            }
            frame.step = swapped(frame.step);
            for (Cue& cue : frame.cues) swap_side(cue.name);
        });
    other.start = swapped(inner.start);
    return other;
}

}  // namespace

Source with_each_frame(Source source, const std::function<void(SourceFrame&)>& change) {
    source.play = [play = std::move(source.play), change](const std::vector<Tick>& ticks, bool repeats) {
        std::vector<SourceFrame> frames = play(ticks, repeats);
        for (SourceFrame& frame : frames) change(frame);
        return frames;
    };
    return source;
}

Source edited(Binder& binder, const SourceSpec& spec, Source inner) {
    if (spec.trim && !inner.loops && spec.trim->value.high > inner.length + 1) {
        binder.diagnostics.add(Code::FrameOutOfRange, spec.trim->origin,
                               "this trim ends at frame " + format_number(spec.trim->value.high) +
                                   ", but the source has only " + format_number(inner.length, 1),
                               "trims count in this spec's fps");
    }
    if (spec.trim) inner = trimmed(inner, spec.trim->value);
    if (spec.finds_cycle.value) inner = cycle_of(binder, spec.finds_cycle.origin, inner);
    if (spec.reverse) inner = reversed(inner);
    if (spec.speed != 1) inner = retimed(inner, spec.speed);
    if (!spec.time.empty()) inner = timed_by_keys(binder, spec.time, inner);
    if (!spec.events) inner = with_each_frame(inner, keep_only_bones);
    return spec.mirror ? swapped_sides(inner, binder.body) : inner;
}

}  // namespace animspec
