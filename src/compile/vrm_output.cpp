#include "compile/vrm_output.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "body/face.hpp"
#include "body/t_pose.hpp"
#include "compile/output.hpp"
#include "export/extras.hpp"
#include "export/vrm_motion.hpp"
#include "formats/gltf/vrm_animation.hpp"

namespace animspec {
namespace {

/// Of what the spec names. A bone above or between the humanoid's is folded into them.
std::vector<std::string> bones_that_vrm_lacks(const CompiledClip& clip) {
    const Body& body = *clip.rig;
    const Skeleton& skeleton = body.skeleton();
    const ChannelSet& named = clip.program.named;
    std::vector<std::string> lost;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!named.has_any(bone)) continue;
        const auto is_carried = [&](const auto& entry) { return skeleton.carries(bone, entry.second); };
        if (std::ranges::none_of(body.bones_by_role, is_carried)) {
            lost.push_back(skeleton.label(bone));
        } else if (named.has(bone, Channel::Scale)) {
            lost.push_back(skeleton.label(bone) + ".scale");
        } else if (named.has(bone, Channel::Translation) && !skeleton.carries(bone, body.centre()) &&
                   bone != body.bone(Part::Hips)) {
            lost.push_back(skeleton.label(bone) + ".location");
        }
    }
    return lost;
}

/// A player moves an avatar's face only through its expressions.
std::vector<std::string> targets_with_no_expression(const CompiledClip& clip) {
    const Morphs& morphs = clip.rig->morphs();
    std::set<std::string> names;
    for (const int morph : clip.baked.clip.morphs()) {
        if (!morphs[morph].is_expression() && !expression_of(morphs, morph) &&
            !expression_named(morphs, morphs[morph].name))
            names.insert(morphs[morph].name);
    }
    return {names.begin(), names.end()};
}

}  // namespace

void check_vrm_animation(const CompiledClip& clip, Diagnostics& diagnostics) {
    const Origin& origin = clip.spec.origin;
    if (!is_humanoid(*clip.rig)) {
        diagnostics.add(
            Code::InvalidValue, origin,
            "a .vrma is for humanoids, and this rig does not stand upright with two arms and two legs",
            "write a .glb; or, if `animspec inspect RIG` has missed its limbs, name them in \"bone_map\"");
        return;
    }
    if (clip.program.additive) {
        diagnostics.add(Code::InvalidValue, origin / "additive", "a .vrma cannot be additive",
                        "write a .glb, or bake this clip into another as an overlay");
    }
    const auto note = [&](std::string message, std::string help) {
        diagnostics.add(
            {Code::UnboundTrack, std::move(message), std::move(help), origin, {}, Severity::Note});
    };
    if (const auto lost = bones_that_vrm_lacks(clip); !lost.empty())
        note("a .vrma has no place for " + list_names(lost),
             "it turns a humanoid's bones, and moves only the hips");
    if (const auto custom = targets_with_no_expression(clip); !custom.empty())
        note("these morphs will show only on an avatar that has expressions of their names: " +
                 list_names(custom),
             "for any avatar, use standard expressions such as \"happy\"");
}

OutputFormat format_named_by(const Path& out) {
    const std::string extension = extension_of(out);
    if (extension == ".vrma") return OutputFormat::Vrma;
    return extension == ".vrm" ? OutputFormat::Vrm : OutputFormat::Glb;
}

void check_for_vrm(const CompileOptions& options, Compilation& compilation) {
    Diagnostics& diagnostics = compilation.diagnostics;
    if (diagnostics.has_errors()) return;
    if (options.format == OutputFormat::Vrm) {
        diagnostics.add(Code::KeysInVrm, {},
                        "three-vrm overwrites the keys in a .vrm on each update, so they will not show there",
                        "name the output .vrma, and load that beside the avatar");
    }
    if (!options.writes_vrma()) return;
    if (options.rest_clip)
        diagnostics.add(Code::InvalidValue, {}, "a .vrma holds one clip, and --rest-clip adds another",
                        "leave that option out");
    for (const CompiledClip& clip : compilation.clips) check_vrm_animation(clip, diagnostics);
}

VrmAnimationFile vrm_animation_of(const CompiledClip& clip, const CompileOptions& options) {
    const VrmMotion motion = vrm_motion_of(*clip.rig, clip.baked.clip, clip.program.named, options.key_all);
    // three-vrm plays every track as linear, whatever the file says.
    Animation animation{
        clip.spec.name.value,
        plain_tracks(motion.nodes.skeleton, motion.clip, motion.channels, clip.spec.rig_setup.bake, options),
        extras_of(clip.spec, clip.program, clip.baked)};
    std::string bytes = gltf::vrm_animation_bytes(motion.nodes, animation);
    return {std::move(animation), std::move(bytes)};
}

VrmAnimationFile vrm_animation_of(const std::vector<const Compilation*>& compilations,
                                  const CompileOptions& options) {
    std::size_t clips = 0;
    for (const Compilation* compilation : compilations) clips += compilation->clips.size();
    if (clips == 1) return vrm_animation_of(compilations.front()->clips.at(0), options);
    throw Failure(
        Code::InvalidValue, "a .vrma holds one clip, and this one would have " + std::to_string(clips),
        "for a file each, set format = \"vrma\" under [build] in animspec.toml, and run `animspec build`");
}

}  // namespace animspec
