#include "formats/gltf/scene.hpp"

#include <algorithm>
#include <numeric>

#include "base/diagnostic.hpp"
#include "formats/gltf/material.hpp"
#include "formats/gltf/vertices.hpp"

namespace animspec::gltf {
namespace {

constexpr std::size_t kTriangleList = 4;
constexpr std::size_t kTriangleStrip = 5;
constexpr std::size_t kTriangleFan = 6;

std::vector<std::uint32_t> as_triangle_list(std::vector<std::uint32_t> corners, std::size_t mode) {
    if (mode == kTriangleList) {
        corners.resize(corners.size() / 3 * 3);
        return corners;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == kTriangleStrip) {
            list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        } else {
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
        }
    }
    return list;
}

class SurfaceReader {
public:
    SurfaceReader(const File& file, const NodeTree& tree, const std::vector<int>& morphs)
        : file_(file), tree_(tree), morphs_(morphs), reader_(file) {}

    std::vector<Primitive> read_mesh(const Node& node, const Item& mesh, const Json& morph_weights) {
        std::vector<Primitive> surfaces;
        for (const Item& primitive : mesh.objects("primitives")) {
            Primitive surface = read_shape(primitive);
            if (surface.triangles.empty()) continue;
            add_morphs(primitive, morph_weights, surface);
            add_shapes(node, primitive, surface);
            add_paint(primitive, surface);
            add_binds(node, primitive.object("attributes"), surface);
            surfaces.push_back(std::move(surface));
        }
        return surfaces;
    }

private:
    std::vector<float> attribute(const Item& attributes, std::string_view name, std::size_t width,
                                 const Primitive& surface) {
        const int index = attributes.index_or_absent(name, file_.accessors.size());
        if (index == kAbsent) return {};
        std::vector<float> numbers = reader_.floats(index, width);
        if (numbers.size() != width * surface.vertex_count())
            attributes.reject("the attributes differ in length");
        return numbers;
    }

    Primitive read_shape(const Item& primitive) {
        Primitive surface;
        const Item attributes = primitive.object("attributes");
        const int position = attributes.index_or_absent("POSITION", file_.accessors.size());
        if (position == kAbsent || !holds_data(file_.accessors[position])) return surface;
        surface.positions = reader_.floats(position, 3);
        surface.normals = attribute(attributes, "NORMAL", 3, surface);
        surface.triangles = read_triangles(file_, reader_, primitive, surface.vertex_count());
        return surface;
    }

    void add_morphs(const Item& primitive, const Json& weights, Primitive& surface) {
        if (!weights.is_array()) return;
        const std::vector<Item> targets = primitive.objects("targets");
        for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
            const float weight = weights[i].is_number() ? weights[i].get<float>() : 0;
            if (weight == 0) continue;
            const auto add = [&](std::string_view name, std::vector<float>& values) {
                const std::vector<float> moves = attribute(targets[i], name, 3, surface);
                for (std::size_t k = 0; k < std::min(moves.size(), values.size()); ++k)
                    values[k] += weight * moves[k];
            };
            add("POSITION", surface.positions);
            add("NORMAL", surface.normals);
        }
    }

    void add_shapes(const Node& node, const Item& primitive, Primitive& surface) {
        const std::vector<Item> targets = primitive.objects("targets");
        for (const int morph : morphs_) {
            const int target = morph - node.first_morph;
            if (target < 0 || target >= node.morph_count || target >= std::ssize(targets)) continue;
            surface.shapes.push_back({morph, attribute(targets[target], "POSITION", 3, surface),
                                      attribute(targets[target], "NORMAL", 3, surface)});
        }
    }

    void add_paint(const Item& primitive, Primitive& surface) {
        const Item attributes = primitive.object("attributes");
        const MappedMaterial mapped = read_material(file_, primitive);
        surface.material = mapped.material;
        if (surface.material.image != kAbsent) {
            surface.uvs = attribute(attributes, "TEXCOORD_" + std::to_string(mapped.uv_set), 2, surface);
            mapped.transform_uvs(surface.uvs);
        }
        const int colour = attributes.index_or_absent("COLOR_0", file_.accessors.size());
        if (colour == kAbsent) return;
        const std::size_t width = file_.accessors[colour].rows.width == 3 ? 3 : 4;
        const std::vector<float> colours = attribute(attributes, "COLOR_0", width, surface);
        surface.colours.assign(4 * surface.vertex_count(), 1);
        for (std::size_t i = 0; i < colours.size(); ++i)
            surface.colours[i / width * 4 + i % width] = colours[i];
    }

    void add_binds(const Node& node, const Item& attributes, Primitive& surface) {
        if (node.skin != kAbsent && attributes.has("JOINTS_0")) {
            surface.binds = read_binds(reader_, tree_, tree_.skins[node.skin]);
            for (const InfluenceRows& set :
                 view_influences(file_, reader_, attributes, surface.vertex_count()))
                surface.influences.push_back({set.joints.all(), set.weights.all()});
        }
        if (surface.binds.empty()) surface.binds = {{node.bone}};
    }

    const File& file_;
    const NodeTree& tree_;
    const std::vector<int>& morphs_;
    AccessorReader reader_;
};

}  // namespace

std::vector<std::uint32_t> read_triangles(const File& file, AccessorReader& reader, const Item& primitive,
                                          std::size_t vertex_count) {
    const std::size_t mode = primitive.size("mode", kTriangleList);
    if (mode < kTriangleList || mode > kTriangleFan) return {};
    std::vector<std::uint32_t> corners(vertex_count);
    std::iota(corners.begin(), corners.end(), 0U);
    if (primitive.has("indices"))
        corners = reader.integers(primitive.index("indices", file.accessors.size()), 1);
    if (!corners.empty() && *std::max_element(corners.begin(), corners.end()) >= vertex_count)
        primitive.reject("an index is past the last vertex");
    return as_triangle_list(std::move(corners), mode);
}

Scene read_scene(const File& file, const NodeTree& tree, const std::vector<int>& morphs) {
    Scene scene;
    SurfaceReader reader(file, tree, morphs);
    const std::vector<Item> meshes = file.root().objects("meshes");
    const std::vector<Item> items = file.root().objects("nodes");
    for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
        const Node& node = tree.nodes[i];
        if (node.mesh == kAbsent || node.bone == kNoBone) continue;
        const Item& mesh = meshes[node.mesh];
        try {
            const Json& weights = (items[i].has("weights") ? items[i] : mesh)["weights"];
            for (Primitive& surface : reader.read_mesh(node, mesh, weights))
                scene.surfaces.push_back(std::move(surface));
        } catch (const Undecodable&) {
            throw;
        } catch (const Failure&) {
            continue;  // The bones can still be shown.
        }
    }
    scene.images.resize(file.count("images"));
    for (const Primitive& surface : scene.surfaces) {
        const int image = surface.material.image;
        if (image != kAbsent && scene.images[image].empty()) scene.images[image] = read_image(file, image);
    }
    return scene;
}

}  // namespace animspec::gltf
