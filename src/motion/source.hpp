// Motion that comes from other clips.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "anim/place.hpp"
#include "anim/track.hpp"
#include "body/body.hpp"
#include "solve/keys.hpp"
#include "spec/terms.hpp"

namespace animspec {

/// A clip that a source names, with the rig that it was made for.
struct LoadedClip {
    std::shared_ptr<const Body> body;  ///< Null for the rig that is being animated.
    std::shared_ptr<const Animation> animation;
    NeutralKind neutral = NeutralKind::Rest;  ///< What it is a difference from, when it is added to another.
};

/// Finds "walk.spec.py", "lib.glb#Walk" and the like. Nothing when it cannot, which it reports.
using ClipLoader = std::function<std::optional<LoadedClip>(const Name& reference)>;

/// A time at which a source is played, in the frames of the spec that plays it.
struct Tick {
    double time = 0;     ///< From the source's own start.
    double elapsed = 0;  ///< Of that time, since the tick before.
    Moment moment;       ///< In the whole clip, for reading parameters.
};

/// An event that a source has passed.
struct Cue {
    std::string name;
    double ago = 0;  ///< Before the tick's time, and no longer ago than its `elapsed`.
};

/// What happens up to a tick. Travel is kept apart from the pose, as a step, so that it adds up across cuts,
/// repeats, fades and blends.
struct SourceFrame {
    Pose pose;
    Place step;
    std::vector<Cue> cues;  ///< One that falls on a tick comes with the next tick too.
    MorphOffsets face;
};

/// Motion on the rig that is being animated.
struct Source {
    double length = 0;
    bool loops = false;
    bool may_snap = false;
    BoneIndex carrier = kNoBone;  ///< Takes the steps. Unset if there are none.
    Place start;                  ///< Where the steps start from, when it plays alone.
    NeutralKind neutral = NeutralKind::Rest;
    /// A frame for each tick, in order. Past its length it repeats if asked to, and else holds.
    std::function<std::vector<SourceFrame>(const std::vector<Tick>&, bool repeats)> play;
    /// It has a timeline of its own, which a looping clip neither repeats nor stretches.
    bool fills_any_length = false;
    bool is_only_a_face = false;  ///< As an overlay, it leaves the bones alone.
};

struct Overlay {
    Source source;
    bool replaces = false;
    bool from_first_frame = false;
    std::vector<BoneIndex> bones;
    KeyCurve<1> weight;
    bool has_face = false;  ///< Its mask holds the head.
};

}  // namespace animspec
