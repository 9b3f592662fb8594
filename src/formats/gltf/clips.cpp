#include "formats/gltf/clips.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <map>

#include "formats/gltf/accessor.hpp"
#include "formats/gltf/look_at.hpp"

namespace animspec::gltf {
namespace {

template <class Enum>
std::optional<Enum> named_in(const std::array<std::string_view, 3>& names, std::string_view name) {
    const auto found = std::find(names.begin(), names.end(), name);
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

/// What a channel animates. A node's own properties may also be given by KHR_animation_pointer.
struct ChannelTarget {
    std::size_t node = 0;
    std::string_view path;
    std::optional<std::size_t> only_morph;
};

std::optional<std::size_t> take_index(std::string_view& pointer, std::string_view before) {
    std::size_t index = 0;
    if (!pointer.starts_with(before)) return std::nullopt;
    const auto [end, error] =
        std::from_chars(pointer.data() + before.size(), pointer.data() + pointer.size(), index);
    if (error != std::errc()) return std::nullopt;
    pointer.remove_prefix(end - pointer.data());
    return index;
}

std::optional<ChannelTarget> target_of_pointer(std::string_view pointer, const NodeTree& tree) {
    const std::optional<std::size_t> node = take_index(pointer, "/nodes/");
    if (!node || *node >= tree.nodes.size() || !pointer.starts_with('/')) return std::nullopt;
    const std::optional<std::size_t> morph = take_index(pointer, "/weights/");
    return ChannelTarget{*node, morph ? "weights" : pointer.substr(1), morph};
}

StoredChannel read_channel(const NodeTree& tree, const Item& item, std::size_t sampler_count) {
    const int sampler = item.index("sampler", sampler_count);
    const Item written = item.object("target");
    const std::string_view pointer =
        text_of(member(member(written["extensions"], "KHR_animation_pointer"), "pointer"));
    const int index = written.index_or_absent("node", tree.nodes.size());
    const std::optional<ChannelTarget> target =
        index == kAbsent ? target_of_pointer(pointer, tree)
                         : ChannelTarget{static_cast<std::size_t>(index), written.text("path")};
    const StoredChannel unread{.sampler = sampler,
                               .unread = pointer.empty() ? written.text("path") : pointer};
    if (!target) return unread;
    const Node& node = tree.nodes[target->node];
    if (node.expression != kAbsent && target->path == "translation")
        return {.sampler = sampler, .first_morph = node.expression, .morph_count = 1, .width = 3};
    if (node.first_look != kAbsent && target->path == "rotation")
        return {.sampler = sampler,
                .first_morph = node.first_look,
                .morph_count = kLookNames.size(),
                .is_gaze = true};
    if (const auto channel = named_in<Channel>(kChannelPaths, target->path))
        return {sampler, node.bone, *channel};
    if (target->path != "weights" ||
        target->only_morph.value_or(0) >= static_cast<std::size_t>(node.morph_count))
        return unread;
    return {.sampler = sampler,
            .first_morph = node.first_morph + static_cast<int>(target->only_morph.value_or(0)),
            .morph_count = target->only_morph ? 1 : node.morph_count};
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

/// One channel holds the weights of all of a node's targets, and gives a track for each.
void decode_morphs(AccessorReader& reader, const StoredClip& clip, const StoredChannel& channel,
                   std::vector<MorphTrack>& tracks) {
    const Sampler& sampler = clip.samplers[channel.sampler];
    const std::vector<float> times = read_times(reader, clip, sampler);
    const std::vector<float> values = reader.floats(sampler.output, channel.width);
    const std::size_t elements = times.size() * (sampler.interpolation == Interpolation::CubicSpline ? 3 : 1);
    if (values.size() % elements != 0) clip.item.reject("a sampler's times and values differ in number");
    if (!all_finite(values)) clip.item.reject("a key's value is not a finite number");
    const std::size_t stride = values.size() / elements;
    for (int target = 0; target < std::min(channel.morph_count, static_cast<int>(stride)); ++target) {
        MorphTrack& track =
            tracks.emplace_back(MorphTrack{channel.first_morph + target, sampler.interpolation, times});
        for (std::size_t at = target; at < values.size(); at += stride) track.values.push_back(values[at]);
    }
}

}  // namespace

StoredClip find_clip(const File& file, const NodeTree& tree, std::size_t index) {
    auto json = std::make_unique<const Json>(parse_json(file.lists.animations[index]));
    const Item item(*json, "animations", index);
    StoredClip clip{std::move(json), item, item.text("name")};
    for (const Item& sampler : item.objects("samplers")) clip.samplers.push_back(read_sampler(file, sampler));
    for (const Item& channel : item.objects("channels"))
        clip.channels.push_back(read_channel(tree, channel, clip.samplers.size()));
    return clip;
}

ClipHeading heading_of_clip(const File& file, std::size_t index) {
    const Item item(file.lists.headings[index], "animations", index);
    return {std::string(item.text("name")), to_value(item["extras"])};
}

ClipInfo describe_clip(const File& file, const NodeTree& tree, const StoredClip& clip) {
    AccessorReader reader(file);
    std::set<int> inputs;
    ClipInfo info{{std::string(clip.name), to_value(clip.item["extras"])}};
    info.channels = ChannelSet(tree.skeleton.size());
    for (const StoredChannel& channel : clip.channels) {
        const Sampler& sampler = clip.samplers[channel.sampler];
        if (inputs.insert(sampler.input).second) {
            const std::vector<float> times = read_times(reader, clip, sampler);
            info.start_seconds =
                inputs.size() == 1 ? times.front() : std::min<double>(info.start_seconds, times.front());
            info.end_seconds =
                inputs.size() == 1 ? times.back() : std::max<double>(info.end_seconds, times.back());
        }
        if (channel.bone != kNoBone) info.channels.add(channel.bone, channel.channel);
        for (int target = 0; target < channel.morph_count; ++target)
            info.morphs.insert(channel.first_morph + target);
    }
    return info;
}

Animation decode_clip(const File& file, const NodeTree& tree, const StoredClip& clip) {
    AccessorReader reader(file);
    Animation animation{.name = std::string(clip.name), .extras = to_value(clip.item["extras"])};
    for (const Json& name : member(clip.item["extras"], kLeftOutKey)) {
        if (name.is_string()) animation.unread.emplace_back(text_of(name));
    }
    ChannelSet seen(tree.skeleton.size());
    for (const StoredChannel& channel : clip.channels) {
        if (!channel.unread.empty()) animation.unread.emplace_back(channel.unread);
        if (channel.is_gaze) {
            add_look_tracks(decode_track(reader, clip, channel), channel.first_morph, animation.morphs);
        } else if (channel.morph_count > 0) {
            decode_morphs(reader, clip, channel, animation.morphs);
        }
        if (channel.bone == kNoBone || seen.has(channel.bone, channel.channel)) continue;
        seen.add(channel.bone, channel.channel);
        animation.tracks.push_back(decode_track(reader, clip, channel));
    }
    return animation;
}

}  // namespace animspec::gltf
