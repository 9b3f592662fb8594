#include "compile/rig_address.hpp"

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "body/builtin.hpp"

namespace animspec {
namespace {

std::optional<RigAddress> builtin_address(const Name& name) {
    const std::string& text = name.value;
    if (text == "humanoid" || text == "humanoid_basic" || text == "humanoid_basic_v1")
        return RigAddress{"humanoid"};
    if (!text.starts_with(kBuiltinPrefix)) return std::nullopt;
    const std::vector<std::string> labels = builtin_labels();
    if (contains(labels, text)) return RigAddress{text.substr(kBuiltinPrefix.size())};
    throw Failure({Code::RigNotFound, "there is no built-in rig " + in_quotes(text),
                   suggest(text, labels, "the built-in rigs"), name.origin});
}

/// A file beside one of the places tried whose name is nearly the same.
std::optional<std::string> nearest_file(const std::vector<Path>& tried) {
    for (const Path& place : tried) {
        std::vector<std::string> names;
        std::error_code error;
        for (const Path& file : entries_in(place.parent_path(), error)) {
            if (extension_of(file) == extension_of(place)) names.push_back(file.stem().string());
        }
        std::ranges::sort(names);
        if (const auto name = nearest_word(place.stem().string(), names))
            return (place.parent_path() / *name).string() + place.extension().string();
    }
    return std::nullopt;
}

RigAddress first_that_exists(const Name& name, const std::vector<Path>& places, ReadLog& reads,
                             const std::string& kind = "rig") {
    std::vector<std::string> tried;
    for (const Path& place : places) {
        if (is_file(place)) return {.path = tidy_path(place)};
        if (is_folder(place)) reads.look_at(place);
        reads.add({place, std::nullopt});
        const std::string shown = in_quotes(std::filesystem::absolute(place).lexically_normal().string());
        if (!contains(tried, shown)) tried.push_back(shown);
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
    std::ranges::replace(name, '\\', '/');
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

}  // namespace

bool is_same_rig(const RigAddress& a, const RigAddress& b) {
    return a == b || is_same_file(a.path, b.path);
}

std::vector<std::string> builtin_labels() {
    return collect<std::string>(builtin_rig_names(),
                                [](const auto& name) { return RigAddress{name}.label(); });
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

}  // namespace animspec
