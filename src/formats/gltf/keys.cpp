#include "formats/gltf/keys.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <span>

#include "anim/quantise.hpp"
#include "base/json.hpp"
#include "formats/gltf/clips.hpp"

namespace animspec::gltf {
namespace {

template <class... Parts>
void append_all(std::string& out, const Parts&... parts) {
    const auto append = [&out]<class Part>(const Part& part) {
        if constexpr (std::is_integral_v<Part>) {
            out += std::to_string(part);
        } else {
            out += part;
        }
    };
    (append(parts), ...);
}

/// Every row is a multiple of 4 bytes, so nothing needs padding.
std::size_t add_rows(PackedKeys& keys, std::string_view bytes, Component component, std::size_t count,
                     std::string_view type, std::string_view filter = {}) {
    const std::size_t stride = keys.is_compressed ? bytes.size() / count : 0;
    auto stream = std::ranges::find_if(
        keys.streams, [&](const auto& other) { return other.stride == stride && other.filter == filter; });
    if (stream == keys.streams.end()) stream = keys.streams.insert(stream, {stride, filter});
    keys.accessors.push_back({static_cast<std::size_t>(stream - keys.streams.begin())});
    append_all(keys.accessors.back().members, R"("byteOffset":)", stream->bytes.size(),
               R"(,"componentType":)", static_cast<int>(component), R"(,"count":)", count, R"(,"type":")",
               type, "\"");
    if (component == Component::Short) keys.accessors.back().members += R"(,"normalized":true)";
    stream->bytes += bytes;
    return keys.accessors.size() - 1;
}

std::size_t add_quantised(PackedKeys& keys, const Track& track, int precision) {
    const std::size_t count = track.values.size() / track.width();
    if (track.width() == 3) {
        std::vector<std::uint32_t> numbers(track.values.size());
        std::ranges::transform(track.values, numbers.begin(),
                               [precision](float value) { return quantised_number(value, precision); });
        return add_rows(keys, bytes_of(numbers), Component::Float, count, "VEC3", "EXPONENTIAL");
    }
    std::vector<std::array<std::int16_t, 4>> rotations(count);
    for (std::size_t key = 0; key < count; ++key)
        rotations[key] = quantised_rotation(&track.values[4 * key], precision);
    return add_rows(keys, bytes_of(rotations), Component::Short, count, "VEC4", "QUATERNION");
}

std::size_t add_times(PackedKeys& keys, const std::vector<float>& times) {
    const std::size_t index = add_rows(keys, bytes_of(times), Component::Float, times.size(), "SCALAR");
    append_all(keys.accessors[index].members, R"(,"min":[)", to_json(double{times.front()}), R"(],"max":[)",
               to_json(double{times.back()}), "]");
    return index;
}

std::size_t add_values(PackedKeys& keys, const Track& track) {
    if (keys.is_compressed && track.precision) return add_quantised(keys, track, *track.precision);
    const std::size_t count = track.values.size() / track.width();
    const std::string_view type = track.width() == 4 ? "VEC4" : "VEC3";
    if (!track.is_16_bit) return add_rows(keys, bytes_of(track.values), Component::Float, count, type);
    std::vector<std::int16_t> steps;
    steps.reserve(track.values.size());
    for (const float value : track.values)
        steps.push_back(static_cast<std::int16_t>(std::lround(value * kStepsIn16Bits)));
    return add_rows(keys, bytes_of(steps), Component::Short, count, type);
}

/// Key by key, the weights of all of one node's targets.
std::size_t add_weights(PackedKeys& keys, std::span<const MorphTrack> tracks) {
    std::vector<float> weights;
    for (std::size_t element = 0; element < tracks.front().values.size(); ++element) {
        for (const MorphTrack& track : tracks) weights.push_back(track.values.at(element));
    }
    return add_rows(keys, bytes_of(weights), Component::Float, weights.size(), "SCALAR");
}

}  // namespace

PackedKeys pack_keys(const Model& model, const std::vector<Track>& tracks,
                     const std::vector<MorphTrack>& morphs, bool is_compressed) {
    PackedKeys keys{.is_compressed = is_compressed};
    std::map<std::string_view, std::size_t> inputs;
    const auto input_of = [&](const std::vector<float>& times) {
        const auto [input, is_new] = inputs.try_emplace(bytes_of(times));
        if (is_new) input->second = add_times(keys, times);
        return input->second;
    };
    for (const Track& track : tracks) {
        keys.samplers.push_back({model.skeleton[track.bone].node,
                                 kChannelPaths[static_cast<int>(track.channel)], track.interpolation,
                                 input_of(track.times), add_values(keys, track)});
    }
    for (auto first = morphs.begin(); first != morphs.end();) {
        const BoneIndex holder = model.morphs[first->morph].holder;
        const auto last = std::find_if(first, morphs.end(), [&](const MorphTrack& track) {
            return model.morphs[track.morph].holder != holder;
        });
        keys.samplers.push_back({model.skeleton[holder].node, "weights", first->interpolation,
                                 input_of(first->times), add_weights(keys, {first, last})});
        first = last;
    }
    return keys;
}

std::string accessor_text(const std::string& members, std::size_t view) {
    std::string text;
    append_all(text, R"({"bufferView":)", view, ",", members, "}");
    return text;
}

std::string channels_and_samplers(const PackedKeys& keys, const std::vector<std::size_t>& indices) {
    std::string channels;
    std::string samplers;
    for (std::size_t i = 0; i < keys.samplers.size(); ++i) {
        const auto& [node, path, interpolation, input, output] = keys.samplers[i];
        const std::string_view comma = i > 0 ? "," : "";
        append_all(channels, comma, R"({"sampler":)", i, R"(,"target":{"node":)", node, R"(,"path":")", path,
                   R"("}})");
        append_all(samplers, comma, R"({"input":)", indices[input]);
        // Linear is the default. Only a compressed clip is small enough for the word to matter.
        if (interpolation != Interpolation::Linear || !keys.is_compressed)
            append_all(samplers, R"(,"interpolation":")",
                       kInterpolationNames[static_cast<int>(interpolation)], "\"");
        append_all(samplers, R"(,"output":)", indices[output], "}");
    }
    return R"("channels":[)" + channels + R"(],"samplers":[)" + samplers + "]";
}

}  // namespace animspec::gltf
