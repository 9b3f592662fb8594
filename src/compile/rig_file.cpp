#include "compile/rig_file.hpp"

#include "body/builtin.hpp"
#include "compile/findings.hpp"
#include "formats/gltf/asset.hpp"
#include "formats/gltf/sidecars.hpp"
#include "formats/import/import.hpp"
#include "spec/character.hpp"

namespace animspec {
namespace {

std::optional<gltf::Document> load_character(const script::Source& source, const script::Limits& limits,
                                             Workspace& workspace, ReadLog& reads, Diagnostics& diagnostics) {
    Diagnostics found;
    std::optional<Mannequin> mannequin =
        decode_character(script::Job(source, limits, &reads, workspace.evaluator()).finish(), found);
    script::locate(source, found);
    diagnostics.append(found);
    if (!mannequin) return std::nullopt;
    return gltf::Document::from_mannequin(*mannequin);
}

gltf::Document load_model(std::string bytes, const Path& path, ReadLog& reads) {
    if (const std::optional<importing::Format> format = importing::format_of(bytes, path))
        bytes = gltf::asset_to_glb(importing::read_asset(bytes, *format, path, reads));
    for (const Path& sidecar : gltf::find_sidecars(bytes, path)) reads.look_at(sidecar);
    return gltf::Document::parse(std::move(bytes), path);
}

/// `bytes` stand in for the file.
LoadedRig read_rig(const RigAddress& address, const script::Limits& limits, Workspace& workspace, bool hashes,
                   std::optional<std::string> bytes = {}) {
    const Path& path = address.path;
    LoadedRig rig{address};
    ReadLog reads(hashes);
    capture_failure(address.label(), rig.diagnostics, [&] {
        if (!address.builtin.empty()) {
            rig.document = gltf::Document::from_mannequin(builtin_rig(address.builtin).value());
        } else if (extension_of(path) == ".py") {
            const script::Source source =
                bytes ? script::source_from_bytes(std::move(*bytes), path) : script::read_source(path, reads);
            rig.document = load_character(source, limits, workspace, reads, rig.diagnostics);
        } else {
            rig.document =
                load_model(bytes ? std::move(*bytes) : reads.read(path, Code::InvalidRig), path, reads);
        }
    });
    rig.files_read = reads.files();
    return rig;
}

std::string key_of_overrides(const RigOverrides& overrides) {
    std::string key;
    for (const auto& [role, bone] : overrides.roles) {
        for (const int number :
             {static_cast<int>(role.part), static_cast<int>(role.side), static_cast<int>(bone)})
            key.append(std::to_string(number)).push_back(' ');
    }
    for (const auto* runs : {&overrides.legs, &overrides.tails, &overrides.wings}) {
        key.push_back(*runs ? '+' : '-');
        for (const BoneRun& run : runs->value_or(std::vector<BoneRun>()))
            key.append(std::to_string(run.first) + " " + std::to_string(run.last) + " " + run.name)
                .push_back('\0');
    }
    if (overrides.jaw) key.append("jaw").append(std::to_string(*overrides.jaw));
    if (overrides.forward)
        key.append("forward").append(reinterpret_cast<const char*>(overrides.forward->data()), sizeof(Vec3));
    return key;
}

}  // namespace

std::shared_ptr<const Body> LoadedRig::analysed(const RigOverrides& overrides) const {
    return analyses->get<Body>(key_of_overrides(overrides),
                               [&] { return recognise_body(document->model(), overrides); });
}

const std::vector<gltf::ClipHeading>& LoadedRig::clips() const {
    return *analyses->get<std::vector<gltf::ClipHeading>>("", [this] { return document->clip_headings(); });
}

const gltf::ClipInfo& LoadedRig::clip(std::size_t index) const {
    return *analyses->get<gltf::ClipInfo>(std::to_string(index), [&] { return document->clip(index); });
}

std::shared_ptr<const LoadedRig> load_rig(const RigAddress& address, const script::Limits& limits,
                                          Workspace& workspace, ReadLog& reads, Diagnostics& diagnostics) {
    const auto shared_as = [&](const std::string& key) {
        return workspace.cache().get<LoadedRig>(
            key, [&] { return read_rig(address, limits, workspace, reads.hashes()); });
    };
    auto rig = shared_as(address.builtin.empty() ? full_path(address.path).string() : address.label());
    // Findings spell the path as the caller does, whichever spec happened to come first.
    if (rig->address != address && !rig->diagnostics.items().empty())
        rig = shared_as("as " + address.label());
    reads.append(rig->files_read);
    diagnostics.append(rig->diagnostics);
    return rig;
}

std::shared_ptr<const LoadedRig> rig_from_bytes(std::string bytes, const Path& path,
                                                const script::Limits& limits, Workspace& workspace) {
    return std::make_shared<const LoadedRig>(
        read_rig({.path = path}, limits, workspace, false, std::move(bytes)));
}

std::optional<gltf::Document> load_rig(const std::string& name, const script::Limits& limits,
                                       Diagnostics& diagnostics, ReadLog* log) {
    ReadLog unused;
    ReadLog& reads = log != nullptr ? *log : unused;
    std::optional<gltf::Document> document;
    Workspace workspace;
    capture_failure({}, diagnostics, [&] {
        document = load_rig(find_rig(name, reads), limits, workspace, reads, diagnostics)->document;
    });
    return document;
}

}  // namespace animspec
