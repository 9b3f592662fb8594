// A file made self-contained and serialised once, so that adding clips to it is mostly copying.
#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "anim/morph.hpp"
#include "formats/gltf/nodes.hpp"

namespace animspec::gltf {

/// The JSON text of each item of a list.
using Texts = std::vector<std::string_view>;

/// Its pieces point into `storage` and into the `File`, so it may be moved but must not be copied.
struct Package {
    Json asset;
    /// The other top-level members that clips never change, each with a comma after it.
    std::string fixed_members;
    Json extension_lists =
        Json::object();  ///< Those that are used and required, which a compressed clip adds to.
    Texts nodes;
    Texts animations;
    Texts accessors;
    Texts views;
    Json buffer = Json::object();  ///< Buffer 0, which is the binary chunk.
    Texts fallback_buffers;
    Binary binary;
    std::vector<std::size_t> buffer_offsets;  ///< Where each of the file's buffers starts in `binary`.
    std::vector<std::string_view> other_chunks;
    /// By view, those that the writer places, since they are compressed if the clips are.
    std::map<std::size_t, std::string> matrices;
    std::list<std::string> storage;
    std::list<std::string> own_texts;  ///< The rest lie in the file.

    std::string_view keep(std::string text) { return own_texts.emplace_back(std::move(text)); }

    /// One of the file's lists, less any indentation.
    Texts texts_of(const File& file, const Texts& written);

    void add_fixed_member(const std::string& key, const Json& value);

    /// Appends `bytes` as a new buffer view, and returns its index.
    std::size_t add_view(std::string bytes);
};

/// Everything, with its buffers joined and its images embedded. No index changes but those of buffers.
Package package_whole(const File& file);

/// Only the node tree, the scenes and the skins. glTF keys weights only on a node that has a mesh, so those
/// that hold any of `morphs` keep one with the same names, which draws nothing.
Package package_bare(const File& file, const NodeTree& tree, const Morphs& morphs);

std::string view_text(std::size_t offset, std::size_t length);

}  // namespace animspec::gltf
