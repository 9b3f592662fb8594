#include "formats/gltf/clips.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>

#include "formats/gltf/accessor.hpp"

namespace animspec::gltf {
namespace {

template <class Enum>
std::optional<Enum> named_in(const std::array<std::string_view, 3>& names, std::string_view name) {
    const auto* const found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

Sampler read_sampler(const File& file, const Item& item) {
    const std::string_view name = item.text("interpolation");
    const auto interpolation = named_in<Interpolation>(kInterpolationNames, name.empty() ? "LINEAR" : name);
    if (!interpolation) item.reject("interpolation", "must be LINEAR, STEP or CUBICSPLINE");
    return {item.index("input", file.accessors.size()), item.index("output", file.accessors.size()),
            *interpolation};
}

StoredChannel read_channel(const NodeTree& tree, const Item& item, std::size_t sampler_count) {
    const int sampler = item.index("sampler", sampler_count);
    const Item target = item.object("target");
    const int node = target.index_or_absent("node", tree.nodes.size());
    const auto channel = named_in<Channel>(kChannelPaths, target.text("path"));
    if (target.text("path") == "weights") return {.sampler = sampler, .morphed_node = node};
    if (node == kAbsent || !channel) return {sampler};
    return {sampler, tree.nodes[node].bone, *channel};
}

bool all_finite(const std::vector<float>& numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

std::vector<float> read_times(AccessorReader& reader, const StoredClip& clip, const Sampler& sampler) {
    std::vector<float> times = reader.floats(sampler.input, 1);
    if (times.empty()) clip.item.reject("a sampler has no keys");
    if (!std::is_sorted(times.begin(), times.end())) clip.item.reject("a sampler's key times run backward");
    // Some exporters repeat a time to make a jump.
    for (std::size_t key = 1; key < times.size(); ++key) {
        if (times[key] <= times[key - 1])
            times[key] = std::nextafter(times[key - 1], std::numeric_limits<float>::infinity());
    }
    if (!all_finite(times)) clip.item.reject("a key's time is not a finite number");
    return times;
}

Track decode_track(AccessorReader& reader, const StoredClip& clip, const StoredChannel& channel) {
    const Sampler& sampler = clip.samplers[channel.sampler];
    Track track{channel.bone, channel.channel, sampler.interpolation, read_times(reader, clip, sampler)};
    const std::size_t width = track.width();
    track.values = reader.floats(sampler.output, width);
    const bool spline = track.interpolation == Interpolation::CubicSpline;
    const std::size_t key_size = spline ? 3 * width : width;
    if (track.values.size() != track.times.size() * key_size)
        clip.item.reject("a sampler's times and values differ in number");
    if (!all_finite(track.values)) clip.item.reject("a key's value is not a finite number");
    if (track.channel != Channel::Rotation) return track;
    for (std::size_t at = spline ? width : 0; at < track.values.size(); at += key_size) {
        if (Eigen::Vector4f(&track.values[at]).norm() < 1e-6F)
            clip.item.reject("a rotation key is zero, which is no rotation");
    }
    return track;
}

/// A node's own weights beat its mesh's.
float rest_weight(const File& file, const NodeTree& tree, int node, std::size_t target) {
    const Json* weights = &member(member(file.json, "nodes")[node], "weights");
    if (const int mesh = tree.nodes[node].mesh; weights->is_null() && mesh != kAbsent)
        weights = &member(member(file.json, "meshes")[mesh], "weights");
    const bool is_stated = weights->is_array() && target < weights->size() && (*weights)[target].is_number();
    return is_stated ? (*weights)[target].get<float>() : 0;
}

/// One channel holds the weights of all of a node's targets, and gives a track for each.
std::vector<MorphTrack> decode_morphs(const File& file, const NodeTree& tree, AccessorReader& reader,
                                      const StoredClip& clip, const StoredChannel& channel) {
    const Sampler& sampler = clip.samplers[channel.sampler];
    const std::vector<float> times = read_times(reader, clip, sampler);
    const std::vector<float> values = reader.floats(sampler.output, 1);
    const std::size_t elements = times.size() * (sampler.interpolation == Interpolation::CubicSpline ? 3 : 1);
    if (values.size() % elements != 0) clip.item.reject("a sampler's times and values differ in number");
    if (!all_finite(values)) clip.item.reject("a key's value is not a finite number");
    std::vector<MorphTrack> tracks(values.size() / elements);
    for (std::size_t target = 0; target < tracks.size(); ++target) {
        tracks[target] = {tree.nodes[channel.morphed_node].bone, static_cast<int>(target),
                          rest_weight(file, tree, channel.morphed_node, target), sampler.interpolation,
                          times};
        for (std::size_t at = target; at < values.size(); at += tracks.size())
            tracks[target].values.push_back(values[at]);
    }
    return tracks;
}

}  // namespace

std::vector<StoredClip> find_clips(const File& file, const NodeTree& tree) {
    std::vector<StoredClip> clips;
    for (const Item& item : file.root().objects("animations")) {
        StoredClip clip{item, item.text("name")};
        for (const Item& sampler : item.objects("samplers"))
            clip.samplers.push_back(read_sampler(file, sampler));
        for (const Item& channel : item.objects("channels"))
            clip.channels.push_back(read_channel(tree, channel, clip.samplers.size()));
        clips.push_back(std::move(clip));
    }
    return clips;
}

std::vector<ClipInfo> describe_clips(const File& file, const std::vector<StoredClip>& clips, int bone_count) {
    AccessorReader reader(file);
    std::map<int, std::pair<double, double>> ranges_by_input;
    std::vector<ClipInfo> infos;
    for (const StoredClip& clip : clips) {
        ClipInfo info{.name = std::string(clip.name),
                      .channels = ChannelSet(bone_count),
                      .extras = to_value(clip.item["extras"])};
        for (const StoredChannel& channel : clip.channels) {
            const Sampler& sampler = clip.samplers[channel.sampler];
            if (!ranges_by_input.contains(sampler.input)) {
                const std::vector<float> times = read_times(reader, clip, sampler);
                ranges_by_input[sampler.input] = {times.front(), times.back()};
            }
            const auto [start, end] = ranges_by_input[sampler.input];
            const bool first = &channel == clip.channels.data();
            info.start_seconds = first ? start : std::min(info.start_seconds, start);
            info.end_seconds = first ? end : std::max(info.end_seconds, end);
            if (channel.bone != kNoBone) info.channels.add(channel.bone, channel.channel);
        }
        infos.push_back(std::move(info));
    }
    return infos;
}

Animation decode_clip(const File& file, const NodeTree& tree, const StoredClip& clip) {
    AccessorReader reader(file);
    Animation animation{.name = std::string(clip.name), .extras = to_value(clip.item["extras"])};
    ChannelSet seen(tree.skeleton.size());
    for (const StoredChannel& channel : clip.channels) {
        if (channel.morphed_node != kAbsent)
            std::ranges::move(decode_morphs(file, tree, reader, clip, channel),
                              std::back_inserter(animation.morphs));
        if (channel.bone == kNoBone || seen.has(channel.bone, channel.channel)) continue;
        seen.add(channel.bone, channel.channel);
        animation.tracks.push_back(decode_track(reader, clip, channel));
    }
    return animation;
}

}  // namespace animspec::gltf
