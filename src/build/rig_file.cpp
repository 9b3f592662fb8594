#include "animspec/build/rig_file.hpp"

#include <algorithm>

#include "animspec/base/text.hpp"
#include "animspec/gltf/sidecars.hpp"
#include "animspec/import/import.hpp"
#include "animspec/import/worker.hpp"
#include "animspec/rig/builtin.hpp"
#include "animspec/spec/character.hpp"

namespace animspec {
namespace {

constexpr std::string_view kBuiltinPrefix = "builtin:";

std::vector<std::string> builtin_labels() {
    std::vector<std::string> labels;
    for (const std::string& name : builtin_rig_names()) labels.push_back(RigAddress{name}.label());
    return labels;
}

std::optional<RigAddress> builtin_address(const Name& name) {
    const std::string& text = name.value;
    if (text == "humanoid" || text == "humanoid_basic" || text == "humanoid_basic_v1")
        return RigAddress{"humanoid"};
    if (!text.starts_with(kBuiltinPrefix)) return std::nullopt;
    const std::vector<std::string> labels = builtin_labels();
    if (std::find(labels.begin(), labels.end(), text) != labels.end())
        return RigAddress{text.substr(kBuiltinPrefix.size())};
    throw Failure({Code::RigNotFound, "there is no built-in rig " + in_quotes(text),
                   suggest(text, labels, "the built-in rigs"), name.origin});
}

/// A file beside one of the places tried whose name is nearly the same.
std::optional<std::string> nearest_file(const std::vector<Path>& tried) {
    for (const Path& place : tried) {
        std::vector<std::string> names;
        std::error_code error;
        for (std::filesystem::directory_iterator
                 entry(place.has_parent_path() ? place.parent_path() : ".", error),
             end;
             !error && entry != end; entry.increment(error)) {
            if (to_lower(entry->path().extension().string()) == to_lower(place.extension().string()))
                names.push_back(entry->path().stem().string());
        }
        std::sort(names.begin(), names.end());
        if (const auto name = nearest_word(place.stem().string(), names))
            return (place.parent_path() / *name).string() + place.extension().string();
    }
    return std::nullopt;
}

RigAddress first_that_exists(const Name& name, const std::vector<Path>& places, ReadLog& reads,
                             const std::string& kind = "rig") {
    std::vector<std::string> tried;
    for (const Path& place : places) {
        if (is_file(place)) return {.path = place.lexically_normal()};
        std::error_code ignored;
        if (std::filesystem::is_directory(place, ignored)) reads.look_at(place);
        reads.add({place, std::nullopt});
        const std::string shown = in_quotes(std::filesystem::absolute(place).lexically_normal().string());
        if (std::find(tried.begin(), tried.end(), shown) == tried.end()) tried.push_back(shown);
    }
    std::string help = "tried " + join(tried, ", ");
    std::optional<std::string> near = nearest_file(places);
    if (!near && kind == "rig" && !Path(name.value).has_extension())
        near = nearest_word(name.value, builtin_labels());
    if (near) help = "did you mean " + in_quotes(*near) + "? " + help;
    throw Failure(
        {Code::RigNotFound, "cannot find the " + kind + " " + in_quotes(name.value), help, name.origin});
}

/// Beside the spec, in each folder above it, then in the working directory. Specs written on Windows
/// use backslashes.
std::vector<Path> places_for(std::string name, const Path& spec_path) {
    std::replace(name.begin(), name.end(), '\\', '/');
    if (name.empty() || Path(name).is_absolute()) return {name.empty() ? Path(".") : Path(name)};
    std::vector<Path> places{spec_path.parent_path() / name};
    for (Path folder = std::filesystem::absolute(spec_path).lexically_normal().parent_path();
         folder.has_relative_path();) {
        folder = folder.parent_path();
        places.push_back(folder / name);
    }
    places.emplace_back(name);
    return places;
}

std::optional<gltf::Document> load_character(const python::Source& source, const python::Limits& limits,
                                             Workspace& workspace, ReadLog& reads, Diagnostics& diagnostics) {
    Diagnostics found;
    std::optional<Mannequin> mannequin =
        decode_character(python::Job(source, limits, &reads, workspace.evaluator()).finish().globals, found);
    python::locate(source, found);
    diagnostics.append(found);
    if (!mannequin) return std::nullopt;
    return gltf::Document::from_mannequin(*mannequin);
}

gltf::Document load_model(std::string bytes, const Path& path, ReadLog& reads) {
    if (importing::format_of(bytes, path)) bytes = importing::convert_in_worker(bytes, path, reads);
    for (const Path& sidecar : gltf::find_sidecars(bytes, path)) reads.look_at(sidecar);
    return gltf::Document::parse(std::move(bytes), path);
}

/// `bytes` stand in for the file.
LoadedRig read_rig(const RigAddress& address, const python::Limits& limits, Workspace& workspace, bool hashes,
                   std::optional<std::string> bytes = {}) {
    const Path& path = address.path;
    LoadedRig rig{address};
    ReadLog reads(hashes);
    try {
        if (!address.builtin.empty()) {
            rig.document = gltf::Document::from_mannequin(builtin_rig(address.builtin).value());
        } else if (path.extension() == ".py") {
            const python::Source source =
                bytes ? python::source_from_bytes(std::move(*bytes), path) : python::read_source(path, reads);
            rig.document = load_character(source, limits, workspace, reads, rig.diagnostics);
        } else {
            rig.document =
                load_model(bytes ? std::move(*bytes) : reads.read(path, Code::InvalidRig), path, reads);
        }
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        if (diagnostic.span.file.empty()) diagnostic.span.file = address.label();
        rig.diagnostics.add(std::move(diagnostic));
    }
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
    if (overrides.forward)
        key.append("forward").append(reinterpret_cast<const char*>(overrides.forward->data()), sizeof(Vec3));
    return key;
}

}  // namespace

std::shared_ptr<const Rig> LoadedRig::analysed(const RigOverrides& overrides) const {
    return analyses->get<Rig>(key_of_overrides(overrides),
                              [&] { return analyse_rig(document->model(), overrides); });
}

std::optional<std::string> builtin_label(const std::string& name) {
    if (name.starts_with(kBuiltinPrefix)) return name;
    if (const auto address = builtin_address({name})) return address->label();
    return std::nullopt;
}

RigAddress find_rig(const std::string& name, ReadLog& reads) {
    if (auto builtin = builtin_address({name})) return *builtin;
    return first_that_exists({name}, {name.empty() ? Path(".") : Path(name)}, reads);
}

std::optional<RigAddress> find_rig_of(const Spec& spec, const Path& spec_path, ReadLog& reads) {
    if (!spec.rig && !spec.character) return std::nullopt;
    const Name& name = spec.rig ? *spec.rig : *spec.character;
    if (auto builtin = builtin_address(name)) return builtin;
    if (spec.rig || name.value.ends_with(".py"))
        return first_that_exists(name, places_for(name.value, spec_path), reads);
    const Path folder = std::filesystem::absolute(spec_path).lexically_normal().parent_path();
    return first_that_exists(name, {folder.parent_path() / "characters" / (name.value + ".spec.py")}, reads);
}

Path find_file_of_spec(const Name& name, const std::string& kind, const Path& spec_path, ReadLog& reads) {
    return first_that_exists(name, places_for(name.value, spec_path), reads, kind).path;
}

std::shared_ptr<const LoadedRig> load_rig(const RigAddress& address, const python::Limits& limits,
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
                                                const python::Limits& limits, Workspace& workspace) {
    return std::make_shared<const LoadedRig>(
        read_rig({.path = path}, limits, workspace, false, std::move(bytes)));
}

std::optional<gltf::Document> load_rig(const std::string& name, const python::Limits& limits,
                                       Diagnostics& diagnostics) {
    ReadLog unused;
    return load_rig(name, limits, unused, diagnostics);
}

std::optional<gltf::Document> load_rig(const std::string& name, const python::Limits& limits, ReadLog& reads,
                                       Diagnostics& diagnostics) {
    try {
        Workspace workspace;
        return load_rig(find_rig(name, reads), limits, workspace, reads, diagnostics)->document;
    } catch (const Failure& failure) {
        diagnostics.add(failure.diagnostic());
        return std::nullopt;
    }
}

}  // namespace animspec
