#include "formats/fbx/motion/tracks.hpp"

#include <algorithm>

#include "formats/fbx/motion/played_node.hpp"
#include "formats/fbx/motion/timeline.hpp"

namespace animspec::fbx {
namespace {

constexpr std::size_t kNumbersInTransform = 10;

/// Each halving of a frame leaves a quarter of the error.
constexpr int kMostHalvings = 2;

/// Whether two transforms differ by no more than rounding does.
bool agree_in(Channel channel, const Transform& a, const Transform& b) {
    constexpr double kRoundingNoise = 1e-5;
    if (channel == Channel::Rotation) return angle_between(a.rotation, b.rotation) < kRoundingNoise;
    const ChannelValue first = value_of(a, channel);
    return (first - value_of(b, channel)).norm() <= kRoundingNoise * std::max(first.norm(), 0.1);
}

/// Whether points half a metre from the node would be within a quarter of a millimetre.
bool looks_same(const Transform& a, const Transform& b) {
    const double spread = angle_between(a.rotation, b.rotation) + (a.scale - b.scale).norm();
    return (a.translation - b.translation).norm() + spread / 2 < 2.5e-4;
}

/// One node's converted transforms, close enough together to be joined by straight lines.
class NodeSamples {
public:
    NodeSamples(const Scene& scene, const Stack& stack, int node)
        : scene_(scene), stack_(stack), node_(node), played_(scene.graph, scene.tree, node, stack) {
        const std::vector<Moment> moments =
            timeline_of(played_.inputs(), kNumbersInTransform, stack, scene.settings, scene.graph.budget());
        locals_.reserve(moments.size());
        for (std::size_t i = 0; i < moments.size(); ++i) {
            const Transform local = local_at(moments[i].tick);
            if (i > 0 && moments[i - 1].is_between_sparse_keys)
                add_between(moments[i - 1].tick, moments[i].tick, local, kMostHalvings);
            add(moments[i].tick, local);
        }
    }

    void add_tracks(std::vector<Track>& tracks) const {
        for (const Channel channel : kChannels) {
            const auto is_as_first = [&](const Transform& local) {
                return agree_in(channel, locals_.front(), local);
            };
            if (!std::all_of(locals_.begin(), locals_.end(), is_as_first)) {
                tracks.push_back(track_of(channel));
            } else if (!is_as_first(scene_.rest[node_].local)) {
                tracks.push_back(held_track(node_, channel, locals_.front(), stack_));
            }
        }
    }

private:
    Transform local_at(double tick) const {
        Transform local = scene_.rest[node_].convert(played_.at(tick));
        check_transform(local, scene_.tree, node_);
        return local;
    }

    void add(double tick, Transform local) {
        if (!locals_.empty() && local.rotation.dot(locals_.back().rotation) < 0)
            local.rotation.coeffs() *= -1;
        push_time(times_, stack_.seconds_at(tick));
        locals_.push_back(local);
    }

    /// The last sample so far is the one at `from`.
    void add_between(double from, double to, const Transform& end, int halvings) {
        if (halvings == 0) return;
        const double halfway = (from + to) / 2;
        const Transform middle = local_at(halfway);
        if (looks_same(middle, blend(locals_.back(), end, 0.5))) return;
        scene_.graph.budget().spend(kNumbersInTransform, "takes");
        add_between(from, halfway, middle, halvings - 1);
        add(halfway, middle);
        add_between(halfway, to, end, halvings - 1);
    }

    Track track_of(Channel channel) const {
        Track track{node_, channel, Interpolation::Linear, times_};
        track.values.resize(times_.size() * track.width());
        for (std::size_t key = 0; key < locals_.size(); ++key)
            track.set_element(key, value_of(locals_[key], channel));
        return track;
    }

    const Scene& scene_;
    const Stack& stack_;
    int node_;
    PlayedNode played_;
    std::vector<float> times_;
    std::vector<Transform> locals_;
};

}  // namespace

std::vector<Track> bake_tracks(const Scene& scene, const Stack& stack) {
    std::vector<Track> tracks;
    for (int node = 1; node < scene.tree.size(); ++node) NodeSamples(scene, stack, node).add_tracks(tracks);
    return tracks;
}

Track held_track(int node, Channel channel, const Transform& value, const Stack& stack) {
    Track track = constant_track(node, channel, value);
    if (stack.start == stack.stop) return track;
    push_time(track.times, stack.seconds_at(stack.stop));
    track.values.resize(2 * track.values.size());
    track.set_element(1, value_of(value, channel));
    return track;
}

}  // namespace animspec::fbx
