#include "formats/import/raw.hpp"

#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <span>

#include "base/diagnostic.hpp"
#include "formats/import/assimp_library.hpp"

namespace animspec::importing {
namespace {

using ScenePointer = std::unique_ptr<const aiScene, decltype(&aiReleaseImport)>;

[[noreturn]] void refuse_damaged(const std::string& cause) {
    throw Failure(Code::InvalidRig, cause, "export it again, as a BVH or as an FBX of version 2011 or later");
}

ScenePointer import_scene(std::string_view bytes, Format format) {
    if (bytes.empty()) refuse_damaged("it is empty");
    if (bytes.size() > std::numeric_limits<unsigned>::max()) refuse_damaged("it is larger than 4 GB");
    const AssimpLibrary& assimp = assimp_library();
    aiPropertyStore* properties = assimp.create_properties();
    // With pivot nodes, Assimp applies a bone's offset twice in clips.
    assimp.set_property(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    assimp.set_property(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    // A bone without weights still has a bind pose.
    assimp.set_property(properties, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    // Assimp's own joining of vertices ignores their weights, so it is not asked for.
    const unsigned steps = aiProcess_Triangulate | aiProcess_GenSmoothNormals;
    ScenePointer scene(assimp.import_memory(bytes.data(), static_cast<unsigned>(bytes.size()), steps,
                                            format == Format::Fbx ? "fbx" : "bvh", properties),
                       assimp.release_scene);
    assimp.release_properties(properties);
    if (scene && scene->mRootNode != nullptr) return scene;

    std::string cause = assimp.last_error();
    // Assimp has a made-up name for a file in memory.
    const std::string made_up = std::string("$$$___magic___$$$.") + (format == Format::Fbx ? "fbx" : "bvh");
    if (const std::size_t at = cause.find(made_up); at != std::string::npos)
        cause.replace(at, made_up.size(), "file");
    refuse_damaged(std::string("it is not a readable ") + (format == Format::Fbx ? "FBX" : "BVH") +
                   " file (" + cause.substr(0, 200) + ")");
}

Vec3 vector_of(const aiVector3D& vector) {
    if (!std::isfinite(vector.x + vector.y + vector.z))
        refuse_damaged("a mesh has a position that is not finite");
    return {vector.x, vector.y, vector.z};
}

Affine affine_of(const aiMatrix4x4& m) {
    Affine affine = Affine::Identity();
    affine.affine() << m.a1, m.a2, m.a3, m.a4, m.b1, m.b2, m.b3, m.b4, m.c1, m.c2, m.c3, m.c4;
    if (!affine.matrix().allFinite()) refuse_damaged("a node has a transform that is not finite");
    return affine;
}

/// Assimp's versions differ in the type that they give a setting.
double setting(const aiScene& scene, const std::string& key, double fallback) {
    if (scene.mMetaData == nullptr) return fallback;
    if (std::int32_t whole = 0; scene.mMetaData->Get(key, whole)) return whole;
    if (float single = 0; scene.mMetaData->Get(key, single)) return single;
    scene.mMetaData->Get(key, fallback);
    return fallback;
}

Vec3 stated_axis(const aiScene& scene, const std::string& key, int usual) {
    const double axis = setting(scene, key, usual);
    const Vec3 unit = Vec3::Unit(axis >= 0 && axis <= 2 ? static_cast<int>(axis) : usual);
    return setting(scene, key + "Sign", 1) < 0 ? Vec3(-unit) : unit;
}

void read_fbx_space(const aiScene& scene, RawScene& raw) {
    raw.metres_per_unit = setting(scene, "UnitScaleFactor", 1) / 100;
    if (!std::isfinite(raw.metres_per_unit) || raw.metres_per_unit <= 0)
        refuse_damaged("its unit is not a length");
    const Vec3 up = stated_axis(scene, "UpAxis", 1);
    const Vec3 front = stated_axis(scene, "FrontAxis", 2);
    raw.to_y_up = up.dot(front) == 0 ? turn_between(up, front, Vec3::UnitY(), Vec3::UnitZ())
                                     : turn_between(up, Vec3::UnitY());
    // Later versions of Assimp put their own correction here.
    raw.nodes.front().local = Affine::Identity();
}

std::vector<float> numbers_of(const aiVector3D& value) {
    return {value.x, value.y, value.z};
}

std::vector<float> numbers_of(const aiQuaternion& value) {
    return {value.x, value.y, value.z, value.w};
}

template <class Key>
Track read_track(std::span<Key> keys, int node, Channel channel, double ticks_per_second) {
    Track track{.bone = node, .channel = channel};
    for (const Key& key : keys) {
        const auto time = static_cast<float>(std::max(key.mTime / ticks_per_second, 0.0));
        const std::vector<float> value = numbers_of(key.mValue);
        if (!std::isfinite(time) ||
            !std::all_of(value.begin(), value.end(), [](float x) { return std::isfinite(x); }))
            refuse_damaged("a clip has a key that is not finite");
        // Of keys at one time, or before the clip starts, the last counts.
        while (!track.times.empty() && time <= track.times.back()) {
            track.times.pop_back();
            track.values.resize(track.values.size() - value.size());
        }
        track.times.push_back(time);
        track.values.insert(track.values.end(), value.begin(), value.end());
    }
    return track;
}

class SceneReader {
public:
    explicit SceneReader(const aiScene& scene) : scene_(scene) {}

    RawScene read() {
        add_node(*scene_.mRootNode, -1);
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            for (const unsigned mesh : std::span(nodes_[node]->mMeshes, nodes_[node]->mNumMeshes))
                add_mesh(*scene_.mMeshes[mesh], static_cast<int>(node));
        }
        for (const aiCamera* camera : std::span(scene_.mCameras, scene_.mNumCameras))
            mark_equipment(camera->mName);
        for (const aiLight* light : std::span(scene_.mLights, scene_.mNumLights))
            mark_equipment(light->mName);
        for (const aiAnimation* clip : std::span(scene_.mAnimations, scene_.mNumAnimations)) add_clip(*clip);
        return std::move(raw_);
    }

private:
    void add_node(const aiNode& node, int parent) {
        const int index = static_cast<int>(nodes_.size());
        nodes_.push_back(&node);
        raw_.nodes.push_back({node.mName.C_Str(), parent, affine_of(node.mTransformation)});
        // A mesh may share its name with a bone, and it is the bone that skins and clips mean.
        const auto [named, is_new] = by_name_.try_emplace(node.mName.C_Str(), index);
        if (!is_new && nodes_[named->second]->mNumMeshes > 0) named->second = index;
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) add_node(*child, index);
    }

    int find_node(const aiString& name) const {
        const auto found = by_name_.find(name.C_Str());
        return found == by_name_.end() ? -1 : found->second;
    }

    void mark_equipment(const aiString& name) {
        if (const int node = find_node(name); node >= 0) raw_.nodes[node].is_equipment = true;
    }

    RawMaterial read_material(const aiMaterial* material) const {
        const AssimpLibrary& assimp = assimp_library();
        RawMaterial raw;
        if (aiString name; assimp.material_text(material, AI_MATKEY_NAME, &name) == AI_SUCCESS)
            raw.name = name.C_Str();
        if (aiColor4D colour;
            assimp.material_colour(material, AI_MATKEY_COLOR_DIFFUSE, &colour) == AI_SUCCESS)
            raw.colour = {colour.r, colour.g, colour.b};
        for (float& part : raw.colour) part = part > 0 ? std::min(part, 1.0F) : 0;
        for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
            aiString path;
            if (assimp.material_text(material, AI_MATKEY_TEXTURE(type, 0), &path) != AI_SUCCESS) continue;
            raw.texture_path = path.C_Str();
            // A height of 0 marks an encoded image, whose width is its size in bytes.
            if (const aiTexture* image = scene_.GetEmbeddedTexture(path.C_Str());
                image != nullptr && image->mHeight == 0)
                raw.embedded_texture.assign(reinterpret_cast<const char*>(image->pcData), image->mWidth);
            break;
        }
        return raw;
    }

    void add_bind(const aiBone& bone, RawMesh& mesh) const {
        RawBind bind{find_node(bone.mName), affine_of(bone.mOffsetMatrix)};
        if (bind.node < 0) return;
        for (const aiVertexWeight& weight : std::span(bone.mWeights, bone.mNumWeights)) {
            if (weight.mVertexId < mesh.positions.size() && weight.mWeight > 0 &&
                std::isfinite(weight.mWeight))
                bind.weights.emplace_back(weight.mVertexId, weight.mWeight);
        }
        mesh.binds.push_back(std::move(bind));
    }

    void add_mesh(const aiMesh& mesh, int node) {
        if (!mesh.HasNormals()) return;  // Only points and lines.
        RawMesh raw{.node = node, .material = read_material(scene_.mMaterials[mesh.mMaterialIndex])};
        for (unsigned vertex = 0; vertex < mesh.mNumVertices; ++vertex) {
            const aiVector3D& normal = mesh.mNormals[vertex];
            raw.positions.push_back(vector_of(mesh.mVertices[vertex]));
            raw.normals.emplace_back(normal.x, normal.y, normal.z);
            if (!mesh.HasTextureCoords(0)) continue;
            const aiVector3D& uv = mesh.mTextureCoords[0][vertex];
            raw.uvs.push_back(std::isfinite(uv.x + uv.y) ? std::array{uv.x, 1 - uv.y}
                                                         : std::array{0.0F, 0.0F});
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3)
                raw.triangles.insert(raw.triangles.end(), face.mIndices, face.mIndices + 3);
        }
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) add_bind(*bone, raw);
        if (!raw.triangles.empty()) raw_.meshes.push_back(std::move(raw));
    }

    void add_clip(const aiAnimation& animation) {
        // In both formats a tick is a frame.
        const double rate = animation.mTicksPerSecond;
        if (!std::isfinite(rate) || rate <= 0) refuse_damaged("its frame time is not a positive number");
        RawClip clip{animation.mName.C_Str(), rate > 1 ? rate : 0};
        for (const aiNodeAnim* keys : std::span(animation.mChannels, animation.mNumChannels)) {
            const int node = find_node(keys->mNodeName);
            if (node < 0) continue;
            const auto add = [&](auto* first, unsigned count, Channel channel) {
                if (count > 0)
                    clip.tracks.push_back(read_track(std::span(first, count), node, channel, rate));
            };
            add(keys->mPositionKeys, keys->mNumPositionKeys, Channel::Translation);
            add(keys->mRotationKeys, keys->mNumRotationKeys, Channel::Rotation);
            add(keys->mScalingKeys, keys->mNumScalingKeys, Channel::Scale);
        }
        if (animation.mDuration >= 0 && !clip.tracks.empty()) raw_.clips.push_back(std::move(clip));
    }

    const aiScene& scene_;
    std::vector<const aiNode*> nodes_;
    std::map<std::string, int> by_name_;
    RawScene raw_;
};

}  // namespace

RawScene read_raw_scene(std::string_view bytes, Format format) {
    const ScenePointer scene = import_scene(bytes, format);
    RawScene raw = SceneReader(*scene).read();
    if (format == Format::Fbx) read_fbx_space(*scene, raw);
    return raw;
}

}  // namespace animspec::importing
