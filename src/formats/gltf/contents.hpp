// What a `Document` holds, for the files that define its members.
#pragma once

#include "base/lazy.hpp"
#include "base/text.hpp"
#include "formats/gltf/clips.hpp"
#include "formats/gltf/package.hpp"

namespace animspec::gltf {

struct Document::Contents {
    std::shared_ptr<const File> file;
    std::shared_ptr<const NodeTree> tree;
    int wrapper = kAbsent;
    LazyList<StoredClip> clips;
    Model model;
    Lazy<Package> whole;
    Lazy<Package> bare;
    Lazy<Package> bare_with_morphs;
};

std::shared_ptr<const Document::Contents> read_contents(const std::shared_ptr<const File>& file,
                                                        int wrapper = kAbsent);

/// Runs `work`, and puts the file's name into whatever it finds wrong with the file.
template <class Work>
auto naming_file(const Path& path, Work work) {
    const auto prefix = [&path] { return "cannot use " + in_quotes(path.string()) + ": "; };
    try {
        return work();
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        if (diagnostic.code == Code::InvalidValue) throw;
        diagnostic.message.insert(0, prefix());
        throw Failure(std::move(diagnostic));
    } catch (const Json::exception& error) {
        throw Failure(Code::InvalidRig, prefix() + "its JSON is not as glTF requires: " + error.what());
    }
}

}  // namespace animspec::gltf
