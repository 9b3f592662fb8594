#include "export/coarsen.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "anim/error.hpp"
#include "anim/kinematics.hpp"
#include "anim/quantise.hpp"

namespace animspec {
namespace {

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

/// A track's value at each of `times`, as a player gives it. Those that slerp, as three.js does, do not
/// normalise.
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
        } else if (is_slerp) {
            values.emplace_back(holds ? from : Quat(from).slerp(share, Quat(to)).coeffs());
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

/// The codec takes each byte of a row apart, and writes its changes from row to row in 2, 4 or 8 bits,
/// whichever suits a run of 16. One that does not fit takes a byte more.
template <class Row>
double coded_bytes(const std::vector<Row>& rows) {
    constexpr std::size_t kRun = 16;
    const auto* bytes = reinterpret_cast<const std::int8_t*>(rows.data());
    double bits = 6.0 * sizeof(Row);
    for (std::size_t lane = 0; lane < sizeof(Row); ++lane) {
        for (std::size_t first = 1; first < rows.size(); first += kRun) {
            std::array<int, 4> costs{};
            for (std::size_t row = first; row < std::min(first + kRun, rows.size()); ++row) {
                const auto change = static_cast<std::int8_t>(bytes[row * sizeof(Row) + lane] -
                                                             bytes[(row - 1) * sizeof(Row) + lane]);
                costs[0] += change == 0 ? 0 : 1000;
                costs[1] += std::abs(change) <= 1 ? 2 : 10;
                costs[2] += std::abs(change) <= 7 ? 4 : 12;
                costs[3] += 8;
            }
            bits += std::ranges::min(costs);
        }
    }
    return bits / 8;
}

double bytes_for(const Track& track) {
    if (!track.precision) return 4.0 * static_cast<double>(track.values.size()) + kBytesToLeaveRest;
    std::vector<std::array<std::int16_t, 4>> rotations;
    std::vector<std::array<std::uint32_t, 3>> vectors;
    for (const float* key = track.values.data(); key != track.values.data() + track.values.size();
         key += track.width()) {
        const int precision = *track.precision;
        if (track.width() == 4) rotations.push_back(quantised_rotation(key, precision));
        if (track.width() == 3)
            vectors.push_back({quantised_number(key[0], precision), quantised_number(key[1], precision),
                               quantised_number(key[2], precision)});
    }
    return track.width() == 4 ? coded_bytes(rotations) : coded_bytes(vectors);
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
        for (std::vector<Pose>& poses : shown_) poses.assign(times_.size(), skeleton.rest_pose());
        for (const Track& track : tracks) show(track);
        for (const Pose& pose : shown_[kSlerp]) wanted_.push_back(world_pose(skeleton, pose));
        for (const Track& track : tracks) drafts_.push_back(drafts_of(track));
    }

    std::vector<Track> best() {
        std::vector<std::size_t> choices = share_error_evenly();
        if (choices.empty()) return tracks_;
        // Short limbs are left with tolerance to spare, which goes where it saves most.
        for (const double least_saving : {32, 16, 8, 4, 2, 1, 0}) {
            for (std::size_t track = 0; track < choices.size(); ++track)
                try_cheaper(drafts_[track], least_saving, choices[track]);
        }
        std::vector<Track> found(choices.size());
        for (std::size_t track = 0; track < choices.size(); ++track)
            found[track] = drafts_[track][choices[track]].track;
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
        return (reach + kSkinDistanceM) / (track.channel == Channel::Scale
                                               ? skeleton_[track.bone].rest.scale.cwiseAbs().minCoeff() + 1e-9
                                               : 1);
    }

    /// The coarsest first.
    std::vector<int> precisions_of(const Track& track, double lever) const {
        constexpr int kExponentsTried = 13;
        if (track.width() == 4) return {kRotationScales.begin(), kRotationScales.end()};
        const float largest =
            std::abs(std::ranges::max(track.values, {}, [](float value) { return std::abs(value); }));
        const int coarsest = std::ilogb(std::clamp(2 * tolerance_ / lever, 1e-20, 1e20));
        std::vector<int> exponents;
        for (int exponent = coarsest; exponent > coarsest - kExponentsTried; --exponent) {
            if (std::ldexp(largest, -exponent) < 0x7fffff) exponents.push_back(exponent);
        }
        return exponents;
    }

    std::vector<Draft> drafts_of(const Track& track) const {
        const double lever = lever_of(track);
        const std::vector<Numbers> wanted = played(track, times_, true);
        std::vector<Draft> drafts;
        const auto add = [&](const Track& draft, double bytes) {
            const std::vector<Numbers> got = played(draft, times_, true);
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

    /// Every track takes the draft that is best at one price of error in bytes, and the lowest that the whole
    /// can bear is searched for. Nothing if there is none.
    std::vector<std::size_t> share_error_evenly() {
        constexpr int kHalvings = 9;
        std::vector<std::size_t> found;
        double low = std::log(1.0);
        double high = std::log(1e8);
        for (int round = 0; round < kHalvings; ++round) {
            const double middle = (low + high) / 2;
            const auto cost = [&](const Draft& draft) {
                return draft.bytes + std::exp(middle) * std::pow(draft.error / tolerance_, 2);
            };
            std::vector<std::size_t> choices;
            for (const std::vector<Draft>& drafts : drafts_) {
                choices.push_back(std::ranges::min_element(drafts, {}, cost) - drafts.begin());
                show(drafts[choices.back()].track);
            }
            const bool fits = is_within_tolerance(0, skeleton_.size());
            if (fits) found = std::move(choices);
            (fits ? high : low) = middle;
        }
        for (std::size_t track = 0; track < found.size(); ++track) show(drafts_[track][found[track]].track);
        return found;
    }

    void try_cheaper(const std::vector<Draft>& drafts, double least_saving, std::size_t& choice) {
        std::size_t next = choice;
        while (next > 0 && drafts[choice].bytes - drafts[next].bytes <= least_saving) --next;
        if (drafts[choice].bytes - drafts[next].bytes <= least_saving) return;
        const BoneIndex bone = drafts[next].track.bone;
        show(drafts[next].track);
        if (is_within_tolerance(bone, skeleton_.subtree_end(bone))) {
            choice = next;
        } else {
            show(drafts[choice].track);
        }
    }

    void show(const Track& track) {
        for (std::size_t blend = 0; blend < shown_.size(); ++blend) {
            const std::vector<Numbers> values = played(track, times_, blend == kSlerp);
            for (std::size_t i = 0; i < values.size(); ++i) {
                Transform& local = shown_[blend][i][track.bone];
                if (track.channel == Channel::Rotation) local.rotation = Quat(values[i]);
                if (track.channel != Channel::Rotation)
                    (track.channel == Channel::Scale ? local.scale : local.translation) = values[i].head<3>();
            }
        }
    }

    /// A bound on `bone_error` that takes no search, since every draft is tried against it.
    double miss(BoneIndex bone, const WorldTransform& got, const WorldTransform& wanted) const {
        const Vec3 shift = got.position - wanted.position;
        const Mat3 drift = kSkinDistanceM * (got.linear - wanted.linear) /
                           (skeleton_.rest_world()[bone].linear.colwise().norm().mean() + 1e-30);
        // A turn moves the points across its axis, each by the root of half this sum.
        const double turned = std::sqrt(drift.squaredNorm() / 2);
        return std::sqrt(shift.squaredNorm() + 2 * (drift.transpose() * shift).norm() + turned * turned);
    }

    bool is_within_tolerance(BoneIndex first, BoneIndex end) const {
        for (const std::vector<Pose>& poses : shown_) {
            for (std::size_t i = 0; i < poses.size(); ++i) {
                const PoseView pose(skeleton_, poses[i]);
                for (BoneIndex bone = first; bone < end; ++bone) {
                    if (miss(bone, pose.world(bone), wanted_[i][bone]) > tolerance_) return false;
                }
            }
        }
        return true;
    }

    static constexpr std::size_t kSlerp = 0;

    const Skeleton& skeleton_;
    const std::vector<Track>& tracks_;
    double tolerance_;
    const Track* longest_ = nullptr;
    std::vector<float> times_;
    std::vector<WorldPose> wanted_;
    std::array<std::vector<Pose>, 2> shown_;  ///< At each time, under slerp and under normalised lerp.
    std::vector<std::vector<Draft>> drafts_;  ///< For each track, the cheapest first.
};

}  // namespace

std::vector<Track> coarsened(const Skeleton& skeleton, const std::vector<Track>& tracks, double tolerance_m) {
    return tolerance_m > 0 && !tracks.empty() ? Coarsener(skeleton, tracks, tolerance_m).best() : tracks;
}

}  // namespace animspec
