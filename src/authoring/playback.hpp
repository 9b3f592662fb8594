// Plays a sheet as the compiler would, a few frames at a time, and measures it against the clip.
#pragma once

#include "authoring/sheet.hpp"

namespace animspec {

struct Miss {
    double worst = 0;  ///< As a share of the tolerance.
    int worst_frame = 0;
    double squares = 0;
};

class Playback {
public:
    Playback(const CompiledClip& clip, const Readout& readout, double tolerance, const Sheet& sheet);

    int last_frame() const { return static_cast<int>(shown_.size()) - 1; }

    /// The frames that a key at `frame` shapes, among `keys`. A smooth curve feels it two keys away.
    template <class Keys>
    FrameRange frames_near(const Keys& keys, int frame) const {
        const auto frame_of = [](const auto& entry) {
            if constexpr (requires { entry.first; })
                return entry.first;
            else
                return entry;
        };
        auto before = keys.lower_bound(frame);
        auto after = keys.upper_bound(frame);
        for (int step = 0; step < 2 && before != keys.begin(); ++step) --before;
        if (after != keys.end()) ++after;
        const FrameRange range{before == keys.begin() ? 0 : frame_of(*before),
                               after == keys.end() ? last_frame() : frame_of(*after)};
        const bool meets_seam = sheet_.loops && (range.first == 0 || range.last == last_frame());
        return meets_seam ? FrameRange{0, last_frame()} : range;
    }

    /// Brings one column up to date over some frames.
    void play(const Column& column, FrameRange frames);

    /// Of all that `column` can move, or of everything if it is null. It gives up once `enough` is passed.
    Miss miss(FrameRange frames, const Column* column = nullptr, double enough = 1e9) const;

private:
    KeyCurve<9> curve_of(const Column& column, FrameRange frames) const;
    Quat shaped(const Column& finger, const Column::Numbers& weights) const;

    const CompiledClip& clip_;
    const Readout& readout_;
    double tolerance_;
    const Sheet& sheet_;
    std::vector<Pose> shown_;
    std::vector<std::vector<Vec3>> wanted_;            ///< For each frame and marker.
    std::map<int, std::vector<double>> morph_misses_;  ///< For each morph and frame.
};

}  // namespace animspec
