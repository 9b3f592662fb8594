#include "body/mannequin.hpp"

#include <algorithm>
#include <cmath>

#include "body/builtin.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace animspec {
namespace {

Vec3 widened(const std::array<float, 3>& xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

struct MeshSurvey {
    std::size_t vertices = 0;
    int invalid_vertices = 0;
    int inward_triangles = 0;  ///< Wound against their vertices' normals.
    double volume = 0;
    double lowest = 1e9;
};

bool is_valid_vertex(const SkinnedVertex& vertex, int bone_count) {
    float total = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        if (vertex.bones[i] >= bone_count || (vertex.weights[i] == 0 && vertex.bones[i] != 0)) return false;
        total += vertex.weights[i];
    }
    return total == 1 && widened(vertex.position).allFinite() &&
           std::abs(widened(vertex.normal).norm() - 1) < 1e-6;
}

MeshSurvey survey_mesh(const Mannequin& mannequin) {
    MeshSurvey survey;
    for (const Surface& surface : mannequin.surfaces) {
        survey.vertices += surface.vertices.size();
        for (const SkinnedVertex& vertex : surface.vertices) {
            survey.invalid_vertices += is_valid_vertex(vertex, mannequin.skeleton.size()) ? 0 : 1;
            survey.lowest = std::min<double>(survey.lowest, vertex.position[1]);
        }
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return surface.vertices.at(surface.indices[i + k]); };
            const Vec3 first = widened(corner(0).position);
            const Vec3 face =
                (widened(corner(1).position) - first).cross(widened(corner(2).position) - first);
            const Vec3 normal =
                widened(corner(0).normal) + widened(corner(1).normal) + widened(corner(2).normal);
            survey.inward_triangles += face.dot(normal) < 0 ? 1 : 0;
            survey.volume += face.dot(first) / 6;
        }
    }
    return survey;
}

TEST_CASE("built-in mannequins are small, valid, outward meshes that stand on the ground") {
    for (const std::string& name : builtin_rig_names()) {
        CAPTURE(name);
        const MeshSurvey survey = survey_mesh(builtin_rig(name).value());
        CHECK(survey.vertices <= 3000);
        CHECK(survey.invalid_vertices == 0);
        CHECK(survey.inward_triangles == 0);
        CHECK(survey.volume > 0.005);
        CHECK_THAT(survey.lowest, test::near(0, 1e-9));
    }
}

TEST_CASE("a mannequin's left and right have their own colours") {
    const Mannequin human = builtin_rig("humanoid").value();
    for (const Mannequin& rig : {human, dress_skeleton("dressed", human.skeleton, Vec3::UnitZ())}) {
        std::vector<std::array<float, 3>> colours;
        for (const Surface& surface : rig.surfaces) {
            if (surface.name != "left" && surface.name != "right") continue;
            colours.push_back(surface.colour);
            CHECK(std::all_of(surface.vertices.begin(), surface.vertices.end(),
                              [&](const SkinnedVertex& vertex) {
                                  return (vertex.position[0] > 0) == (surface.name == "left");
                              }));
        }
        REQUIRE(colours.size() == 2);
        CHECK(colours[0] != colours[1]);
    }
}

TEST_CASE("bones get the axes that Blender exports for a roll of 0") {
    const auto has_axes = [](const Vec3& direction, const Vec3& x, const Vec3& z) {
        const Quat rotation = lay_out_skeleton({{"bone", -1, Vec3::Zero(), direction}})[0].rest.rotation;
        return (rotation * Vec3::UnitX() - x).norm() + (rotation * Vec3::UnitZ() - z).norm() < 1e-12;
    };
    CHECK(has_axes({0, 1, 0}, {1, 0, 0}, {0, 0, 1}));
    CHECK(has_axes({0, -1, 0}, {1, 0, 0}, {0, 0, -1}));
    CHECK(has_axes({0, 0, -1}, {1, 0, 0}, {0, 1, 0}));
    CHECK(has_axes({0, 0, 1}, {-1, 0, 0}, {0, 1, 0}));
    CHECK(has_axes({1, 0, 0}, {0, 0, 1}, {0, 1, 0}));
}

TEST_CASE("any skeleton gets a valid mannequin that stays above its lowest bone") {
    const std::vector<std::string> names{"hips", "neck", "head", "hand", "foot",
                                         "toe",  "leg",  "arm",  "tail", "thing"};
    test::Dice dice(5);
    for (int round = 0; round < 20; ++round) {
        const double size = std::pow(10, dice.between(-2, 2));
        std::vector<BoneLayout> bones;
        double lowest = size;
        for (int i = 0; i <= round % 10; ++i) {
            const auto name = static_cast<std::size_t>(dice.between(0, 9.99));
            bones.push_back(
                {names[name], static_cast<int>(dice.between(0, i)) - 1, dice.point(size), dice.point(size)});
            lowest = std::min({lowest, bones.back().head.y(), bones.back().tail.y()});
        }
        const MeshSurvey survey = survey_mesh(dress_skeleton("any", lay_out_skeleton(bones), -Vec3::UnitZ()));
        CAPTURE(round);
        CHECK(survey.vertices > 0);
        CHECK(survey.invalid_vertices == 0);
        CHECK(survey.lowest >= lowest - 1e-6 * size);
    }
}

TEST_CASE("a root is drawn only where it is the pelvis") {
    const auto has_trunk = [](double root_height) {
        const Skeleton skeleton =
            lay_out_skeleton({{"root", -1, {0, root_height, 0}, {0, root_height + 0.1, 0}},
                              {"leg_L", 0, {0.1, 1, 0}, {0.1, 0.5, 0}}});
        return dress_skeleton("rooted", skeleton, Vec3::UnitZ()).surfaces.front().name == "body";
    };
    CHECK(has_trunk(1));
    CHECK_FALSE(has_trunk(0));
}

TEST_CASE("a middle leg is drawn as any leg, and an armature as any root") {
    const auto mesh_of = [](const std::string& root, const std::string& leg) {
        const Skeleton skeleton =
            lay_out_skeleton({{root, -1, {0, 0, 0}, {0, 0.1, 0}}, {leg, 0, {0.1, 1, 0}, {0.1, 0.5, 0}}});
        std::vector<std::array<float, 3>> points;
        for (const Surface& surface : dress_skeleton("any", skeleton, Vec3::UnitZ()).surfaces) {
            for (const SkinnedVertex& vertex : surface.vertices) points.push_back(vertex.position);
        }
        return points;
    };
    CHECK((mesh_of("root", "leg_middle_L") == mesh_of("root", "leg_front_L")));
    CHECK((mesh_of("Armature", "leg_L") == mesh_of("root", "leg_L")));
}

TEST_CASE("shoes stand at the feet's level when a tail hangs lower") {
    const Skeleton skeleton = lay_out_skeleton({{"hips", -1, {0, 1, 0}, {0, 1.4, 0}},
                                                {"leg_L", 0, {0.1, 1, 0}, {0.1, 0.08, 0}},
                                                {"foot_L", 1, {0.1, 0.08, 0}, {0.1, 0, 0.2}},
                                                {"tail", 0, {0, 1, 0}, {0, -0.3, -0.5}}});
    Mannequin rig = dress_skeleton("tailed", skeleton, Vec3::UnitZ());
    std::erase_if(rig.surfaces, [](const Surface& surface) { return surface.name != "left"; });
    CHECK_THAT(survey_mesh(rig).lowest, test::near(0, 1e-9));
}

}  // namespace
}  // namespace animspec
