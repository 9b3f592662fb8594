#include "formats/gltf/reclaim.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace animspec::gltf {
namespace {

/// Prefixes of extensions whose numbers are known to index no accessor and no view.
constexpr std::array<std::string_view, 9> kDatalessExtensions{"VRM",
                                                              "KHR_materials_",
                                                              "KHR_texture_",
                                                              "EXT_texture_",
                                                              "KHR_lights_punctual",
                                                              "KHR_xmp",
                                                              "KHR_animation_pointer",
                                                              "EXT_meshopt_compression",
                                                              "KHR_meshopt_compression"};

bool is_dataless(std::string_view extension) {
    return std::any_of(kDatalessExtensions.begin(), kDatalessExtensions.end(),
                       [extension](std::string_view prefix) { return extension.starts_with(prefix); });
}

void mark(std::vector<bool>& marks, int index) {
    if (index != kAbsent) marks[index] = true;
}

void mark_number(std::vector<bool>& marks, const Json& json) {
    const double number = json.is_number() ? json.get<double>() : -1;
    if (number >= 0 && number < marks.size() && number == std::floor(number))
        marks[static_cast<std::size_t>(number)] = true;
}

/// A set of accessors and views, and of bytes that extensions address without a view.
struct Usage {
    explicit Usage(const File& file) : accessors(file.accessors.size()), views(file.views.size()) {}

    void add(const StoredClip& clip) {
        for (const Sampler& sampler : clip.samplers) {
            mark(accessors, sampler.input);
            mark(accessors, sampler.output);
        }
    }

    void add_views_of(const Accessor& accessor) {
        for (const Rows* rows : {&accessor.rows, &accessor.sparse_indices, &accessor.sparse_values})
            mark(views, rows->view);
    }

    /// Counts every whole number below `json` as an accessor and as a view, since it may be either.
    void add_every_number(const Json& json) {
        mark_number(accessors, json);
        mark_number(views, json);
        if (member(json, "buffer").is_number()) direct_ranges.push_back(&json);
        if (!json.is_structured()) return;
        for (const Json& inner : json) add_every_number(inner);
    }

    void add_extensions_below(const Json& json) {
        if (!json.is_structured()) return;
        for (const auto& entry : member(json, "extensions").items()) {
            if (!is_dataless(entry.key())) add_every_number(entry.value());
        }
        const Json& extras = member(json, "extras");
        mark_number(accessors, member(extras, "accessor"));
        mark_number(views, member(extras, "bufferView"));
        for (const Json& inner : json) add_extensions_below(inner);
    }

    void add_meshes_skins_and_images(const Item& root) {
        for (const Json& mesh : root["meshes"]) {
            for (const Json& primitive : member(mesh, "primitives")) {
                mark_number(accessors, member(primitive, "indices"));
                for (const Json& index : member(primitive, "attributes")) mark_number(accessors, index);
                for (const Json& target : member(primitive, "targets")) {
                    for (const Json& index : target) mark_number(accessors, index);
                }
            }
        }
        for (const Json& skin : root["skins"]) mark_number(accessors, member(skin, "inverseBindMatrices"));
        for (const Json& image : root["images"]) mark_number(views, member(image, "bufferView"));
    }

    std::vector<bool> accessors;
    std::vector<bool> views;
    std::vector<const Json*> direct_ranges;
};

void add_stretch(const File& file, const Package& package, const ByteRange& range,
                 std::vector<Stretch>& out) {
    if (file.buffers[range.buffer].is_fallback) return;
    const std::size_t start = package.buffer_offsets[range.buffer] + range.offset;
    out.push_back({start, start + range.length});
}

/// The bytes that an unknown extension means by `buffer`: the whole of it, unless a length is given.
std::optional<ByteRange> direct_range(const File& file, const Json& json) {
    const Json& buffer = member(json, "buffer");
    if (!buffer.is_number_unsigned() || buffer.get<std::size_t>() >= file.buffers.size()) return std::nullopt;
    const std::size_t whole = file.buffers[buffer.get<std::size_t>()].length;
    const auto size = [&json, whole](std::string_view key, std::size_t fallback) {
        return member(json, key).is_number_unsigned() ? std::min(member(json, key).get<std::size_t>(), whole)
                                                      : fallback;
    };
    const std::size_t offset = size("byteOffset", 0);
    return ByteRange{buffer.get<int>(), offset, std::min(size("byteLength", whole), whole - offset)};
}

/// The gaps between `kept` stretches in which a `freed` one lies. A whole gap is taken, so that what an
/// earlier replacement left over is used again.
std::vector<Stretch> freed_gaps(std::vector<Stretch> kept, std::vector<Stretch> freed, std::size_t size) {
    const auto by_start = [](const Stretch& a, const Stretch& b) { return a.start < b.start; };
    kept.push_back({size, size});
    std::sort(kept.begin(), kept.end(), by_start);
    std::sort(freed.begin(), freed.end(), by_start);
    std::vector<Stretch> gaps;
    std::size_t start = 0;
    auto next_freed = freed.begin();
    for (const Stretch& stretch : kept) {
        while (next_freed != freed.end() && next_freed->end <= start) ++next_freed;
        if (start < stretch.start && next_freed != freed.end() && next_freed->start < stretch.start)
            gaps.push_back({start, stretch.start});
        start = std::max(start, round_up_to_4(stretch.end));
    }
    return gaps;
}

std::vector<Stretch> free_bytes(const File& file, const Package& package, const Usage& kept,
                                const std::vector<std::size_t>& free_views) {
    std::vector<Stretch> kept_bytes;
    std::vector<Stretch> freed_bytes;
    for (std::size_t index = 0; index < file.views.size(); ++index) {
        const bool is_free = std::binary_search(free_views.begin(), free_views.end(), index);
        if (is_free && package.views[index] == kSpareView) continue;
        const View& view = file.views[index];
        add_stretch(file, package, view.range, is_free ? freed_bytes : kept_bytes);
        if (view.compressed)
            add_stretch(file, package, view.compressed->range, is_free ? freed_bytes : kept_bytes);
    }
    for (const Json* json : kept.direct_ranges) {
        if (const auto range = direct_range(file, *json)) add_stretch(file, package, *range, kept_bytes);
    }
    // Embedded images follow the file's own buffers.
    const std::vector<Piece>& pieces = package.binary.pieces;
    if (!package.storage.empty())
        kept_bytes.push_back({pieces[pieces.size() - package.storage.size()].offset, package.binary.size});
    return freed_gaps(std::move(kept_bytes), std::move(freed_bytes), package.binary.size);
}

}  // namespace

FreeSpace find_free_space(const File& file, const Package& package, const LazyList<StoredClip>& clips,
                          const std::vector<bool>& replaced) {
    Usage kept(file);
    Usage dropped(file);
    for (std::size_t clip = 0; clip < clips.size(); ++clip)
        (replaced[clip] ? dropped : kept).add(clips[clip]);
    kept.add_meshes_skins_and_images(file.root());
    const Json whole = parse_json(file.text);
    kept.add_extensions_below(whole);

    FreeSpace space;
    for (std::size_t index = 0; index < file.accessors.size(); ++index) {
        const bool is_free = !kept.accessors[index] &&
                             (dropped.accessors[index] || package.accessors[index] == kSpareAccessor);
        (is_free ? dropped : kept).add_views_of(file.accessors[index]);
        if (is_free) space.accessors.push_back(index);
    }
    for (std::size_t index = 0; index < file.views.size(); ++index) {
        if (!kept.views[index] && (dropped.views[index] || package.views[index] == kSpareView))
            space.views.push_back(index);
    }
    space.bytes = free_bytes(file, package, kept, space.views);
    return space;
}

}  // namespace animspec::gltf
