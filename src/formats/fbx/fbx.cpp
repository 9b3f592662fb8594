#include "formats/fbx/fbx.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "base/diagnostic.hpp"
#include "base/lists.hpp"
#include "formats/fbx/bones.hpp"
#include "formats/fbx/mesh/mesh.hpp"
#include "formats/fbx/motion/played_node.hpp"
#include "formats/fbx/motion/timeline.hpp"
#include "formats/fbx/motion/tracks.hpp"

namespace animspec::fbx {
namespace {

/// "Armature|Walk" becomes "Walk", unless that would give two clips one name.
void shorten_clip_names(std::vector<Animation>& clips) {
    const auto short_name = [](const Animation& clip) { return clip.name.substr(clip.name.rfind('|') + 1); };
    std::map<std::string, int> uses;
    for (const Animation& clip : clips) ++uses[short_name(clip)];
    for (Animation& clip : clips) {
        if (std::string name = short_name(clip); !name.empty() && uses[name] == 1)
            clip.name = std::move(name);
    }
}

/// Such as "Lamp.Intensity", for each property that a take changes and that glTF's clips cannot hold.
std::vector<std::string> properties_left_out(const Scene& scene, const Stack& stack,
                                             const std::set<std::string_view>& morphs) {
    std::set<std::string> names;
    for (const auto& entry : stack.drivers) {
        const auto& [object, property] = entry.first;
        // Maya repeats a blend shape's curve on its mesh.
        if (object->is("Model") ? places_model(property) || morphs.contains(property)
                                : property == kSliderProperty)
            continue;
        const PlayedProperty played(scene.graph, stack, *object, property, Vec3::Zero());
        Inputs inputs;
        played.add_inputs(inputs);
        if (inputs.changing.empty()) continue;
        // What makes a model a lamp or a camera often has no name of its own.
        const bool is_part = object->name.empty() && !object->destinations.empty();
        names.insert((is_part ? object->destinations.front().object : object)->name + "." +
                     std::string(property));
    }
    return {names.begin(), names.end()};
}

Animation bake_clip(const Scene& scene, const Stack& stack) {
    Animation clip{stack.name, bake_tracks(scene, stack)};
    if (const std::optional<double> fps = scene.settings.fps) {
        const double rounded = std::round(*fps * 1000) / 1000;
        clip.extras = Value::Dict{
            {"fps", rounded == std::floor(rounded) ? Value(static_cast<int>(rounded)) : Value(rounded)}};
    }
    return clip;
}

void add_meshes(Asset& asset, const Scene& scene, const std::vector<int>& carriers, const Path& path,
                ReadLog& reads) {
    Materials materials(scene.graph, path, reads, asset);
    std::vector<ReadMesh> meshes;
    for (int node = 0; node < scene.tree.size(); ++node) {
        if (std::optional<ReadMesh> mesh = read_mesh(scene, node, carriers[node], materials))
            meshes.push_back(std::move(*mesh));
    }
    std::stable_partition(meshes.begin(), meshes.end(),
                          [](const ReadMesh& read) { return read.mesh.holder != kNoBone; });
    int first_morph = 0;
    for (auto& [mesh, sliders] : meshes) {
        for (std::size_t clip = 0; !sliders.empty() && clip < asset.clips.size(); ++clip) {
            for (MorphTrack& track : bake_sliders(scene, scene.stacks[clip], sliders, first_morph))
                asset.clips[clip].morphs.push_back(std::move(track));
        }
        first_morph += static_cast<int>(mesh.weights.size());
        asset.meshes.push_back(std::move(mesh));
    }
}

void finish_clips(Asset& asset, const Scene& scene) {
    std::set<std::string_view> morphs;
    for (const AssetMesh& mesh : asset.meshes)
        morphs.insert(mesh.target_names.begin(), mesh.target_names.end());
    for (std::size_t index = 0; index < asset.clips.size(); ++index) {
        Animation& clip = asset.clips[index];
        clip.unread = properties_left_out(scene, scene.stacks[index], morphs);
        // A take that stays at rest still has its length.
        if (clip.tracks.empty() && clip.morphs.empty())
            clip.tracks = {
                held_track(0, Channel::Translation, asset.body.skeleton[0].rest, scene.stacks[index])};
    }
    shorten_clip_names(asset.clips);
}

}  // namespace

Asset read_asset(std::string_view bytes, const Path& path, ReadLog& reads) {
    const Scene scene(bytes);
    if (scene.tree.by_model.empty()) throw Failure(Code::InvalidRig, "it has no bones");
    if (scene.tree.size() > std::numeric_limits<std::uint16_t>::max())
        throw Failure(Code::LimitExceeded, "it has more nodes than a skin can hold");
    Asset asset{.body = {.name = path.stem().string()}};
    for (const Stack& stack : scene.stacks) asset.clips.push_back(bake_clip(scene, stack));
    const std::vector<bool> joints = find_joints(scene, asset.clips);
    add_meshes(asset, scene, find_carriers(scene.tree, joints), path, reads);
    add_skeleton(asset, scene, joints);
    finish_clips(asset, scene);
    return asset;
}

}  // namespace animspec::fbx
