// A wave that runs from base to tip. Each bone is given the heading that the wave has where it lies, so the
// shape does not depend on how many bones there are.
#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "motion/layers/layers.hpp"

namespace animspec {
namespace {

constexpr double kUndulationAmplitude = 0.25;

struct WaveLink {
    BoneIndex bone = kNoBone;
    int parent = -1;    ///< Among the links.
    double middle = 0;  ///< How far from the base: in metres, and then as a share of the whole.
    Vec3 axis = Vec3::Zero();
};

/// Bones that only mark an end, or hold a mesh, have nothing to bend.
std::vector<BoneIndex> bones_from(const Skeleton& skeleton, BoneIndex top) {
    std::vector<BoneIndex> bones{top};
    for (BoneIndex bone = top + 1; bone < skeleton.subtree_end(top); ++bone) {
        if (skeleton.is_posable(bone) && contains(bones, skeleton.parent(bone))) bones.push_back(bone);
    }
    return bones;
}

bool has_anatomical_axes(const Body& body, BoneIndex bone) {
    const auto holds_bone = [bone](const Appendage& part) { return contains(part.bones, bone); };
    return body.roles[bone] || std::ranges::any_of(body.tails, holds_bone) ||
           std::ranges::any_of(body.wings, holds_bone);
}

/// A bone's own yaw would only twist it, so one with no role turns as a tail that lay that way would.
Vec3 axis_as_for_a_tail(const Body& body, const Vec3& along, int axis) {
    const Vec3 left = -body.space.right();
    const Vec3 yaw =
        std::abs(along.dot(left)) > 0.7 ? CharacterSpace::up() : Vec3(along.cross(left).normalized());
    return axis_at(TurnAxes{direction_or(yaw.cross(along), left), yaw, along}, axis);
}

std::vector<WaveLink> links_of(const Binder& binder, const std::vector<BoneIndex>& bones, int axis) {
    const Body& body = binder.body;
    const Skeleton& skeleton = body.skeleton();
    std::vector<WaveLink> links;
    std::vector<double> starts;
    double length = 1e-9;
    for (const BoneIndex bone : bones) {
        const Vec3& joint = skeleton.rest_position(bone);
        const Vec3 line = body.tip(bone).value_or(joint) - joint;
        WaveLink link{bone};
        if (!links.empty())
            link.parent = static_cast<int>(std::ranges::find(bones, skeleton.parent(bone)) - bones.begin());
        starts.push_back(link.parent < 0 ? 0
                                         : starts[link.parent] +
                                               (joint - skeleton.rest_position(bones[link.parent])).norm());
        link.middle = starts.back() + line.norm() / 2;
        length = std::max(length, starts.back() + line.norm());
        if (binder.has_local_axes() || has_anatomical_axes(body, bone)) {
            link.axis = axis_at(body.rest.axes[bone], axis);
        } else {
            link.axis = link.parent >= 0
                            ? links[link.parent].axis
                            : axis_as_for_a_tail(body, direction_or(line, -body.space.forward), axis);
        }
        links.push_back(link);
    }
    for (WaveLink& link : links) link.middle /= length;
    return links;
}

}  // namespace

void bind_undulation(Binder& binder, const LayerSpec& layer, const BoundBone& target) {
    const bool is_whole = !binder.match(layer.target.value).chains.empty();
    const std::vector<WaveLink> links = links_of(
        binder,
        is_whole ? sharing_bones(binder, layer, target) : bones_from(binder.body.skeleton(), target.bone),
        static_cast<int>(layer.axis ? layer.axis->value : LayerAxis::Yaw));
    const auto heading = [amplitude = angular_amplitude(layer, kUndulationAmplitude),
                          period = fitted_period(binder, layer), phase = layer.phase_offset,
                          waves = layer.waves,
                          window = window_of(layer, binder.program)](int frame, double along) {
        // It grows from the base, which would otherwise kink.
        return window.weight(frame) * amplitude * std::lerp(0.4, 1, along) *
               std::sin(2 * kPi * (frame / period - waves * along) + phase);
    };
    for (const WaveLink& link : links) {
        const TurnAxes& axes = binder.body.rest.axes[link.bone];
        const Vec3 shares(link.axis.dot(axes.pitch), link.axis.dot(axes.yaw), link.axis.dot(axes.roll));
        const std::optional<double> before =
            link.parent < 0 ? std::nullopt : std::optional(links[link.parent].middle);
        const auto add = [heading, shares, before, own = link.middle](int frame, BoneNumbers& numbers) {
            numbers.angles += shares * (heading(frame, own) - (before ? heading(frame, *before) : 0));
        };
        binder.program.waves.push_back({link.bone, add, layer.origin});
        binder.program.named.add(link.bone, Channel::Rotation);
    }
}

}  // namespace animspec
