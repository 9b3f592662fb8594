// Writes small FBX files for tests. They are in metres at 10 frames a second, unless a test says otherwise.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/json.hpp"
#include "formats/fbx/fbx.hpp"
#include "support/catch.hpp"

namespace animspec::test {

using Numbers = std::vector<double>;

constexpr double kTicksPerSecond = 46'186'158'000;

inline std::string listed(const Numbers& numbers) {
    std::string text;
    for (const double number : numbers)
        text += (text.empty() ? "" : ",") +
                (number == std::floor(number) ? std::to_string(std::llround(number)) : to_json(number));
    return text;
}

inline std::string array(const std::string& name, const Numbers& numbers) {
    return name + ": *" + std::to_string(numbers.size()) + " {\n a: " + listed(numbers) + "\n}\n";
}

inline std::string property(const std::string& name, const Numbers& values) {
    return "P: \"" + name + R"(", "", "", "A",)" + listed(values) + "\n";
}

inline std::string property(const std::string& name, const Vec3& value) {
    return property(name, Numbers(value.begin(), value.end()));
}

inline std::string setting(const std::string& name, double value) {
    return property(name, Numbers{value});
}

struct SketchedKey {
    double seconds = 0;
    double value = 0;
    unsigned flags = 0x4;
    std::array<float, 3> data{};
};

struct FbxSketch {
    std::string settings =
        setting("UnitScaleFactor", 100) + setting("TimeMode", 14) + setting("CustomFrameRate", 10);
    std::string sections;
    std::string objects;
    std::string connections;
    int last_id = 0;

    void connect(int from, int to, const std::string& to_property = "") {
        connections += (to_property.empty() ? "C: \"OO\"," : "C: \"OP\",") + listed({1.0 * from, 1.0 * to}) +
                       (to_property.empty() ? "\n" : ", \"" + to_property + "\"\n");
    }

    /// `title` is a type, and perhaps a kind after a slash.
    int add(const std::string& title, const std::string& name, const std::string& properties = "",
            const std::string& body = "") {
        const std::size_t slash = title.find('/');
        objects += title.substr(0, slash) + ": " + std::to_string(++last_id) + ", \"Class::" + name +
                   "\", \"" + (slash == std::string::npos ? "" : title.substr(slash + 1)) +
                   "\" {\nProperties70: {\n" + properties + "}\n" + body + "}\n";
        return last_id;
    }

    int add_to(int owner, const std::string& title, const std::string& name,
               const std::string& properties = "", const std::string& body = "") {
        connect(add(title, name, properties, body), owner);
        return last_id;
    }

    int bone(const std::string& name, int parent = 0, const std::string& properties = "") {
        return add_to(parent, "Model/LimbNode", name, properties);
    }

    /// Returns its first layer. The take's own id is one less.
    int take(double start, double stop, const std::string& name = "take") {
        const int stack = add(
            "AnimationStack", name,
            setting("LocalStart", start * kTicksPerSecond) + setting("LocalStop", stop * kTicksPerSecond));
        return add_to(stack, "AnimationLayer", "base");
    }

    void animate(int layer, int object, const std::string& name, const std::string& part,
                 const std::vector<SketchedKey>& keys, const std::string& more = "") {
        const int node = add_to(layer, "AnimationCurveNode", "");
        connect(node, object, name);
        Numbers ticks, values, flags, data;
        for (const SketchedKey& key : keys) {
            ticks.push_back(std::round(key.seconds * kTicksPerSecond));
            values.push_back(key.value);
            flags.push_back(key.flags);
            for (const float number : key.data) data.push_back(std::bit_cast<std::int32_t>(number));
            data.push_back(0);
        }
        const std::string body = array("KeyTime", ticks) + array("KeyValueFloat", values) +
                                 array("KeyAttrFlags", flags) + array("KeyAttrDataFloat", data) +
                                 array("KeyAttrRefCount", Numbers(keys.size(), 1));
        connect(add("AnimationCurve", "", "", body + more), node, "d|" + part);
    }

    std::string text() const {
        return "; FBX 7.4.0 project file\nGlobalSettings: {\nProperties70: {\n" + settings + "}\n}\n" +
               sections + "Objects: {\n" + objects + "}\nConnections: {\n" + connections + "}\n";
    }
};

inline Asset read_fbx(std::string_view bytes, const Path& path = "/nonexistent/rig.fbx") {
    ReadLog reads;
    return fbx::read_asset(bytes, path, reads);
}

/// Where the first clip takes a point that is fixed in a bone's space.
inline Vec3 played_point(const Asset& asset, const std::string& name, double seconds,
                         const Vec3& point = Vec3::Zero()) {
    const Skeleton& skeleton = asset.body.skeleton;
    const Pose pose =
        asset.clips.empty() ? skeleton.rest_pose() : sample(skeleton, asset.clips[0].tracks, seconds);
    BoneIndex bone = 0;
    while (skeleton.bones().at(bone).name != name) ++bone;
    Vec3 place = point;
    for (; bone != kNoBone; bone = skeleton.parent(bone))
        place = (WorldTransform() * pose[bone]).point_to_world(place);
    return place;
}

inline void check_near(const Vec3& got, const Vec3& wanted, double slack = 1e-5) {
    INFO(got.transpose() << " should be " << wanted.transpose());
    CHECK((got - wanted).norm() < slack);
}

}  // namespace animspec::test
