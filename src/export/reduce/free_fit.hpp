// Fits lines, steps or splines to a channel, with keys that are free to lie off its curve. It knows nothing
// of the hierarchy, which is behind `Goal::allows`.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "export/reduce/key_format.hpp"
#include "export/reduce/timeline.hpp"

namespace animspec::reduction {

/// What a player shows at one instant.
struct Shown {
    ChannelValue value;
    double distortion = 0;  ///< In metres for each metre from the joint.
    bool is_16_bit = false;
    /// Between linear keys, what a player that blends by normalised lerp adds to `value`.
    std::optional<ChannelValue> lerp_offset;
};

/// What one track must do at each instant.
struct Goal {
    const std::vector<double>& seconds;
    std::vector<ChannelValue> exact;  ///< Always allowed. Neighbouring rotations are in one hemisphere.
    std::function<bool(int instant, const ChannelValue& exact, const Shown& shown)> judge;

    bool allows(int instant, const Shown& shown) const { return judge(instant, exact[instant], shown); }
};

/// Rounded as the file will hold it.
struct Key {
    int instant = 0;
    ChannelValue value;
    // A spline's tangents, at both ends of the stretch that leads here.
    ChannelValue leaving = ChannelValue::Zero();
    ChannelValue arriving = ChannelValue::Zero();
};

struct FreeFit {
    KeyFormat format;
    std::vector<Key> keys;

    Instants instants() const;
    std::vector<Shown> played(const std::vector<double>& seconds) const;
    Track track(BoneIndex bone, const std::vector<double>& seconds) const;
};

// Each gives nothing if the goal cannot be met. With several keys, the first and last are on the exact curve,
// so that a loop still closes.

std::optional<FreeFit> fit_one_key(const Goal& goal, KeyFormat format);

/// One key that is `value`.
std::optional<FreeFit> fit_constant(const Goal& goal, KeyFormat format, const ChannelValue& value);

/// A key at each of `instants`.
std::optional<FreeFit> fit_keys_at(const Goal& goal, KeyFormat format, const Instants& instants);

/// Few keys, at most `most_keys`, at some of `choices`. It takes O(n log n) at worst.
std::optional<FreeFit> fit_few_keys(const Goal& goal, KeyFormat format, const Instants& choices,
                                    int most_keys);

/// Linear floats, with the exact value at each of `instants`. The goal is not asked.
FreeFit exact_keys_at(const Goal& goal, Channel channel, const Instants& instants);

}  // namespace animspec::reduction
