// Small glTF files, made without the code under test.
#pragma once

#include <cstdint>
#include <cstring>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "formats/gltf/document.hpp"
#include "support/catch.hpp"

namespace animspec::test {

using gltf::Document;
using Json = nlohmann::json;

constexpr int kByte = 5121;
constexpr int kShort = 5122;
constexpr int kFloat = 5126;

template <class T>
std::string packed(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline std::string word(std::size_t number) {
    return packed<std::uint32_t>({static_cast<std::uint32_t>(number)});
}

inline std::string glb_of(std::string json, const std::string& binary = {}, const std::string& tail = {}) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string body = word(json.size()) + "JSON" + json;
    if (!binary.empty()) body += word(binary.size()) + std::string("BIN\0", 4) + binary;
    return "glTF" + word(2) + word(12 + body.size() + tail.size()) + body + tail;
}

struct Sketch {
    Json json;
    std::string binary;

    explicit Sketch(const std::string& members = R"("nodes":[{"name":"a","children":[1]},{"name":"b"}])")
        : json(Json::parse(R"({"asset":{"version":"2.0"},)" + members + "}")) {}

    static Sketch of_glb(const std::string& glb) {
        std::uint32_t length = 0;
        std::memcpy(&length, &glb[12], sizeof length);
        Sketch sketch;
        sketch.json = Json::parse(glb.substr(20, length));
        if (glb.size() > 28 + length) sketch.binary = glb.substr(28 + length);
        return sketch;
    }

    std::size_t add_view(const std::string& bytes) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
        binary += bytes;
        binary.resize((binary.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = binary.size();
        return json["bufferViews"].size() - 1;
    }

    template <class T = float>
    std::size_t add(const char* type, std::size_t count, const std::vector<T>& values,
                    int component = kFloat) {
        const std::size_t view = add_view(packed(values));
        json["accessors"].push_back(
            {{"bufferView", view}, {"type", type}, {"count", count}, {"componentType", component}});
        return json["accessors"].size() - 1;
    }

    void add_channel(int clip, const char* path, std::size_t input, std::size_t output,
                     const char* interpolation = "LINEAR") {
        Json& animation = json["animations"][clip];
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", 1}, {"path", path}}}});
        animation["samplers"].push_back(
            {{"input", input}, {"output", output}, {"interpolation", interpolation}});
    }

    std::string view(std::size_t index) const {
        const Json& found = json["bufferViews"][index];
        return binary.substr(found.value("byteOffset", 0), found["byteLength"]);
    }

    std::string glb() const { return glb_of(json.dump(), binary); }
    Document open() const { return Document::parse(glb(), "rig.glb"); }
};

/// "code: message" of the `Failure` that `work` throws.
template <class Work>
std::string refusal(Work work) {
    try {
        work();
    } catch (const Failure& failure) {
        return std::string(name_of(failure.diagnostic().code)) + ": " + failure.diagnostic().message;
    }
    return "accepted";
}

/// A clip that slides each of `bones` along X, one unit a second.
inline Animation slide(const std::string& name, int keys = 2, const std::vector<BoneIndex>& bones = {1}) {
    Animation clip{.name = name};
    for (const BoneIndex bone : bones) {
        Track& track = clip.tracks.emplace_back(Track{.bone = bone, .channel = Channel::Translation});
        for (int key = 0; key < keys; ++key) {
            track.times.push_back(static_cast<float>(key));
            track.values.insert(track.values.end(), {static_cast<float>(key), static_cast<float>(bone),
                                                     static_cast<float>(keys)});
        }
    }
    return clip;
}

inline bool close_to(const Vec3& found, const Vec3& wanted) {
    return (found - wanted).norm() < 1e-5;
}

}  // namespace animspec::test
