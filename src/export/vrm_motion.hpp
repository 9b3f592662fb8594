#pragma once

#include "body/body.hpp"
#include "body/vrm_animation.hpp"

namespace animspec {

/// A humanoid's motion, as any VRM avatar can play it.
struct VrmMotion {
    VrmAnimationNodes nodes;
    Clip clip;            ///< On the nodes.
    ChannelSet channels;  ///< Those that need a track.
};

/// `named` are the body's channels that are keyed even if they stay in the T pose. With `key_all`, all are.
VrmMotion vrm_motion_of(const Body& body, const Clip& clip, const ChannelSet& named, bool key_all);

}  // namespace animspec
