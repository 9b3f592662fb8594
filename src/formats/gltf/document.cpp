#include "formats/gltf/document.hpp"

#include <algorithm>

#include "anim/kinematics.hpp"
#include "base/diagnostic.hpp"
#include "base/lazy.hpp"
#include "base/text.hpp"
#include "formats/gltf/bind_pose.hpp"
#include "formats/gltf/carried.hpp"
#include "formats/gltf/contents.hpp"
#include "formats/gltf/metadata.hpp"
#include "formats/gltf/morphs.hpp"
#include "formats/gltf/scene.hpp"
#include "formats/gltf/serialise.hpp"
#include "formats/gltf/write.hpp"

namespace animspec::gltf {

std::shared_ptr<const Document::Contents> read_contents(const std::shared_ptr<const File>& file,
                                                        int wrapper) {
    const auto tree = std::make_shared<NodeTree>(read_node_tree(*file, wrapper));
    auto contents = std::make_shared<Document::Contents>();
    contents->model.morphs = read_morph_targets(*file, *tree);
    read_expressions(*file, *tree, contents->model.morphs);
    contents->file = file;
    contents->tree = tree;
    contents->wrapper = wrapper;
    contents->clips.open(file->lists.animations.size(),
                         [file, tree](std::size_t index) { return find_clip(*file, *tree, index); });
    contents->model.skeleton = tree->skeleton;
    read_metadata(*file, *tree, contents->model);
    // A VRM's nodes are its T pose by definition, and those are the files that declare roles.
    if (contents->model.declared_roles.empty()) contents->model.bind_pose = read_bind_pose(*file, *tree);
    const Pose& bound = contents->model.bind_pose;
    tree->at_rest = bound.empty() ? tree->skeleton.rest_world() : world_pose(tree->skeleton, bound);
    if (file->count("meshes") == 0) return contents;
    // It owns what it reads, since a copy of the model may outlive the document.
    contents->model.own_vertices = [file, tree, vertices = std::make_shared<Lazy<CarriedVertices>>()](
                                       BoneIndex bone, std::size_t most) {
        const auto read = [&] { return CarriedVertices(*file, *tree); };
        return vertices->get([&] { return naming_file(file->path, read); }).of(bone, most);
    };
    return contents;
}

bool ClipHeading::was_compiled() const {
    return extras.find("loop") != nullptr && extras.find("fps") != nullptr &&
           extras.find("events") != nullptr;
}

Value read_json(std::string_view text) {
    try {
        return to_value(parse_json(text));
    } catch (const Failure&) {
        return {};
    }
}

Document Document::read(const Path& path) {
    return parse(read_file(path, Code::InvalidRig), path);
}

Document Document::parse(std::string bytes, const Path& path) {
    return Document(naming_file(path, [&] { return read_contents(load_file(std::move(bytes), path)); }));
}

Document Document::from_mannequin(const Mannequin& mannequin) {
    return Document(naming_file(mannequin.name, [&] {
        if (mannequin.skeleton.size() == 0) refuse("it has no bones");
        Serialised parts = serialise_mannequin(mannequin);
        return read_contents(load_file(parts.json, std::move(parts.binary), mannequin.name),
                             wrapper_node(mannequin));
    }));
}

const Model& Document::model() const {
    return contents_->model;
}

Scene Document::scene(const std::vector<int>& morphs) const {
    const File& file = *contents_->file;
    return naming_file(file.path, [&] { return read_scene(file, *contents_->tree, morphs); });
}

std::optional<std::string> Document::decoded_glb() const {
    const File& file = *contents_->file;
    if (!file.has_draco) return std::nullopt;
    return naming_file(file.path, [&] { return without_draco(file); });
}

ClipInfo Document::clip(std::size_t index) const {
    const File& file = *contents_->file;
    return naming_file(file.path,
                       [&] { return describe_clip(file, *contents_->tree, contents_->clips[index]); });
}

std::vector<ClipInfo> Document::clips() const {
    std::vector<ClipInfo> infos;
    while (infos.size() < contents_->clips.size()) infos.push_back(clip(infos.size()));
    return infos;
}

std::vector<ClipHeading> Document::clip_headings() const {
    const File& file = *contents_->file;
    std::vector<ClipHeading> headings;
    while (headings.size() < contents_->clips.size())
        headings.push_back(naming_file(file.path, [&] { return heading_of_clip(file, headings.size()); }));
    return headings;
}

Animation Document::read_clip(std::size_t index) const {
    const File& file = *contents_->file;
    return naming_file(file.path, [&] {
        if (index >= contents_->clips.size()) refuse("it has no clip number " + std::to_string(index));
        return decode_clip(file, *contents_->tree, contents_->clips[index]);
    });
}

GlbBytes Document::to_glb_pieces(const std::vector<Animation>& clips, const WriteOptions& options) const {
    const File& file = *contents_->file;
    const NodeTree& tree = *contents_->tree;
    GlbBytes glb = naming_file(file.path, [&] {
        if (options.mesh)
            return write_glb(file, tree, model(), contents_->whole.get([&] { return package_whole(file); }),
                             contents_->clips, clips, options.sign);
        const bool has_morphs = std::any_of(clips.begin(), clips.end(),
                                            [](const Animation& clip) { return !clip.morphs.empty(); });
        const Package& bare = (has_morphs ? contents_->bare_with_morphs : contents_->bare).get([&] {
            return package_bare(file, tree, has_morphs ? model().morphs : Morphs());
        });
        return write_glb(file, tree, model(), bare, LazyList<StoredClip>(), clips, options.sign);
    });
    glb.keep_alive(contents_);
    return glb;
}

std::string Document::to_glb(const std::vector<Animation>& clips, const WriteOptions& options) const {
    return to_glb_pieces(clips, options).joined();
}

}  // namespace animspec::gltf
