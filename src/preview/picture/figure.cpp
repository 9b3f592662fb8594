#include "preview/picture/figure.hpp"

#include <cmath>

#include "base/lists.hpp"
#include "preview/picture/theme.hpp"

namespace animspec::preview {
namespace {

using BindMatrix = Eigen::Matrix<double, 3, 4>;

BindMatrix blend_binds(const Primitive& surface, const std::vector<BindMatrix>& binds, std::size_t vertex) {
    BindMatrix sum = BindMatrix::Zero();
    double total = 0;
    for (const Influences& set : surface.influences) {
        for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
            const double weight = set.weights[i];
            if (!(weight > 0) || set.joints[i] >= binds.size()) continue;
            sum += weight * binds[set.joints[i]];
            total += weight;
        }
    }
    return total > 0 ? BindMatrix(sum / total) : binds.front();
}

/// `values` with what the surface's shapes add to them.
std::vector<float> morphed(std::vector<float> values, std::vector<float> MorphShape::*part,
                           const Primitive& surface, const MorphOffsets& face) {
    for (const MorphShape& shape : surface.shapes) {
        const float offset = face.empty() ? 0 : face[shape.morph];
        const std::vector<float>& moves = shape.*part;
        for (std::size_t i = 0; offset != 0 && i < std::min(values.size(), moves.size()); ++i)
            values[i] += offset * moves[i];
    }
    return values;
}

PosedSurface pose_surface(const Primitive& surface, const WorldPose& pose, const MorphOffsets& face) {
    const std::vector<float> positions = morphed(surface.positions, &MorphShape::positions, surface, face);
    const std::vector<float> normals = morphed(surface.normals, &MorphShape::normals, surface, face);
    std::vector<BindMatrix> binds(surface.binds.size());
    for (std::size_t i = 0; i < binds.size(); ++i) {
        const SurfaceBind& bind = surface.binds[i];
        binds[i].leftCols<3>() = pose[bind.bone].linear * bind.linear;
        binds[i].col(3) = pose[bind.bone].point_to_world(bind.offset);
    }
    PosedSurface posed{.surface = &surface, .mirrored = binds.front().leftCols<3>().determinant() < 0};
    posed.positions.reserve(surface.vertex_count());
    posed.normals.reserve(surface.normals.size() / 3);
    for (std::size_t vertex = 0; vertex < surface.vertex_count(); ++vertex) {
        const BindMatrix matrix = blend_binds(surface, binds, vertex);
        const auto turned = [&](const std::vector<float>& list) -> Vec3 {
            return matrix.leftCols<3>() * Vec3(list[3 * vertex], list[3 * vertex + 1], list[3 * vertex + 2]);
        };
        posed.positions.emplace_back(turned(positions) + matrix.col(3));
        if (!surface.normals.empty()) posed.normals.push_back(turned(normals).normalized());
    }
    return posed;
}

SurfaceMaterial plain_material(const Colour& colour) {
    const auto linear = [](float level) { return std::pow(level, 2.2); };
    return {.colour = {linear(colour.r), linear(colour.g), linear(colour.b), 1}, .double_sided = true};
}

Primitive hull_surface(const Skeleton& skeleton, const Volume& part, const Colour& colour) {
    Primitive surface{.binds = {{part.bone}}, .material = plain_material(colour)};
    for (const std::vector<Vec3>& face : part.hull.faces()) {
        const auto first = static_cast<std::uint32_t>(surface.vertex_count());
        for (const Vec3& corner : face) {
            const std::array<float, 3> local =
                to_floats(skeleton.rest_world()[part.bone].point_to_local(corner));
            surface.positions.insert(surface.positions.end(), local.begin(), local.end());
        }
        for (std::uint32_t i = 2; i < face.size(); ++i)
            surface.triangles.insert(surface.triangles.end(), {first, first + i - 1, first + i});
    }
    return surface;
}

struct SpikeEnd {
    BoneIndex bone = kNoBone;
    Vec3 at_rest = Vec3::Zero();
};

/// An octahedron whose waist is `waist` of the way along. Each end follows its own bone.
Primitive spike(const Skeleton& skeleton, const SpikeEnd& from, const SpikeEnd& to, double waist,
                double radius, const Colour& colour) {
    Primitive surface{.binds = {{from.bone}, {to.bone}}, .influences = {{}}};
    surface.material = plain_material(colour);
    const auto add = [&](const Vec3& world, std::uint32_t bind) {
        const Vec3 local = skeleton.rest_world()[surface.binds[bind].bone].point_to_local(world);
        for (int axis = 0; axis < 3; ++axis) surface.positions.push_back(static_cast<float>(local[axis]));
        Influences& set = surface.influences.front();
        set.joints.insert(set.joints.end(), {bind, 0, 0, 0});
        set.weights.insert(set.weights.end(), {1, 0, 0, 0});
    };
    const Vec3 along = to.at_rest - from.at_rest;
    const Vec3 axis = direction_or(along, Vec3::UnitY());
    Vec3 spoke = radius * any_perpendicular(axis);
    for (std::uint32_t i = 0; i < 4; ++i) {
        add(from.at_rest + waist * along + spoke, 0);
        spoke = axis.cross(spoke).eval();
        surface.triangles.insert(surface.triangles.end(), {4, (i + 1) % 4, i, 5, i, (i + 1) % 4});
    }
    add(from.at_rest, 0);
    add(to.at_rest, 1);
    return surface;
}

/// Whether a bone only places the body, so that a spike from it would be no limb.
bool is_placement(const Body& body, BoneIndex bone) {
    const BoneIndex hips = body.bone(Part::Hips);
    return bone == body.bone(Part::Root) ||
           (hips != kNoBone && bone != hips && body.skeleton().carries(bone, hips) &&
            body.skeleton().rest_position(bone).y() < body.ground + 0.2 * body.hip_height);
}

}  // namespace

std::vector<PosedSurface> pose_surfaces(const std::vector<Primitive>& surfaces, const WorldPose& pose,
                                        const MorphOffsets& face) {
    return collect<PosedSurface>(surfaces,
                                 [&](const Primitive& one) { return pose_surface(one, pose, face); });
}

Colour colour_of_side(const Body& body, BoneIndex bone) {
    const BoneIndex twin = body.twin(bone);
    if (twin == bone) return theme::kCentre;
    const Vec3 outwards = body.skeleton().rest_position(bone) - body.skeleton().rest_position(twin);
    const bool is_right =
        body.roles[bone] ? body.roles[bone]->side == Side::Right : outwards.dot(body.space.right()) > 0;
    return is_right ? theme::kRight : theme::kLeft;
}

std::vector<Primitive> volume_surfaces(const Body& body) {
    std::vector<Primitive> surfaces;
    for (const Volume& part : body.volumes().parts) {
        Colour colour = colour_of_side(body, part.bone);
        if (part.region == Region::Held) colour = theme::kHeld;
        if (part.region == Region::Other) colour = theme::kYielding;
        surfaces.push_back(hull_surface(body.skeleton(), part, colour));
        for (const Probe& probe : part.probes) {
            if (probe.bone == part.bone) continue;
            const Vec3 half = probe.radius * Vec3::UnitY();
            surfaces.push_back(spike(body.skeleton(), {probe.bone, probe.at - half},
                                     {probe.bone, probe.at + half}, 0.5, probe.radius, colour));
        }
    }
    return surfaces;
}

std::vector<Primitive> bone_surfaces(const Body& body) {
    const Skeleton& skeleton = body.skeleton();
    const double thickest = 0.045 * body.hip_height;
    std::vector<Primitive> surfaces;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (!skeleton.is_posable(bone)) continue;
        const SpikeEnd joint{bone, skeleton.rest_position(bone)};
        std::vector<SpikeEnd> ends;
        for (const BoneIndex child : skeleton.children(bone))
            if (skeleton.is_posable(child)) ends.push_back({child, skeleton.rest_position(child)});
        if (const auto tip = ends.empty() ? body.tip(bone) : std::nullopt) ends.push_back({bone, *tip});
        if (is_placement(body, bone)) ends.clear();
        const Colour colour = colour_of_side(body, bone);
        double bead = 0.4 * thickest;
        for (const SpikeEnd& end : ends) {
            const double radius = std::min(0.16 * (end.at_rest - joint.at_rest).norm(), thickest);
            surfaces.push_back(spike(skeleton, joint, end, 0.2, radius, colour));
            bead = std::min(bead, radius);
        }
        const Vec3 half = bead * Vec3::UnitY();
        surfaces.push_back(
            spike(skeleton, {bone, joint.at_rest - half}, {bone, joint.at_rest + half}, 0.5, bead, colour));
    }
    return surfaces;
}

}  // namespace animspec::preview
