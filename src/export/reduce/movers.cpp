#include "export/reduce/movers.hpp"

#include <algorithm>

#include "export/reduce/curve.hpp"

namespace animspec::reduction {
namespace {

bool changes(const Clip& clip, BoneIndex bone, Channel channel) {
    if (!clip.may_vary(bone, channel)) return false;
    const ChannelValue first = value_of(clip.local(bone, {0}), channel);
    for (int frame = 1; frame <= clip.last_frame(); ++frame) {
        for (const Moment moment : {Moment{frame}, Moment{frame, true}}) {
            if (value_of(clip.local(bone, moment), channel) != first) return true;
        }
    }
    return false;
}

/// A bone in the space of the nearest mover at or above it.
struct Anchor {
    int mover = kNoMover;
    std::optional<Affine> place;  ///< None for that mover itself.
};

void add_mover(std::vector<Mover>& movers, BoneIndex bone, const Anchor& above, const ChannelSet& changing) {
    Mover mover{.bone = bone, .parent = above.mover, .mount = above.place};
    for (const Channel channel : kChannels)
        if (changing.has(bone, channel)) mover.channels.push_back(channel);
    if (above.mover != kNoMover) movers[above.mover].children.push_back(static_cast<int>(movers.size()));
    movers.push_back(std::move(mover));
}

}  // namespace

ChannelSet changing_channels(const Clip& clip, const ChannelSet& channels) {
    const int bone_count = clip.bone_count();
    ChannelSet changing(bone_count);
    for (BoneIndex bone = 0; bone < bone_count; ++bone) {
        for (const Channel channel : kChannels)
            if (channels.has(bone, channel) && changes(clip, bone, channel)) changing.add(bone, channel);
    }
    return changing;
}

std::vector<Mover> find_movers(const Skeleton& skeleton, const Pose& pose, const ChannelSet& changing) {
    std::vector<Mover> movers;
    std::vector<std::vector<PlacedHull>> still_joints;
    std::vector<Anchor> anchors(skeleton.size());
    const Anchor world;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const Anchor& above = skeleton.parent(bone) == kNoBone ? world : anchors[skeleton.parent(bone)];
        if (changing.has_any(bone)) {
            anchors[bone].mover = static_cast<int>(movers.size());
            add_mover(movers, bone, above, changing);
            still_joints.emplace_back();
            continue;
        }
        const Affine place = above.place.value_or(Affine()) * pose[bone];
        anchors[bone] = {above.mover, place};
        if (above.mover != kNoMover) still_joints[above.mover].push_back({place.position});
    }
    for (std::size_t i = 0; i < movers.size(); ++i) movers[i].still_bones = enclose(still_joints[i]);

    return movers;
}

Hulls world_hulls(const std::vector<Mover>& movers, const Motion& motion) {
    const int count = static_cast<int>(movers.size());
    Hulls hulls(count, std::vector<Hull>(motion.instants));
    std::vector<Affine> world(count);  // Each position is from the parent's joint.

    std::vector<PlacedHull> parts;
    for (int instant = 0; instant < motion.instants; ++instant) {
        for (int i = 0; i < count; ++i) {
            const Mover& mover = movers[i];
            world[i] = mover.mounted_on(mover.parent == kNoMover ? kIdentity : world[mover.parent].linear) *
                       motion.local_at(mover.bone, instant);
        }
        for (int i = count - 1; i >= 0; --i) {
            const Hull still = transformed(world[i].linear, movers[i].still_bones);
            parts.clear();
            for (const int child : movers[i].children)
                parts.push_back({world[child].position, hulls[child][instant]});
            if (!parts.empty() && still.reach > 0) parts.push_back({Vector{}, still});
            hulls[i][instant] = parts.empty() ? still : enclose(parts);
        }
    }
    return hulls;
}

std::vector<double> chain_shares(const std::vector<Mover>& movers, const std::vector<double>& weights) {
    std::vector<double> shares;  // At first, the weight from the root to each channel.
    shares.reserve(weights.size());
    std::vector<double> heaviest(movers.size());
    for (std::size_t i = 0; i < movers.size(); ++i) {
        heaviest[i] = movers[i].parent == kNoMover ? 0 : heaviest[movers[i].parent];
        for (std::size_t channel = 0; channel < movers[i].channels.size(); ++channel)
            shares.push_back(heaviest[i] += weights[shares.size()]);
    }
    auto share = shares.rbegin();
    for (int i = static_cast<int>(movers.size()) - 1; i >= 0; --i) {
        for (const int child : movers[i].children) heaviest[i] = std::max(heaviest[i], heaviest[child]);
        for (std::size_t channel = 0; channel < movers[i].channels.size(); ++channel) *share++ /= heaviest[i];
    }
    return shares;
}

}  // namespace animspec::reduction
