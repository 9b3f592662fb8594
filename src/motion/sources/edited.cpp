#include "base/text.hpp"
#include "body/mirror.hpp"
#include "motion/sources/sources.hpp"

namespace animspec {
namespace {

Source trimmed(const Source& inner, Interval trim) {
    Source cut = inner;
    cut.length = trim.high - trim.low;
    cut.loops = false;
    cut.play = [inner, trim](std::vector<Tick> ticks, bool repeats) {
        for (Tick& tick : ticks) {
            const bool starts = tick.time == 0;
            tick = within(tick, trim.high - trim.low, repeats);
            tick.time += trim.low;
            // It begins where the whole clip had got to by then.
            if (starts) tick.elapsed += trim.low;
        }
        return inner.play(ticks, inner.loops);
    };
    return cut;
}

Source retimed(const Source& inner, double speed) {
    Source other = inner;
    other.length = inner.length / speed;
    other.play = [inner, speed](std::vector<Tick> ticks, bool repeats) {
        for (Tick& tick : ticks) tick = {tick.time * speed, tick.elapsed * speed, tick.moment};
        return inner.play(ticks, repeats);
    };
    return other;
}

Source swapped_sides(const Source& inner, const Program& program) {
    std::array<Vec3, 2> rights{Vec3::Zero(), Vec3::Zero()};
    for (std::size_t i = 0; i < rights.size(); ++i) {
        if (program.carriers[i] != kNoBone)
            rights[i] = program.neutral_view().parent_world(program.carriers[i]).rotation.conjugate() *
                        program.rig->space.right();
    }
    Source other = inner;
    other.play = [inner, rights, rig = program.rig](const std::vector<Tick>& ticks, bool repeats) {
        std::vector<SourceFrame> frames = inner.play(ticks, repeats);
        for (SourceFrame& frame : frames) {
            frame.pose = mirrored(*rig, frame.pose);
            for (std::size_t i = 0; i < rights.size(); ++i)
                frame.steps[i] = reflected(frame.steps[i], rights[i]);
        }
        return frames;
    };
    return other;
}

}  // namespace

Source edited(Binder& binder, const SourceSpec& spec, Source inner) {
    if (spec.trim && !inner.loops && spec.trim->value.high > inner.length + 1) {
        binder.diagnostics.add(Code::FrameOutOfRange, spec.trim->origin,
                               "this trim ends at frame " + format_number(spec.trim->value.high) +
                                   ", but the source has only " + format_number(inner.length, 1),
                               "trims count in this spec's fps");
    }
    if (spec.trim) inner = trimmed(inner, spec.trim->value);
    if (spec.speed != 1) inner = retimed(inner, spec.speed);
    return spec.mirror ? swapped_sides(inner, binder.program) : inner;
}

}  // namespace animspec
