#include "formats/import/surfaces.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/diagnostic.hpp"
#include "platform/embedding.hpp"

namespace animspec::importing {
namespace {

/// Weights with the index of their bind.
using VertexPulls = std::vector<std::pair<float, std::size_t>>;

/// A bone that moves a mesh, with the map from the mesh to the world that it gives at rest.
struct Carrier {
    BoneIndex bone = 0;
    Affine to_world;
};

/// For each vertex its four strongest weights, which sum to 1. One without any follows `fallback`.
std::vector<VertexPulls> strongest_pulls(const RawMesh& mesh, std::size_t fallback) {
    std::vector<VertexPulls> vertices(mesh.positions.size());
    for (std::size_t bind = 0; bind < mesh.binds.size(); ++bind) {
        for (const auto& [vertex, weight] : mesh.binds[bind].weights) {
            VertexPulls& pulls = vertices[vertex];
            if (pulls.empty() || pulls.back().second != bind) pulls.emplace_back(0, bind);
            pulls.back().first += weight;
        }
    }
    for (VertexPulls& pulls : vertices) {
        if (pulls.empty()) pulls.emplace_back(1, fallback);
        std::sort(pulls.rbegin(), pulls.rend());
        pulls.resize(std::min<std::size_t>(pulls.size(), 4));
        float total = 0;
        for (const auto& pull : pulls) total += pull.first;
        for (auto& pull : pulls) pull.first /= total;
    }
    return vertices;
}

SkinnedVertex skin_vertex(const Vec3& position, const Vec3& normal, const VertexPulls& pulls,
                          const std::vector<Carrier>& carriers) {
    SkinnedVertex vertex;
    Affine blended = Affine::Identity();
    blended.affine().setZero();
    for (std::size_t slot = 0; slot < pulls.size(); ++slot) {
        const auto& [weight, bind] = pulls[slot];
        vertex.bones[slot] = static_cast<std::uint16_t>(carriers[bind].bone);
        vertex.weights[slot] = weight;
        blended.affine() += weight * carriers[bind].to_world.affine();
    }
    const Vec3 turned = (blended.linear().inverse().transpose() * normal).normalized();
    vertex.position = to_floats(blended * position);
    vertex.normal = to_floats(turned.allFinite() && !turned.isZero() ? turned : Vec3::UnitY());
    return vertex;
}

/// Assimp gives each corner a vertex of its own; equal ones are joined here. Fills `uvs` where it is given.
Surface skin_surface(const RawMesh& mesh, const std::vector<Carrier>& carriers,
                     std::vector<std::array<float, 2>>* uvs) {
    using Key = std::tuple<std::array<float, 3>, std::array<float, 3>, std::array<float, 2>, VertexPulls>;
    const std::vector<VertexPulls> pulls = strongest_pulls(mesh, carriers.size() - 1);
    Surface surface{mesh.material.name, uvs != nullptr ? std::array{1.0F, 1.0F, 1.0F} : mesh.material.colour};
    std::map<Key, std::uint32_t> joined;
    for (const std::uint32_t corner : mesh.triangles) {
        const SkinnedVertex vertex =
            skin_vertex(mesh.positions.at(corner), mesh.normals[corner], pulls[corner], carriers);
        const std::array<float, 2> uv = uvs != nullptr ? mesh.uvs[corner] : std::array<float, 2>{};
        const auto [found, is_new] =
            joined.try_emplace(Key(vertex.position, vertex.normal, uv, pulls[corner]),
                               static_cast<std::uint32_t>(joined.size()));
        surface.indices.push_back(found->second);
        if (!is_new) continue;
        surface.vertices.push_back(vertex);
        if (uvs != nullptr) uvs->push_back(uv);
    }
    if (carriers.front().to_world.linear().determinant() < 0)
        std::reverse(surface.indices.begin(), surface.indices.end());
    return surface;
}

/// Stated paths are often those of the artist's machine, so the file's name is tried in the usual places too.
std::string read_texture_near(const Path& path, std::string stated, ReadLog& reads) {
    std::replace(stated.begin(), stated.end(), '\\', '/');
    const Path name = Path(stated).filename();
    if (name.empty()) return {};
    std::optional<Failure> refused;
    for (const Path& place :
         {Path(stated).relative_path(), name, path.filename().replace_extension(".fbm") / name,
          "textures" / name, "Textures" / name}) {
        const Path file = path.parent_path() / place;
        reads.look_at(file);
        if (!is_file(file)) continue;
        try {
            check_image_place(file, path);
            return reads.read(file, Code::InvalidRig);
        } catch (const Failure& failure) {
            refused = failure;
        }
    }
    if (refused) throw Failure(*refused);
    return {};
}

/// The index of the material's image. glTF has only PNG and JPEG, so any other kind is left out.
std::optional<std::size_t> add_image(Asset& asset, const RawMaterial& material, const Path& path,
                                     ReadLog& reads) {
    std::string bytes = material.embedded_texture.empty()
                            ? read_texture_near(path, material.texture_path, reads)
                            : material.embedded_texture;
    const std::string type(image_type_of(bytes));
    if (type != "image/png" && type != "image/jpeg") return std::nullopt;
    for (std::size_t image = 0; image < asset.images.size(); ++image) {
        if (asset.images[image].bytes == bytes) return image;
    }
    asset.images.push_back({type, std::move(bytes)});
    return asset.images.size() - 1;
}

}  // namespace

void add_surfaces(Asset& asset, const RawScene& scene, const std::vector<Affine>& bound,
                  const std::vector<Bone>& bones, const Path& path, ReadLog& reads) {
    // A node that is no bone goes with the nearest bone above it, or else with the root.
    std::vector<BoneIndex> bone_of(scene.nodes.size(), kNoBone);
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        bone_of[bones[bone].node] = static_cast<int>(bone);
    for (std::size_t node = 0; node < bone_of.size(); ++node) {
        if (bone_of[node] == kNoBone) bone_of[node] = node == 0 ? 0 : bone_of[scene.nodes[node].parent];
    }
    Affine to_metres = Affine::Identity();
    to_metres.linear() = scene.to_y_up.toRotationMatrix() * scene.metres_per_unit;

    for (const RawMesh& mesh : scene.meshes) {
        std::vector<Carrier> carriers;
        carriers.reserve(mesh.binds.size() + 1);
        for (const RawBind& bind : mesh.binds)
            carriers.push_back({bone_of[bind.node], to_metres * bound[bind.node] * bind.mesh_to_node});
        carriers.push_back({bone_of[mesh.node], to_metres * bound[mesh.node]});

        std::vector<std::array<float, 2>>* uvs = nullptr;
        if (const auto image = mesh.uvs.empty() ? std::nullopt : add_image(asset, mesh.material, path, reads))
            uvs = &asset.textures.emplace_back(SurfaceTexture{asset.body.surfaces.size(), *image}).uvs;
        asset.body.surfaces.push_back(skin_surface(mesh, carriers, uvs));
    }
}

}  // namespace animspec::importing
