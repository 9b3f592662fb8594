#include "body/overlaps.hpp"
#include "body/sinking.hpp"
#include "support/shelf.hpp"

namespace animspec::test {
namespace {

const std::string kAvoid = "ik_hints=dict(body='avoid'), ";
const std::string kThroughTheBelly =
    "**keyed((0, {}), (30, {'UpperArmL': dict(roll=50, pitch=5), 'LowerArmL': dict(pitch=10)}), "
    "curve='ease_in_out')";

/// The built-in humanoid, with a part of it blown up about a point.
Model swollen(const std::vector<std::string>& bones, const Vec3& about, const Vec3& factors) {
    Model model = builtin_model();
    model.own_vertices = [=, slim = model](BoneIndex bone, std::size_t most) {
        std::vector<Vec3> points = slim.own_vertices(bone, most);
        if (std::ranges::count(bones, slim.skeleton[bone].name) == 0) return points;
        for (Vec3& point : points) point = about + (point - about).cwiseProduct(factors);
        return points;
    };
    return model;
}

Model big_headed() {
    return swollen({"Head"}, {0, 1.56, 0}, Vec3::Constant(3));
}

/// Of a forearm or a hand in the head or the trunk.
double deepest(const BakedSpec& take) {
    const Volumes& volumes = take.rig->volumes();
    const auto is_wanted = [&](const PartPair& pair) {
        return volumes.parts[pair.mover].region != Region::UpperArm && volumes.parts[pair.solid].limb < 0;
    };
    double depth = 0;
    for (const Overlap& overlap :
         find_overlaps(*take.rig, volumes, take.baked.clip, take.baked.clip.frames(), is_wanted))
        depth = std::max(depth, std::ranges::max(overlap.depths));
    return depth;
}

double largest_jolt(const BakedSpec& take, const char* bone) {
    double jolt = 0;
    for (int frame = 1; frame < take.program.last_frame; ++frame)
        jolt = std::max(
            jolt, (take.at(bone, frame - 1) - 2 * take.at(bone, frame) + take.at(bone, frame + 1)).norm());
    return jolt;
}

}  // namespace

TEST_CASE("an arm that is posed through the belly stays so, or goes round the front when asked") {
    const Model model = GENERATE(builtin_model(), scrambled_humanoid({2, 90, 100}));
    CHECK(deepest(BakedSpec(kThroughTheBelly, model)) > 0.08);
    const BakedSpec take(kAvoid + kThroughTheBelly, model);
    CHECK(deepest(take) < 0.015);
    CHECK(take.at("HandL", 40).x() > -0.05);
    CHECK(take.at("HandL", 40).y() > 0.1);
    CHECK(largest_jolt(take, "HandL") < 0.012);
}

TEST_CASE("a big head lies on the ground and not in it, and so does a hand") {
    const std::string lying =
        "**keyed((0, {}), (30, {'Hips': dict(pitch=-90, location=[0, 0, -0.83]), 'UpperArmL': "
        "dict(pitch=-50, "
        "roll=-30)}), curve='ease_in_out')";
    const auto sunk = [](const BakedSpec& take, Region region) {
        double depth = -1;
        const PoseView pose(take.rig->skeleton(), take.pose(45));
        for (const Volume& part : take.rig->volumes().parts) {
            if (part.region == region)
                depth = std::max(
                    depth, underside_of(part, placement_of(pose, part.bone), take.program.ground).depth);
        }
        return depth;
    };
    const BakedSpec plain(lying, big_headed());
    const BakedSpec take(kAvoid + lying, big_headed());
    CHECK(sunk(plain, Region::Head) > 0.13);
    CHECK(sunk(plain, Region::Hand) > 0.2);
    CHECK_THAT(sunk(take, Region::Head), near(0.05, 0.04));
    CHECK_THAT(sunk(take, Region::Hand), near(0, 0.02));
    CHECK(distance(take.at("Hips", 0), plain.at("Hips", 0)) < 1e-3);
    CHECK(largest_jolt(take, "Head") < 0.03);
}

TEST_CASE("hips that dip under the ground as a body falls are lifted, and a swimmer's are not") {
    const auto hips_height = [](const std::string& poses) {
        return BakedSpec(kAvoid + "**keyed(" + poses + ")").at("Hips", 60).z();
    };
    const std::string sunk = "{'Hips': dict(pitch=-90, location=[0, 0, -1])}";
    CHECK(hips_height("(0, {}), (50, " + sunk + ")") > 0.03);
    CHECK_THAT(hips_height("(0, " + sunk + ")"), near(-0.05, 0.02));
}

TEST_CASE("a wrist keeps to its range, whatever it holds") {
    const BakedSpec take(kAvoid +
                         "props=dict(door=dict(size=[0.1, 1.2, 2.4], held_by='HandR')), "
                         "**keyed((0, {'LowerArmR': dict(pitch=130), 'HandR': dict(pitch=-85, roll=30)}))");
    const PoseView pose(take.rig->skeleton(), take.pose(30));
    CHECK(degrees(beyond_range(*take.rig, *range_of(*take.rig, take.bone("HandR")), pose)) < 5);
}

TEST_CASE("avoidance changes nothing where nothing collides") {
    const std::string reach =
        "**keyed((0, {'UpperArmL': dict(roll=-20)}), (30, {'UpperArmL': dict(pitch=80, roll=-20)}))";
    CHECK(BakedSpec(kAvoid + reach).poses == BakedSpec("ik_hints=dict(body='none'), " + reach).poses);
}

TEST_CASE("a retargeted wave clears a big head, and its loop stays closed") {
    Shelf shelf;
    shelf.add(
        "wave",
        "loop=True, **keyed((0, {'UpperArmR': dict(yaw=-70, roll=160), 'LowerArmR': dict(pitch=90)}), "
        "(30, {'UpperArmR': dict(yaw=-70, roll=60), 'LowerArmR': dict(pitch=20)}), curve='ease_in_out')",
        scrambled_humanoid());
    CHECK(deepest(shelf.play("source='wave', loop=True, ik_hints=dict(body='none')", big_headed())) > 0.1);
    const BakedSpec take = shelf.play("source='wave', loop=True", big_headed());
    CHECK(deepest(take) < 0.015);
    CHECK_FALSE(take.baked.seam_was_open);
    CHECK((take.at("HandR", 59) - 2 * take.at("HandR", 0) + take.at("HandR", 1)).norm() < 0.01);
}

TEST_CASE("arms that no pose names hang clear of a stout belly") {
    Model stout = scrambled_humanoid();
    stout.own_vertices = [slim = recognise_body(stout)](BoneIndex bone, std::size_t /*most*/) {
        std::vector<Vec3> points;
        for (const Volume& part : slim.volumes().parts) {
            if (part.bone != bone) continue;
            const double girth = part.region == Region::Trunk && part.hull.centre().y() < 1.3 ? 2.5 : 1;
            for (int i = 0; i < 200; ++i) {
                const Vec3 way = Vec3(std::sin(i), std::sin(2.3 * i), std::cos(3.1 * i)).normalized();
                const Vec3 point = part.hull.centre() + part.hull.exit_along(part.hull.centre(), way) * way;
                points.emplace_back(point.cwiseProduct(Vec3(girth, 1, girth)));
            }
        }
        return points;
    };
    const std::string nod = "**keyed((0, {}), (30, {'Head': dict(pitch=20)}))";
    CHECK(deepest(BakedSpec("ik_hints=dict(body='none'), " + nod, stout)) > 0.05);
    const BakedSpec take(nod, stout);
    CHECK(deepest(take) < 0.02);
    CHECK(take.largest_step("HandL") < 1e-5);
    CHECK_THAT(take.at("HandL", 0).x(), near(-take.at("HandR", 0).x(), 0.03));
}

TEST_CASE("a swinging leg goes round the one that stands, which stays put") {
    const std::string cross =
        "**keyed((0, {'UpperLegL': dict(pitch=40), 'LowerLegL': dict(pitch=70)}), "
        "(60, {'UpperLegL': dict(pitch=15, roll=22), 'LowerLegL': dict(pitch=70)}))";
    const BakedSpec plain(cross);
    const BakedSpec take(kAvoid + cross);
    CHECK(distance(take.at("FootR", 60), plain.at("FootR", 60)) < 1e-6);
    CHECK(distance(take.at("LowerLegL", 60), take.at("LowerLegR", 60)) >
          distance(plain.at("LowerLegL", 60), plain.at("LowerLegR", 60)) + 0.01);
}

}  // namespace animspec::test
