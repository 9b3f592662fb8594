#pragma once

#include <string>
#include <vector>

#include "anim/track.hpp"
#include "body/body.hpp"

namespace animspec {

/// Plays a clip's morphs on a body that may not be its own. It refers to all three.
class FacePlayer {
public:
    FacePlayer(const Animation& clip, const Body& own, const Body& body);

    MorphOffsets at(double seconds) const;

    /// The morphs that the clip moves and the body has no match for. `for_any_face` counts an expression as
    /// one, even if this body cannot show it.
    std::vector<std::string> lost(bool for_any_face) const;

private:
    struct Link {
        const MorphTrack* track = nullptr;
        std::vector<Morph::Bind> onto;
    };

    const Body& own_;
    const Body& body_;
    std::vector<Link> links_;
};

}  // namespace animspec
