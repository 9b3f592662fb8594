#include "compile/props.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "compile/rig_address.hpp"
#include "formats/gltf/props.hpp"

namespace animspec {
namespace {

void check_prop_names(const CompiledClip& clip, const gltf::Document& rig, Diagnostics& diagnostics) {
    for (const Prop& prop : clip.program.props) {
        const auto& bones = rig.model().skeleton.bones();
        if (!prop.name.empty() &&
            (std::ranges::count(bones, prop.name, &Bone::name) == 0 || rig.props().contains(prop.name)))
            continue;
        diagnostics.add(
            Code::InvalidValue, prop.origin,
            prop.name.empty() ? "a prop needs a name" : "the rig already has a node " + in_quotes(prop.name),
            "engines find a node by its name, so give the prop one of its own");
    }
}

bool look_alike(const gltf::PropNode& one, const gltf::PropNode& other) {
    if (one.model.has_value() != other.model.has_value()) return false;
    if (!one.model) return one.half_size.isApprox(other.half_size, 1e-6);
    return &one.model->model() == &other.model->model() || one.model->to_glb({}) == other.model->to_glb({});
}

}  // namespace

std::optional<gltf::Document> load_prop_file(const Name& file, const Path& spec_path,
                                             const script::Limits& limits, Workspace& workspace,
                                             ReadLog& reads, Diagnostics& diagnostics) {
    if (extension_of(file.value) == ".py")
        throw Failure({Code::InvalidValue, "a prop's file is a model, and not a spec",
                       "name a GLB or glTF file", file.origin});
    const RigAddress address{.path = find_file_of_spec(file, "prop", spec_path, reads)};
    return load_rig(address, limits, workspace, reads, diagnostics)->document;
}

void check_props(const CompileOptions& options, Compilation& compilation) {
    for (const CompiledClip& clip : compilation.clips) {
        if (clip.program.props.empty()) continue;
        if (!options.writes_vrma() && !clip.program.additive) {
            check_prop_names(clip, *compilation.document, compilation.diagnostics);
            continue;
        }
        compilation.diagnostics.add(
            Code::KeyNotUsed, (clip.spec.origin / "props").key(),
            std::string(options.writes_vrma() ? "a .vrma" : "an additive clip") +
                " has no place for props, so it leaves out " +
                list_names(collect<std::string>(clip.program.props, &Prop::name)),
            "the hands still move; let the game attach the object at the grab and release events");
    }
}

gltf::Document with_props_of(const std::vector<const CompiledClip*>& clips, const gltf::Document& rig) {
    std::vector<gltf::PropNode> nodes;
    for (const CompiledClip* clip : clips) {
        for (std::size_t i = 0; i < clip->program.props.size() && !clip->program.additive; ++i) {
            const Prop& prop = clip->program.props[i];
            gltf::PropNode node{prop.name, prop.half_size, std::nullopt, clip->baked.props[i].local(0, {0})};
            if (prop.file) node.model = clip->prop_files.at(prop.file->value);
            const auto same_name = std::ranges::find(nodes, prop.name, &gltf::PropNode::name);
            if (same_name == nodes.end()) {
                nodes.push_back(std::move(node));
            } else if (!look_alike(*same_name, node)) {
                throw Failure(
                    Code::InvalidValue,
                    "the prop " + in_quotes(prop.name) + " of the clip " + in_quotes(clip->spec.name.value) +
                        " differs from an earlier clip's",
                    "clips in one file share a prop's node: give both the same size or file, or rename one");
            }
        }
    }
    return nodes.empty() ? rig : rig.with_props(nodes);
}

}  // namespace animspec
