#include "authoring/playback.hpp"

#include <algorithm>
#include <cmath>

namespace animspec {
namespace {

constexpr double kMorphTolerance = 0.03;

}  // namespace

Playback::Playback(const CompiledClip& clip, const Readout& readout, double tolerance, const Sheet& sheet)
    : clip_(clip),
      readout_(readout),
      tolerance_(tolerance),
      sheet_(sheet),
      shown_(clip.baked.clip.frame_count(), clip.program.neutral().pose) {
    PoseView pose(clip.rig->skeleton(), clip.baked.clip);
    for (int frame = 0; frame <= last_frame(); ++frame) {
        pose.go_to({frame});
        std::vector<Vec3>& points = wanted_.emplace_back();
        for (const auto& [bone, local] : sheet.markers)
            points.push_back(pose.world(bone).point_to_world(local));
    }
}

KeyCurve<9> Playback::curve_of(const Column& column, FrameRange frames) const {
    auto first = sheet_.loops ? column.keys.begin() : column.keys.upper_bound(frames.first);
    auto end = sheet_.loops ? column.keys.end() : column.keys.upper_bound(frames.last);
    for (int step = 0; step < 2; ++step) {
        if (first != column.keys.begin()) --first;
        if (end != column.keys.end()) ++end;
    }
    std::vector<KeyCurve<9>::Key> keys;
    for (auto key = first; key != end; ++key)
        keys.push_back({*key, column.numbers[*key], {sheet_.poses.at(*key)}});
    if (sheet_.loops && keys.back().frame < last_frame()) keys.push_back({last_frame(), keys.front().value});
    return KeyCurve<9>(std::move(keys), sheet_.loops);
}

Quat Playback::shaped(const Column& finger, const Column::Numbers& weights) const {
    const Quat& under = clip_.program.neutral().pose[finger.index].rotation;
    Vec3 turn = Vec3::Zero();
    for (int shape = 0; shape < kHandShapeCount; ++shape) {
        if (weights[shape] == 0) continue;
        const auto& fingers =
            readout_.fingers(clip_.rig->roles[finger.index]->side, static_cast<HandShape>(shape));
        turn += weights[shape] * rotation_vector(fingers[finger.finger].rotation * under.conjugate());
    }
    return from_rotation_vector(turn) * under;
}

void Playback::play(const Column& column, FrameRange frames) {
    if (column.kind == Column::Kind::Shape) return;
    const KeyCurve<9> curve = curve_of(column, frames);
    const KeyCurve<9> shapes =
        column.shape_column < 0 ? KeyCurve<9>() : curve_of(sheet_.columns[column.shape_column], frames);
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        const Column::Numbers own = curve.at({frame});
        if (column.kind == Column::Kind::Morph) {
            morph_misses_[column.index].resize(shown_.size());
            morph_misses_[column.index][frame] =
                std::abs(own[0] - clip_.baked.clip.morph_offset(column.index, {frame})) / kMorphTolerance;
            continue;
        }
        Transform from = clip_.program.neutral().pose[column.index];
        if (!shapes.empty()) from.rotation = shaped(column, shapes.at({frame}));
        shown_[frame][column.index] =
            with_numbers(from, {Vec3(own.data()), Vec3(own.data() + 3), Vec3(own.data() + 6)},
                         clip_.program.bases[column.index]);
    }
}

Miss Playback::miss(FrameRange frames, const Column* column, double enough) const {
    const Skeleton& skeleton = clip_.rig->skeleton();
    const bool is_morph = column != nullptr && column->kind == Column::Kind::Morph;
    const auto place_of = [this](BoneIndex bone) {
        return std::ranges::lower_bound(sheet_.markers, bone, {}, &Marker::bone) - sheet_.markers.begin();
    };
    const auto first = column == nullptr || is_morph ? 0 : place_of(column->index);
    const auto end =
        is_morph ? 0 : place_of(column == nullptr ? skeleton.size() : skeleton.subtree_end(column->index));
    Miss total;
    for (int frame = frames.first; frame <= frames.last && total.worst <= enough; ++frame) {
        const PoseView pose(skeleton, shown_[frame]);
        double worst = 0;
        for (auto i = first; i < end; ++i) {
            const auto& [bone, local] = sheet_.markers[i];
            worst =
                std::max(worst, (pose.world(bone).point_to_world(local) - wanted_[frame][i]).squaredNorm());
        }
        worst = std::sqrt(worst) / tolerance_;
        for (const auto& [morph, misses] : morph_misses_) {
            if (column == nullptr || (is_morph && column->index == morph))
                worst = std::max(worst, misses[frame]);
        }
        total.squares += worst * worst;
        if (worst > total.worst) total = {worst, frame, total.squares};
    }
    return total;
}

}  // namespace animspec
