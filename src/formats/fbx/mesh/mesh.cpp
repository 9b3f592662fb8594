#include "formats/fbx/mesh/mesh.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "formats/fbx/mesh/geometry.hpp"
#include "formats/fbx/mesh/skin.hpp"

namespace animspec::fbx {
namespace {

/// In numbers, as the JSON of an accessor weighs.
constexpr double kCostOfAccessor = 200;

/// The set of that name, or else the first.
const Record& uv_set_of(const Record& mesh, std::string_view name) {
    for (const Record& set : mesh.children) {
        if (set.name == "LayerElementUV" && !name.empty() && set["Name"].text() == name) return set;
    }
    return mesh["LayerElementUV"];
}

class MeshReader {
public:
    MeshReader(const Scene& scene, int node, const Object& mesh, int carrier)
        : graph_(scene.graph),
          model_(*scene.tree[node].model),
          mesh_(mesh),
          geometry_(read_geometry(graph_, mesh)),
          skinning_(scene, node, mesh, geometry_.points.size(), carrier),
          normals_(graph_, mesh.record["LayerElementNormal"], "Normals", "NormalsIndex", 3),
          smooth_normals_(smooth_normals(geometry_)),
          colours_(graph_, mesh.record["LayerElementColor"], "Colors", "ColorIndex", 4),
          made_{model_.name, skinning_.is_skinned() ? kNoBone : node} {}

    std::optional<ReadMesh> read(Materials& materials) && {
        if (geometry_.triangles.empty()) return std::nullopt;
        const std::vector<Link> slots = graph_.sources(model_, "Material");
        const bool has_uvs = uvs_of("").exists();
        for (const auto& [slot, corners] : corners_by_slot(slots.size()))
            add_surface(corners, materials.paint_of(slots.empty() ? nullptr : slots[slot].object, has_uvs));
        std::vector<Slider> sliders = read_sliders(graph_, mesh_);
        for (const Slider& slider : sliders) {
            for (const float weight : slider.weights_at(slider.saved_percent))
                made_.weights.push_back(weight);
            for (std::size_t stop = 0; stop < slider.stops.size(); ++stop)
                add_target(slider.name_of(stop), *slider.stops[stop].shape);
        }
        return ReadMesh{std::move(made_), std::move(sliders)};
    }

private:
    const Attribute& uvs_of(std::string_view name) {
        graph_.budget().spend(static_cast<double>(mesh_.record.children.size()), "meshes");
        const Record& set = uv_set_of(mesh_.record, name);
        return uv_sets_.try_emplace(&set, graph_, set, "UV", "UVIndex", 2).first->second;
    }

    std::map<std::size_t, std::vector<Corner>> corners_by_slot(std::size_t slot_count) const {
        const Attribute slots(graph_, mesh_.record["LayerElementMaterial"], "Materials", "", 1);
        std::map<std::size_t, std::vector<Corner>> corners;
        for (std::size_t i = 0; i < geometry_.triangles.size(); ++i) {
            const Corner& first = geometry_.triangles[i - i % 3];
            corners[index_below(slots.at(first).x(), slot_count).value_or(0)].push_back(
                geometry_.triangles[i]);
        }
        return corners;
    }

    std::array<float, 3> checked_floats(const Vec3& vector) const {
        if (!(vector.lpNorm<1>() < 1e18))
            refuse_damaged("the mesh " + in_quotes(model_.name) + " has a position that is not finite");
        return to_floats(vector);
    }

    SkinnedVertex vertex_at(std::size_t point, const Vec3& normal) const {
        const Affine placing = skinning_.placing_of(point);
        const Vec3 stated = normal.isZero() ? smooth_normals_[point] : normal;
        const Vec3 turned = (placing.linear().inverse().transpose() * stated).normalized();
        SkinnedVertex vertex{checked_floats(placing * geometry_.points[point]),
                             to_floats(turned.allFinite() && !turned.isZero() ? turned : Vec3::UnitY())};
        skinning_.set_weights(point, vertex);
        return vertex;
    }

    /// Corners that agree in everything share a vertex.
    void add_surface(const std::vector<Corner>& corners, const Paint& paint) {
        graph_.budget().spend(8 * kCostOfAccessor, "meshes");
        const Attribute& uvs = uvs_of(paint.uv_set);
        AssetSurface& surface = made_.surfaces.emplace_back(AssetSurface{paint.material});
        std::vector<std::size_t>& points = points_of_vertices_.emplace_back();
        std::map<std::tuple<std::size_t, std::array<float, 3>, std::array<float, 3>, std::array<float, 4>>,
                 std::uint32_t>
            joined;
        for (const Corner& corner : corners) {
            const Vec3 normal = normals_.at(corner).head<3>();
            const auto uv =
                checked_floats(uvs.at(corner).head<3>().cwiseProduct(paint.uv_scale) + paint.uv_offset);
            std::array<float, 4> colour{};
            Eigen::Vector4f::Map(colour.data()) =
                colours_.at(corner, Eigen::Vector4d::Ones()).cwiseMax(0).cwiseMin(1).cast<float>();
            const auto [vertex, is_new] =
                joined.try_emplace({corner.point, to_floats(normal), uv, colour}, points.size());
            surface.indices.push_back(vertex->second);
            if (!is_new) continue;
            points.push_back(corner.point);
            surface.vertices.push_back(vertex_at(corner.point, normal));
            if (uvs.exists()) surface.uvs.push_back({uv[0], 1 - uv[1]});
            if (colours_.exists()) surface.colours.push_back(colour);
        }
        if (skinning_.mirrors()) std::reverse(surface.indices.begin(), surface.indices.end());
    }

    void add_target(std::string name, const Object& shape) {
        made_.target_names.push_back(std::move(name));
        const std::vector<Vec3> offsets = read_offsets(graph_, shape, geometry_.points.size());
        for (std::size_t surface = 0; surface < made_.surfaces.size(); ++surface) {
            const std::vector<std::size_t>& points = points_of_vertices_[surface];
            graph_.budget().spend(kCostOfAccessor + static_cast<double>(points.size()), "blend shapes");
            MorphTarget& target = made_.surfaces[surface].targets.emplace_back();
            for (std::uint32_t vertex = 0; vertex < points.size(); ++vertex) {
                const std::size_t point = points[vertex];
                if (offsets[point] == Vec3::Zero()) continue;
                target.vertices.push_back(vertex);
                target.offsets.push_back(
                    checked_floats(skinning_.placing_of(point).linear() * offsets[point]));
            }
        }
    }

    const Graph& graph_;
    const Object& model_;
    const Object& mesh_;
    Geometry geometry_;
    Skinning skinning_;
    Attribute normals_;
    std::vector<Vec3> smooth_normals_;  ///< For corners that the file gives none.
    Attribute colours_;
    std::map<const Record*, Attribute> uv_sets_;
    AssetMesh made_;
    std::vector<std::vector<std::size_t>> points_of_vertices_;  ///< For each surface.
};

}  // namespace

std::optional<ReadMesh> read_mesh(const Scene& scene, int node, int carrier, Materials& materials) {
    if (node == 0 || scene.tree[node].is_unscaler) return std::nullopt;
    const Object* mesh = scene.graph.source(*scene.tree[node].model, "Geometry", "Mesh");
    if (mesh == nullptr) return std::nullopt;
    return MeshReader(scene, node, *mesh, carrier).read(materials);
}

}  // namespace animspec::fbx
