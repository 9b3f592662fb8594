#include "anim/kinematics.hpp"
#include "formats/gltf/sketch.hpp"

namespace animspec::test {
namespace {

/// A column of five joints, a metre apart, that is bound upright. `shrink` is a quantised mesh's scale.
Sketch column(float shrink = 1) {
    Sketch sketch(R"("nodes":[{"translation":[0,1,0],"children":[1]},{"translation":[0,1,0],"children":[2]},
        {"translation":[0,1,0],"children":[3]},{"translation":[0,1,0],"children":[4]},{"translation":[0,1,0]}])");
    std::vector<float> matrices;
    for (const float height : {1.F, 2.F, 3.F, 4.F, 5.F})
        matrices.insert(matrices.end(),
                        {shrink, 0, 0, 0, 0, shrink, 0, 0, 0, 0, shrink, 0, 0, -height, 0, 1});
    sketch.json["skins"] = {
        {{"joints", {0, 1, 2, 3, 4}}, {"inverseBindMatrices", sketch.add("MAT4", 5, matrices)}}};
    return sketch;
}

Vec3 top_at_rest(const Sketch& sketch) {
    const Model model = sketch.open().model();
    REQUIRE_FALSE(model.bind_pose.empty());
    return world_pose(model.skeleton, model.bind_pose).back().position;
}

}  // namespace

TEST_CASE("nodes that were left in a pose rest as the mesh was bound") {
    Sketch sketch = column(GENERATE(1.F, 0.9F));
    sketch.json["nodes"][2]["rotation"] = {0.6, 0, 0, 0.8};
    CHECK(close_to(top_at_rest(sketch), {0, 5, 0}));
    CHECK(sketch.open().model().skeleton[2].rest.rotation.x() > 0.5);
}

TEST_CASE("the first joint is put back too") {
    Sketch sketch = column();
    sketch.json["nodes"][0].update({{"rotation", {0, 0.6, 0, 0.8}}, {"translation", {1, 0.5, 0}}});
    sketch.json["nodes"][3]["rotation"] = {0.6, 0, 0, 0.8};
    CHECK(close_to(top_at_rest(sketch), {0, 5, 0}));
}

TEST_CASE("a mesh that was bound in a space of its own does not lay the rig down") {
    Sketch sketch = column();
    std::vector<float> from_z_up;
    for (const float height : {1.F, 2.F, 3.F, 4.F, 5.F})
        from_z_up.insert(from_z_up.end(), {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, -height, 0.5, 1});
    sketch.json["skins"][0]["inverseBindMatrices"] = sketch.add("MAT4", 5, from_z_up);
    sketch.json["nodes"][0]["rotation"] = {0.28, 0, 0, 0.96};
    sketch.json["nodes"][3]["rotation"] = {0.6, 0, 0, 0.8};
    CHECK(close_to(top_at_rest(sketch), {0, 5, 0}));
}

TEST_CASE("nodes stand that are near to the bind pose, or only moved as a whole") {
    Sketch sketch = column(GENERATE(1.F, 0.9F));
    sketch.json["nodes"][3]["translation"] = {0.005, 1, 0};
    CHECK(sketch.open().model().bind_pose.empty());
    sketch.json["nodes"].push_back({{"children", {0}}, {"rotation", {0.6, 0, 0, 0.8}}, {"scale", {3, 3, 3}}});
    CHECK(sketch.open().model().bind_pose.empty());
}

}  // namespace animspec::test
