// The kinds of source. A new kind is one file here, and one line in `bind_kind`.
#pragma once

#include <limits>
#include <set>

#include "base/spelling.hpp"
#include "motion/binder.hpp"
#include "motion/take.hpp"

namespace animspec {

class SourceBinder {
public:
    SourceBinder(Binder& spec_binder, const ClipLoader& clip_loader)
        : binder(spec_binder), loader(clip_loader), parameter_names_(Glossary::of(binder.spec.parameters)) {}

    Binder& binder;
    const ClipLoader& loader;
    bool is_added = false;  ///< What is being bound is an overlay that adds to the pose.

    /// Nothing if it has mistakes, which are reported.
    std::optional<Source> bind(const SourceSpec& spec);
    std::optional<KeyCurve<1>> parameter(const Name& name);
    void note_unused_parameters();

private:
    Glossary parameter_names_;
    std::set<std::string> used_parameters_;
};

std::optional<Source> bind_loaded_clip(SourceBinder& sources, const SourceSpec& spec);
std::optional<Source> bind_blend(SourceBinder& sources, const SourceSpec& spec);
std::optional<Source> bind_sequence(SourceBinder& sources, const SourceSpec& spec);
std::optional<Source> bind_states(SourceBinder& sources, const SourceSpec& spec);

/// `inner` cut, retimed and mirrored as `spec` says.
Source edited(Binder& binder, const SourceSpec& spec, Source inner);

/// The best whole cycle in a take, made straight and closed. If it has none, that is reported.
Source cycle_of(Binder& binder, const Origin& origin, const Source& inner);
Source reversed(const Source& inner);
Source timed_by_keys(Binder& binder, const std::vector<NumberKey>& keys, const Source& inner);

Source with_each_frame(Source source, const std::function<void(SourceFrame&)>& change);

/// Two times that are nearer than this, in frames or in laps, are one.
constexpr double kTimeRounding = 1e-6;

using PlayTicks = std::function<std::vector<SourceFrame>(const std::vector<Tick>&)>;

/// Repeats or holds `once`, which knows only the times from 0 to `length`. A lap's last frame belongs to that
/// lap.
std::vector<SourceFrame> play_laps(const std::vector<Tick>& ticks, double length, bool repeats,
                                   const PlayTicks& once);

/// Gives `play` no tick that spans one of the `cuts`, which are in rising order.
std::vector<SourceFrame> play_between(const std::vector<Tick>& ticks, const std::vector<double>& cuts,
                                      const PlayTicks& play);

/// A source's pose at one time, with all its travel up to then as the step.
SourceFrame frame_reached(const Source& source, double time, bool repeats);

/// Moves a frame's pose and face toward another's by `share`, with the feet as high as the two have them.
void mix_looks(const Body& body, SourceFrame& frame, const SourceFrame& other, double share);

/// Lets a source that is made of `part` snap and travel if that does.
void inherit(Source& whole, const Source& part);

/// A source that plays for a stretch, over whatever played before it.
struct Strip {
    const Source* source = nullptr;
    bool repeats = false;
    double start = 0;
    double end = 0;  ///< It has stopped by this time.
    double fade_in = 0;
    double fade_out = 0;
    /// From this time, it and all beneath it hold still, and cost nothing more to play.
    double freezes = std::numeric_limits<double>::infinity();
};

/// Fades can overlap without end. Beneath a few that outlast it, a strip freezes, which keeps the cost
/// linear.
void freeze_buried_strips(std::vector<Strip>& strips);

/// `strips` are in order of their start.
std::vector<SourceFrame> play_strips(const Body& body, NeutralKind neutral, const std::vector<Strip>& strips,
                                     const std::vector<Tick>& ticks);

}  // namespace animspec
