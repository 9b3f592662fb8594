#include "export/coarsen.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "anim/kinematics.hpp"
#include "anim/quantise.hpp"

namespace animspec {
namespace {

constexpr double kProbeMetres = 0.1;
/// Of the keys that a track may keep. They share their times with all that keep as many.
constexpr std::array<std::size_t, 4> kStrides{1, 2, 4, 8};
/// For the JSON of keys that are not all alike, and for a channel that could be left out.
constexpr double kBytesToLeaveRest = 40;

using Numbers = Eigen::Vector4d;

/// One way to write a track.
struct Draft {
    Track track;
    double bytes = 0;
    double error = 0;  ///< The most that it can move anything.
};

std::vector<Numbers> decoded(const Track& track) {
    std::vector<Numbers> keys(track.times.size(), Numbers::Zero());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        const float* values = &track.values[key * track.width()];
        for (int i = 0; i < track.width(); ++i)
            keys[key][i] = track.precision && track.width() == 3
                               ? std::ldexp(steps_in(values[i], *track.precision), *track.precision)
                               : values[i];
        if (track.precision && track.width() == 4)
            keys[key] = rotation_of(quantised_rotation(values, *track.precision)).coeffs();
    }
    return keys;
}

/// A track's value at each of `times`, as a player gives it.
std::vector<Numbers> played(const Track& track, const std::vector<float>& times, bool is_slerp) {
    const std::vector<Numbers> keys = decoded(track);
    std::vector<Numbers> values;
    std::size_t key = 0;
    for (const float time : times) {
        while (key + 1 < keys.size() && track.times[key + 1] <= time) ++key;
        const bool holds =
            key + 1 == keys.size() || time <= track.times[key] || track.interpolation == Interpolation::Step;
        const Numbers& from = keys[key];
        const Numbers& to = keys[holds ? key : key + 1];
        const double share =
            holds ? 0 : (time - track.times[key]) / (track.times[key + 1] - track.times[key]);
        if (track.width() == 3) {
            values.emplace_back(from + share * (to - from));
        } else if (is_slerp && !holds) {
            values.emplace_back(Quat(from).slerp(share, Quat(to)).coeffs().normalized());
        } else {
            values.emplace_back((from + share * (std::copysign(1, from.dot(to)) * to - from)).normalized());
        }
    }
    return values;
}

Track every(std::size_t stride, const Track& track) {
    Track fewer{track.bone, track.channel, track.interpolation};
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        if (key % stride != 0 && key + 1 != track.times.size()) continue;
        fewer.times.push_back(track.times[key]);
        fewer.values.insert(fewer.values.end(), &track.values[key * track.width()],
                            &track.values[key * track.width()] + track.width());
    }
    return fewer;
}

/// About what the codec makes of it: the bits of each change from key to key.
double bytes_for(const Track& track) {
    if (!track.precision) return 4.0 * static_cast<double>(track.values.size());
    const std::vector<Numbers> keys = decoded(track);
    const double step = track.width() == 4 ? std::ldexp(std::sqrt(0.5), 1 - *track.precision)
                                           : std::ldexp(1, *track.precision);
    double bits = 3.0 * (track.width() == 4 ? *track.precision : 12);
    for (std::size_t key = 1; key < keys.size(); ++key) {
        for (int i = 0; i < 3; ++i)
            bits +=
                1.5 + std::log2(1 + 2 * std::abs(std::abs(keys[key][i]) - std::abs(keys[key - 1][i])) / step);
    }
    return bits / 8;
}

class Coarsener {
public:
    Coarsener(const Skeleton& skeleton, const std::vector<Track>& tracks, double tolerance)
        : skeleton_(skeleton), tracks_(tracks), tolerance_(tolerance) {
        std::set<float> times;
        for (const Track& track : tracks) {
            times.insert(track.times.begin(), track.times.end());
            if (longest_ == nullptr || track.times.size() > longest_->times.size()) longest_ = &track;
        }
        times_.assign(times.begin(), times.end());
        wanted_ = probes_for(tracks, true);
        for (const Track& track : tracks) drafts_.push_back(drafts_of(track));
    }

    /// Every track is allowed the same error, and the largest that the whole can bear is searched for.
    std::vector<Track> best() const {
        constexpr int kHalvings = 9;
        std::vector<Track> found = tracks_;
        double low = std::log(tolerance_ / 300);
        double high = std::log(2 * tolerance_);
        for (int round = 0; round < kHalvings; ++round) {
            const double middle = (low + high) / 2;
            std::vector<Track> tracks = cheapest_within(std::exp(middle));
            const bool fits = is_within_tolerance(tracks);
            if (fits) found = std::move(tracks);
            (fits ? low : high) = middle;
        }
        return found;
    }

private:
    /// Metres that anything moves for a radian, a unit of translation or a doubling.
    double lever_of(const Track& track) const {
        const BoneIndex parent = skeleton_.parent(track.bone);
        if (track.channel == Channel::Translation)
            return parent == kNoBone ? 1 : skeleton_.rest_world()[parent].linear.colwise().norm().maxCoeff();
        double reach = 0;
        for (BoneIndex below = track.bone; below < skeleton_.subtree_end(track.bone); ++below)
            reach = std::max(reach,
                             (skeleton_.rest_position(below) - skeleton_.rest_position(track.bone)).norm());
        return (reach + kProbeMetres) / (track.channel == Channel::Scale
                                             ? skeleton_[track.bone].rest.scale.cwiseAbs().minCoeff() + 1e-9
                                             : 1);
    }

    /// The coarsest first.
    std::vector<int> precisions_of(const Track& track, double lever) const {
        const float largest =
            std::abs(std::ranges::max(track.values, {}, [](float value) { return std::abs(value); }));
        const int coarsest = std::ilogb(std::clamp(2 * tolerance_ / lever, 1e-20, 1e20));
        std::vector<int> precisions;
        for (int bits = kFewestRotationBits; bits <= kMostRotationBits; ++bits) {
            const int exponent = coarsest + kFewestRotationBits - bits;
            if (track.width() == 4 || std::ldexp(largest, -exponent) < 0x7fffff)
                precisions.push_back(track.width() == 4 ? bits : exponent);
        }
        return precisions;
    }

    std::vector<Draft> drafts_of(const Track& track) const {
        const double lever = lever_of(track);
        const std::vector<Numbers> wanted = played(track, times_, true);
        std::vector<Draft> drafts;
        const auto add = [&](const Track& draft, double bytes) {
            const std::vector<Numbers> got = played(draft, times_, false);
            double error = 0;
            for (std::size_t i = 0; i < got.size(); ++i) {
                const double apart = (got[i] - wanted[i]).norm();
                error = std::max(
                    error, track.width() == 4 ? 2 * std::min(apart, (got[i] + wanted[i]).norm()) : apart);
            }
            drafts.push_back({draft, bytes, error * lever});
            return drafts.back().error;
        };
        const std::vector<int> precisions = precisions_of(track, lever);
        // One track keeps the clip's length.
        if (&track != longest_) {
            Track still = constant_track(track.bone, track.channel, skeleton_[track.bone].rest);
            if (!precisions.empty()) still.precision = precisions.back();
            add(still, 0);
        }
        std::vector<Track> spacings;
        if (&track != longest_)
            spacings.push_back({track.bone,
                                track.channel,
                                Interpolation::Linear,
                                {track.times[0]},
                                {track.values.begin(), track.values.begin() + track.width()}});
        for (const std::size_t stride : kStrides) {
            if (stride == 1 || (track.interpolation == Interpolation::Linear && stride < track.times.size()))
                spacings.push_back(every(stride, track));
        }
        for (Track& spaced : spacings) {
            if (add(spaced, kBytesToLeaveRest + bytes_for(spaced)) > 2 * tolerance_) continue;
            for (const int precision : precisions) {
                spaced.precision = precision;
                add(spaced, kBytesToLeaveRest + bytes_for(spaced));
            }
        }
        // Only those stay that are more exact than all that are cheaper.
        std::ranges::stable_sort(drafts, {}, &Draft::bytes);
        double least = 1e300;
        std::erase_if(drafts, [&least](const Draft& draft) {
            return draft.error >= std::exchange(least, std::min(least, draft.error));
        });
        return drafts;
    }

    std::vector<Track> cheapest_within(double error) const {
        std::vector<Track> tracks;
        for (const std::vector<Draft>& drafts : drafts_) {
            const auto fitting =
                std::ranges::find_if(drafts, [error](const Draft& draft) { return draft.error <= error; });
            tracks.push_back((fitting == drafts.end() ? drafts.back() : *fitting).track);
        }
        return tracks;
    }

    /// For each time, every joint and three points beside it.
    std::vector<Vec3> probes_for(const std::vector<Track>& tracks, bool is_slerp) const {
        std::vector<Pose> poses(times_.size(), skeleton_.rest_pose());
        for (const Track& track : tracks) {
            const std::vector<Numbers> values = played(track, times_, is_slerp);
            for (std::size_t i = 0; i < poses.size(); ++i) {
                Transform& local = poses[i][track.bone];
                if (track.channel == Channel::Rotation) local.rotation = Quat(values[i]);
                if (track.channel != Channel::Rotation)
                    (track.channel == Channel::Scale ? local.scale : local.translation) = values[i].head<3>();
            }
        }
        std::vector<Vec3> probes;
        for (const Pose& pose : poses) {
            const WorldPose world = world_pose(skeleton_, pose);
            for (BoneIndex bone = 0; bone < skeleton_.size(); ++bone) {
                probes.push_back(world[bone].position);
                for (int axis = 0; axis < 3; ++axis)
                    probes.emplace_back(kProbeMetres * world[bone].linear.col(axis) /
                                        (skeleton_.rest_world()[bone].linear.col(axis).norm() + 1e-30));
            }
        }
        return probes;
    }

    bool is_within_tolerance(const std::vector<Track>& tracks) const {
        for (const bool is_slerp : {true, false}) {
            const std::vector<Vec3> got = probes_for(tracks, is_slerp);
            for (std::size_t i = 0; i < got.size(); i += 4) {
                // A turn moves the furthest point by the root of half the sum of what it does to the three.
                double turned = 0;
                for (std::size_t axis = 1; axis < 4; ++axis)
                    turned += (got[i + axis] - wanted_[i + axis]).squaredNorm();
                if ((got[i] - wanted_[i]).norm() + std::sqrt(turned / 2) > tolerance_) return false;
            }
        }
        return true;
    }

    const Skeleton& skeleton_;
    const std::vector<Track>& tracks_;
    double tolerance_;
    const Track* longest_ = nullptr;
    std::vector<float> times_;
    std::vector<Vec3> wanted_;
    std::vector<std::vector<Draft>> drafts_;  ///< For each track, the cheapest first.
};

}  // namespace

std::vector<Track> coarsened(const Skeleton& skeleton, const std::vector<Track>& tracks, double tolerance_m) {
    return tolerance_m > 0 && !tracks.empty() ? Coarsener(skeleton, tracks, tolerance_m).best() : tracks;
}

}  // namespace animspec
