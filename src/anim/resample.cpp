#include "anim/resample.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// Keys that are closer than this share of a frame are one jump.
constexpr double kInstant = 0.05;

bool keys_lie_on_frames(const Animation& animation, double start, double fps) {
    const auto lies_on_frames = [=](const auto& track) {
        return std::ranges::all_of(track.times, [=](float time) {
            return std::abs(std::remainder((time - start) * fps, 1.0)) < kInstant / 2;
        });
    };
    return std::ranges::all_of(animation.tracks, lies_on_frames) &&
           std::ranges::all_of(animation.morphs, lies_on_frames);
}

template <class Keys>
void add_jump_frames(const Keys& track, std::ptrdiff_t width, double start, double fps,
                     std::set<int>& frames) {
    const std::ptrdiff_t elements = track.interpolation == Interpolation::CubicSpline ? 3 : 1;
    const std::ptrdiff_t stride = elements * width;
    auto value = track.values.begin() + elements / 2 * width;
    for (std::size_t key = 1; key < track.times.size(); ++key) {
        value += stride;
        const bool abrupt = track.interpolation == Interpolation::Step ||
                            (track.times[key] - track.times[key - 1]) * fps < kInstant;
        if (abrupt && !std::equal(value, value + width, value - stride))
            frames.insert(static_cast<int>(std::ceil((track.times[key] - start) * fps - kInstant)));
    }
}

}  // namespace

double frame_rate_of(const Animation& animation) {
    const Value* stated = animation.extras.find("fps");
    if (stated != nullptr && stated->is_number() && stated->number() >= 0.01 && stated->number() <= 1e4)
        return stated->number();
    for (const double fps : {30, 24, 25, 60, 50, 120}) {
        if (keys_lie_on_frames(animation, animation.start_seconds(), fps)) return fps;
    }
    return 30;
}

bool loops(const Animation& animation) {
    const Value* flag = animation.extras.find("loop");
    if (flag != nullptr && flag->is_bool()) return flag->flag();
    const std::string name = to_lower(animation.name);
    return name.find("loop") != std::string::npos || name.find("cycle") != std::string::npos;
}

std::vector<Event> events_of(const Animation& animation) {
    const Value* listed = animation.extras.find("events");
    if (listed == nullptr || !listed->is_list()) return {};
    std::vector<Event> events;
    for (const Value& event : listed->list()) {
        const Value* name = event.find("name");
        const Value* frame = event.find("frame");
        if (name != nullptr && name->is_text() && frame != nullptr && frame->is_number())
            events.push_back({static_cast<int>(std::clamp(frame->number(), -1e9, 1e9)), name->text()});
    }
    return events;
}

std::set<int> jump_frames(const Animation& animation, double fps) {
    const double start = animation.start_seconds();
    std::set<int> frames;
    for (const Track& track : animation.tracks) add_jump_frames(track, track.width(), start, fps, frames);
    for (const MorphTrack& track : animation.morphs) add_jump_frames(track, 1, start, fps, frames);
    return frames;
}

Clip resample(const Skeleton& skeleton, const Animation& animation, double fps) {
    const double start = animation.start_seconds();
    const double frames = std::max(1.0, std::round((animation.end_seconds() - start) * fps));
    if (frames * std::max(skeleton.size(), 10) > kMostBoneFrames) {
        throw Failure(Code::LimitExceeded, "the clip " + in_quotes(animation.name) + " has " +
                                               format_number(frames, 0) +
                                               " frames, which are too many to read");
    }
    const auto pose_at = [&](double seconds) { return sample(skeleton, animation.tracks, seconds); };
    Clip clip(pose_at(start), static_cast<int>(frames), fps);
    for (int frame = 1; frame < frames; ++frame) clip.set_pose({frame}, pose_at(start + frame / fps));
    clip.set_pose({clip.last_frame()}, pose_at(animation.end_seconds()));
    for (const int frame : jump_frames(animation, fps)) {
        clip.add_snap(frame);
        if (clip.snaps_at(frame)) clip.set_pose({frame, true}, pose_at(start + (frame - 2 * kInstant) / fps));
    }
    return clip;
}

}  // namespace animspec
