#include "formats/gltf/look_at.hpp"

#include <algorithm>
#include <cmath>

#include "body/face.hpp"

namespace animspec::gltf {
namespace {

constexpr double kAnimationSight = radians(90);

/// How the two versions spell a look's range.
struct LookAtWords {
    const char* type;
    std::string_view by_expression;
    std::string_view range;
    const char* sight;
    const char* result;
};

constexpr LookAtWords kVrm0LookAt{"lookAtTypeName", "BlendShape", "lookAt", "xRange", "yRange"};
constexpr LookAtWords kVrm1LookAt{"type", "expression", "rangeMap", "inputMaxValue", "outputScale"};

/// A line of sight of up to `sight` gives up to `result`: degrees of an eye's turn, or a weight.
struct LookRange {
    double sight;
    double result;
};

void read_look_ranges(const Json& look_at, const LookAtWords& words, Morphs& morphs) {
    if (!look_at.is_object()) return;
    const bool by_expression = text_of(member(look_at, words.type)) == words.by_expression;
    const auto range_of = [&](std::string_view way) {
        const Json& range = member(look_at, std::string(words.range).append(way));
        const auto number = [&range](const char* key, double usual) {
            return member(range, key).is_number() ? std::clamp(range[key].get<double>(), 0.01, 180.0) : usual;
        };
        return LookRange{radians(number(words.sight, 90)), number(words.result, by_expression ? 1 : 10)};
    };
    const LookRange outer = range_of("HorizontalOuter");
    const std::array ranges{outer, outer, range_of("VerticalUp"), range_of("VerticalDown")};
    for (std::size_t way = 0; way < ranges.size(); ++way) {
        const std::optional<int> stated = expression_named(morphs, kLookNames[way]);
        Morph& look = stated ? morphs[*stated] : morphs.emplace_back(Morph{std::string(kLookNames[way])});
        look.sight = by_expression ? ranges[way].sight / ranges[way].result : ranges[way].sight;
        if (by_expression) continue;
        look.eye_turns.fill(radians(ranges[way].result));
        if (way >= 2) continue;
        // In a look to one side, the eye on the other turns inward.
        const LookRange inner = range_of("HorizontalInner");
        look.eye_turns[1 - way] = radians(inner.result) * std::min(1.0, outer.sight / inner.sight);
    }
}

void read_gaze_node(const Json& index, NodeTree& tree, Morphs& morphs) {
    if (!index.is_number_unsigned() || index.get<std::size_t>() >= tree.nodes.size()) return;
    tree.nodes[index.get<std::size_t>()].first_look = static_cast<int>(morphs.size());
    for (const std::string_view name : kLookNames)
        morphs.push_back({.name = std::string(name), .sight = kAnimationSight});
}

}  // namespace

void read_look_at(const File& file, NodeTree& tree, Morphs& morphs) {
    const Json& extensions = member(file.json, "extensions");
    if (const Json& avatar = member(extensions, "VRMC_vrm"); avatar.is_object()) {
        read_look_ranges(member(avatar, "lookAt"), kVrm1LookAt, morphs);
    } else {
        read_look_ranges(member(member(extensions, "VRM"), "firstPerson"), kVrm0LookAt, morphs);
    }
    read_gaze_node(member(member(member(extensions, "VRMC_vrm_animation"), "lookAt"), "node"), tree, morphs);
}

void add_look_tracks(const Track& gaze, int first_look, std::vector<MorphTrack>& tracks) {
    const Interpolation interpolation =
        gaze.interpolation == Interpolation::Step ? Interpolation::Step : Interpolation::Linear;
    std::array<MorphTrack, kLookNames.size()> looks;
    for (int way = 0; way < std::ssize(looks); ++way)
        looks[way] = {first_look + way, interpolation, gaze.times};
    for (const float seconds : gaze.times) {
        Transform node;
        sample(gaze, seconds, node);
        const Vec3 line = node.rotation * Vec3::UnitZ();
        const double left = std::atan2(line.x(), line.z());
        const double up = std::atan2(line.y(), horizontal(line).norm());
        const std::array angles{left, -left, up, -up};
        for (std::size_t way = 0; way < looks.size(); ++way)
            looks[way].values.push_back(static_cast<float>(angles[way] / kAnimationSight));
    }
    tracks.insert(tracks.end(), looks.begin(), looks.end());
}

}  // namespace animspec::gltf
