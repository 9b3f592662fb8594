#pragma once

#include <string>
#include <vector>

#include "anim/track.hpp"

namespace animspec {

/// Plays a clip's morphs on a face that may not be its own. It refers to all three.
class FacePlayer {
public:
    FacePlayer(const Animation& clip, const Morphs& own, const Morphs& face);

    MorphOffsets at(double seconds) const;

    /// The morphs that the clip moves and the face has no match for.
    const std::vector<std::string>& lost() const { return lost_; }

private:
    struct Link {
        const MorphTrack* track = nullptr;
        Morph::Bind onto;
    };

    const Morphs& face_;
    std::vector<Link> links_;
    std::vector<std::string> lost_;
};

}  // namespace animspec
