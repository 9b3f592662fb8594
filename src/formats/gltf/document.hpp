#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "anim/scene.hpp"
#include "anim/track.hpp"
#include "body/mannequin.hpp"
#include "body/model.hpp"
#include "formats/gltf/glb_bytes.hpp"
#include "platform/files.hpp"

namespace animspec::gltf {

struct WriteOptions {
    bool mesh = true;  ///< False keeps only the node tree, the skins and the new clips.
    bool sign = true;  ///< Marks it as an output, which a later run may replace. False leaves it the user's.
};

/// Whether a file is a GLB that animspec signed, and that no other program has saved since.
bool is_own_glb(const Path& path);

/// Any JSON text. None if it is not valid.
Value read_json(std::string_view text);

/// What is known of a clip that a file holds before any of it is read.
struct ClipHeading {
    std::string name;
    Value extras;

    /// By animspec, and so from a spec that can make it again.
    bool was_compiled() const;
};

struct ClipInfo : ClipHeading {
    double start_seconds = 0;
    double end_seconds = 0;
    ChannelSet channels;
    std::set<int> morphs;  ///< Those that it keys.
};

struct PropNode;

/// A checked glTF file, kept whole so that clips can be added to it. Immutable, and cheap to copy.
/// Whatever is wrong with a file is thrown as an `invalid-rig` or `limit-exceeded` `Failure`.
class Document {
public:
    /// Reads a .glb, .gltf or .vrm, by its content and not its name.
    static Document read(const Path& path);

    /// The same from memory. `path` is for messages, and for finding the files that it refers to.
    static Document parse(std::string bytes, const Path& path);

    static Document from_mannequin(const Mannequin& mannequin);

    const Model& model() const;

    /// Its meshes, for drawing. A malformed one is left out, but damage to compressed data is an error.
    /// Only `morphs` get shapes.
    Scene scene(const std::vector<int>& morphs = {}) const;

    /// For a self-contained GLB: the same with its Draco meshes decoded. Nothing if it has none.
    std::optional<std::string> decoded_glb() const;

    std::vector<ClipInfo> clips() const;
    ClipInfo clip(std::size_t index) const;
    std::vector<ClipHeading> clip_headings() const;

    /// The tracks of one of `clips()`.
    Animation read_clip(std::size_t index) const;

    /// This file as a self-contained GLB with `clips` added, each in place of any clip of its name.
    std::string to_glb(const std::vector<Animation>& clips, const WriteOptions& options = {}) const;
    GlbBytes to_glb_pieces(const std::vector<Animation>& clips, const WriteOptions& options = {}) const;

    /// The nodes that `with_props` has made, now or in an earlier run, by name.
    std::map<std::string, BoneIndex> props() const;

    /// This file with props, each in place of any of its name. The other bones keep their numbers.
    Document with_props(const std::vector<PropNode>& added) const;

    /// The box round its meshes.
    Eigen::AlignedBox3d box_as_a_prop() const;

    struct Contents;

private:
    explicit Document(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<const Contents> contents_;
};

}  // namespace animspec::gltf
