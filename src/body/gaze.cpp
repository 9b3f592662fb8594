#include "body/gaze.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "base/lists.hpp"
#include "body/face.hpp"

namespace animspec {
namespace {

/// The morphs of `kLookNames`.
class Looks {
public:
    explicit Looks(const Body& body) : body_(body) {
        for (std::size_t way = 0; way < kLookNames.size(); ++way)
            morphs_[way] = expression_named(body.morphs(), kLookNames[way]).value();
    }

    const std::array<int, 4>& morphs() const { return morphs_; }

    bool are_keyed_in(const Clip& clip) const {
        return std::ranges::any_of(clip.morphs(), [this](int morph) { return contains(morphs_, morph); });
    }

    /// `reach` gives the angle of a look at full weight.
    Gaze sum(const Clip& clip, Moment moment, const auto& reach) const {
        const auto angle = [&](int way) {
            return clip.morph_offset(morphs_[way], moment) * reach(look(way));
        };
        return {angle(0) - angle(1), angle(3) - angle(2)};
    }

    /// A VRM avatar's eyes turn less far than it sees.
    Gaze seen_with(const Gaze& turn, std::size_t eye) const {
        const auto gain = [eye](const Morph& way) {
            return way.eye_turns[eye] > 0 ? way.sight / way.eye_turns[eye] : 1;
        };
        return {turn.left * gain(look(turn.left > 0 ? 0 : 1)), turn.down * gain(look(turn.down > 0 ? 3 : 2))};
    }

private:
    const Morph& look(int way) const { return body_.morphs()[morphs_[way]]; }

    const Body& body_;
    std::array<int, 4> morphs_{};
};

std::array<BoneIndex, 2> eyes_of(const Body& body) {
    return {body.bone(Part::Eye, Side::Left), body.bone(Part::Eye, Side::Right)};
}

Gaze turn_of_eye(const Body& body, const PoseView& pose, BoneIndex eye) {
    const Quat turn = turn_from_rest(pose, body.bone(Part::Head)).conjugate() * turn_from_rest(pose, eye);
    const Vec3 line = body.space.to_character(turn * body.space.forward);
    return {std::atan2(-line.x(), line.y()), std::atan2(-line.z(), line.head<2>().norm())};
}

}  // namespace

bool turns_an_eye(const Body& body, const Morph& look) {
    const auto [left, right] = eyes_of(body);
    return (left != kNoBone && look.eye_turns[0] > 0) || (right != kNoBone && look.eye_turns[1] > 0);
}

bool shows(const Body& body, int morph) {
    const Morph& own = body.morphs()[morph];
    return !own.is_expression() || !own.binds.empty() || turns_an_eye(body, own);
}

void turn_eyes(const Body& body, Clip& clip) {
    const Looks looks(body);
    if (!looks.are_keyed_in(clip)) return;
    const std::array<BoneIndex, 2> eyes = eyes_of(body);
    for (std::size_t side = 0; side < eyes.size(); ++side) {
        if (eyes[side] == kNoBone) continue;
        const Quat inward =
            PoseView(body.skeleton(), body.rest.pose).parent_world(eyes[side]).rotation.conjugate();
        for (const Moment moment : clip.moments()) {
            const Gaze turn =
                looks.sum(clip, moment, [side](const Morph& look) { return look.eye_turns[side]; });
            clip.set_rotation(eyes[side], moment,
                              turn_about(inward * CharacterSpace::up(), turn.left) *
                                  turn_about(inward * body.space.right(), -turn.down) *
                                  clip.local(eyes[side], moment).rotation);
        }
    }
    for (const int morph : looks.morphs()) {
        if (turns_an_eye(body, body.morphs()[morph])) clip.drop_morph(morph);
    }
}

std::vector<Gaze> gazes_of(const Body& body, const Clip& clip) {
    const Looks looks(body);
    const std::array<BoneIndex, 2> eyes = eyes_of(body);
    std::vector<std::size_t> turning;
    for (std::size_t side = 0; side < eyes.size(); ++side) {
        if (eyes[side] != kNoBone && ever_turns(clip, eyes[side], body.rest.pose[eyes[side]].rotation))
            turning.push_back(side);
    }
    if (turning.empty() && !looks.are_keyed_in(clip)) return {};
    PoseView pose(body.skeleton(), clip);
    return collect<Gaze>(clip.moments(), [&](Moment moment) {
        pose.go_to(moment);
        Gaze gaze = looks.sum(clip, moment, [](const Morph& look) { return look.sight; });
        for (const std::size_t side : turning) {
            const Gaze own = looks.seen_with(turn_of_eye(body, pose, eyes[side]), side);
            gaze.left += own.left / static_cast<double>(turning.size());
            gaze.down += own.down / static_cast<double>(turning.size());
        }
        return gaze;
    });
}

}  // namespace animspec
