#include "body/builtin.hpp"

#include <algorithm>

#include "body/builtin/figures.hpp"

namespace animspec {
namespace {

struct BuiltinRig {
    std::string_view name;
    Mannequin (*make)();
};

constexpr std::array<BuiltinRig, 6> kBuiltinRigs{{
    {"humanoid", figure::humanoid},
    {"quadruped", figure::quadruped},
    {"spider", figure::spider},
    {"horse", figure::horse},
    {"bird", figure::bird},
    {"snake", figure::snake},
}};

}  // namespace

int figure::add_bone(std::vector<BoneLayout>& bones, BoneLayout bone) {
    bones.push_back(std::move(bone));
    return static_cast<int>(bones.size()) - 1;
}

int figure::extend_chain(std::vector<BoneLayout>& bones, int parent, std::string name, const Vec3& tail) {
    return add_bone(bones, {std::move(name), parent, bones[parent].tail, tail, bones[parent].hinge});
}

int figure::add_numbered_chain(std::vector<BoneLayout>& bones, int parent, const std::string& stem,
                               const std::vector<Vec3>& points, const std::string& ending) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 hinge = direction_or(Vec3::UnitY().cross(points.back() - points.front()), Vec3::UnitX());
        std::string name = stem;
        parent = add_bone(
            bones, {name.append(std::to_string(i)).append(ending), parent, points[i - 1], points[i], hinge});
    }
    return parent;
}

void figure::add_tube(Sculptor& sculptor, Paint paint, const Skeleton& skeleton, BoneIndex first,
                      const std::vector<Eigen::Vector2d>& radii) {
    const Segment base(skeleton, first);
    const Segment last(skeleton, first + static_cast<BoneIndex>(radii.size()) - 2);
    const Frame frame(base.head, last.tail - base.head, Vec3::UnitY());
    const auto section = [&frame](const Vec3& point, const Eigen::Vector2d& size) {
        return Section{(point - frame.origin).dot(frame.axis), size.x(), size.y(),
                       (point - frame.origin).dot(frame.front)};
    };
    Skin skin{first};
    Profile profile{section(base.head - 0.6 * radii[0].minCoeff() * frame.axis, {0, 0}),
                    section(base.head, radii[0])};
    for (std::size_t i = 1; i < radii.size(); ++i) {
        const Segment own(skeleton, first + static_cast<BoneIndex>(i) - 1);
        if (i > 1) skin.handovers.push_back({own.bone, profile.back().along, 0.45 * own.length()});
        profile.push_back(section((own.head + own.tail) / 2, (radii[i - 1] + radii[i]) / 2));
        profile.push_back(section(own.tail, radii[i]));
    }
    profile.push_back(section(last.tail + 0.6 * radii.back().minCoeff() * frame.axis, {0, 0}));
    sculptor.loft(paint, skin, frame, profile, Detail::Medium);
}

figure::Segment figure::segment_named(const Skeleton& skeleton, std::string_view name) {
    const std::vector<Bone>& bones = skeleton.bones();
    const auto found =
        std::find_if(bones.begin(), bones.end(), [name](const Bone& b) { return b.name == name; });
    return {skeleton, static_cast<BoneIndex>(found - bones.begin())};
}

std::vector<std::string> builtin_rig_names() {
    std::vector<std::string> names;
    names.reserve(kBuiltinRigs.size());
    for (const BuiltinRig& rig : kBuiltinRigs) names.emplace_back(rig.name);
    return names;
}

std::optional<Mannequin> builtin_rig(std::string_view name) {
    for (const BuiltinRig& rig : kBuiltinRigs) {
        if (rig.name == name) return rig.make();
    }
    return std::nullopt;
}

}  // namespace animspec
