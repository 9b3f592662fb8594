// Reads a curve's keys. A file states only the tangents that were set by hand; for the others it names a
// rule.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "formats/fbx/motion/curve.hpp"

namespace animspec::fbx {
namespace {

enum KeyFlag : std::uint32_t {
    kConstant = 0x2,
    kCubic = 0x8,
    kConstantNext = 0x100,
    kTensionContinuityBias = 0x200,
    kUserTangents = 0x400,
    kFlatBesideEqualKey = 0x1000,
    kTimeIndependent = 0x2000,
    kNoOvershoot = 0x4000,
    kWeightedOut = 0x100'0000,
    kWeightedNextIn = 0x200'0000,
};

/// What a run of keys shares.
struct KeyStyle {
    std::uint32_t flags = 0;
    /// The slope out, the next key's slope in, and both their reaches packed as bits. Under an automatic rule
    /// the slopes are biases. For a TCB key they are its three numbers.
    std::array<float, 3> data{};

    bool has(KeyFlag flag) const { return (flags & flag) != 0; }

    float reach(KeyFlag side) const {
        const auto both = std::bit_cast<std::uint32_t>(data[2]);
        const std::uint32_t stated = side == kWeightedOut ? both & 0xFFFFU : both >> 16U;
        return has(side) && stated != 3333 ? std::min(static_cast<float>(stated) / 1e4F, 1.0F)
                                           : Tangent().reach;
    }
};

/// The straight line from a key to a neighbour. It takes no time where there is none.
struct Chord {
    double seconds = 0;
    double slope = 0;
};

std::uint32_t bits_of(double whole) {
    return std::abs(whole) < 1e10 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole)) : 0;
}

float finite_float(double number) {
    if (!(std::abs(number) < 1e30)) refuse_damaged("a curve has a key that is not finite");
    return static_cast<float>(number);
}

/// `bias` leans the slope towards the chord after, or if negative the one before. At 100 it is that chord's.
double automatic_slope(const Key& key, const KeyStyle& style, Chord before, Chord after, double bias) {
    const bool is_end = before.seconds == 0 || after.seconds == 0;
    if (is_end) before = after = before.seconds == 0 ? after : before;
    if (before.seconds == 0 || (is_end && style.has(kNoOvershoot))) return 0;
    if (style.has(kFlatBesideEqualKey) && (before.slope == 0 || after.slope == 0)) return 0;

    double slope =
        (before.slope * before.seconds + after.slope * after.seconds) / (before.seconds + after.seconds);
    if (!style.has(kTimeIndependent)) {
        const double mean = (before.slope + after.slope) / 2;
        const double lean = (bias > 0 ? after.slope : before.slope) - mean;
        const double share = std::abs(bias) / 100;
        const double excess = std::max(share - 5, 0.0);
        slope =
            mean + share * lean + std::copysign(40 * excess * excess, std::abs(lean) > 1e-5 ? lean : bias);
    }
    if (!style.has(kNoOvershoot)) return slope;
    if (slope * before.slope <= 0 || slope * after.slope <= 0) return 0;
    const auto steepest = [](const Chord& chord, const Tangent& tangent) {
        return std::abs(chord.slope) / std::max<double>(tangent.reach, 1e-9);
    };
    return std::copysign(std::min({std::abs(slope), steepest(before, key.in), steepest(after, key.out)}),
                         slope);
}

void set_tcb_slopes(Key& key, const KeyStyle& style, const Chord& before, const Chord& after) {
    const auto [tension, continuity, bias] = style.data;
    const double share = (1.0 - tension) * (before.seconds == 0 || after.seconds == 0 ? 1 : 0.5);
    const double behind = share * (1.0 + bias) * before.slope;
    const double ahead = share * (1.0 - bias) * after.slope;
    key.in.slope = finite_float((1.0 - continuity) * behind + (1.0 + continuity) * ahead);
    key.out.slope = finite_float((1.0 + continuity) * behind + (1.0 - continuity) * ahead);
}

/// Returns the next key's tangent in, which stands unless that key has a rule of its own.
Tangent shape_key(Key& key, const KeyStyle& style, const Chord& before, const Chord& after) {
    if (style.has(kConstant)) {
        key.segment = style.has(kConstantNext) ? Segment::HoldNext : Segment::Hold;
        return {};
    }
    if (!style.has(kCubic)) {
        key.out.slope = finite_float(after.slope);
        return key.out;
    }
    key.segment = Segment::Cubic;
    key.out.reach = style.reach(kWeightedOut);
    if (style.has(kTensionContinuityBias)) {
        set_tcb_slopes(key, style, before, after);
        return {};
    }
    if (style.has(kUserTangents)) {
        key.out.slope = style.data[0];
    } else {
        key.in.slope = finite_float(automatic_slope(key, style, before, after, -key.in.slope));
        key.out.slope = finite_float(automatic_slope(key, style, before, after, style.data[0]));
    }
    return {style.data[1], style.reach(kWeightedNextIn)};
}

std::vector<KeyStyle> read_styles(const Graph& graph, const Record& curve) {
    const std::vector<double> flags = graph.numbers(curve["KeyAttrFlags"]);
    const Record& stored = curve["KeyAttrDataFloat"];
    const std::vector<double> data = graph.numbers(stored);
    if (data.size() < 4 * flags.size()) refuse_damaged("a curve lacks some of its tangents");
    // Since FBX 7.2, text holds the floats' bits as whole numbers.
    const bool are_bits = graph.tree().is_text && graph.tree().version >= 7200 &&
                          std::all_of(data.begin(), data.end(), [](double x) { return x == std::floor(x); });
    std::vector<KeyStyle> styles(flags.size());
    for (std::size_t style = 0; style < styles.size(); ++style) {
        styles[style].flags = bits_of(flags[style]);
        for (std::size_t part = 0; part < 3; ++part) {
            const double number = data[4 * style + part];
            styles[style].data[part] =
                are_bits ? std::bit_cast<float>(bits_of(number)) : static_cast<float>(number);
        }
    }
    return styles;
}

void shape_keys(const Graph& graph, const Record& curve, std::vector<Key>& keys, double ticks_per_second) {
    const std::vector<KeyStyle> styles = read_styles(graph, curve);
    const std::vector<double> runs = graph.numbers(curve["KeyAttrRefCount"]);
    KeyStyle style;
    std::size_t next_style = 0;
    double run_end = 0;
    Chord before;
    for (std::size_t key = 0; key < keys.size(); ++key) {
        while (static_cast<double>(key) >= run_end && next_style < std::min(styles.size(), runs.size())) {
            run_end += runs[next_style];
            style = styles[next_style++];
        }
        const Key& next = keys[std::min(key + 1, keys.size() - 1)];
        Chord after{(next.tick - keys[key].tick) / ticks_per_second};
        if (after.seconds > 0)
            after.slope = (static_cast<double>(next.value) - keys[key].value) / after.seconds;
        const Tangent next_in = shape_key(keys[key], style, before, after);
        if (key + 1 < keys.size()) keys[key + 1].in = next_in;
        before = after;
    }
}

Extrapolation read_extrapolation(const Record& record) {
    using Mode = Extrapolation::Mode;
    const double laps = record["Repetition"].number(0, -1);
    for (const Mode mode : {Mode::Slope, Mode::Repeat, Mode::Mirror, Mode::Accumulate}) {
        if (record["Type"].number(0, 0) == static_cast<char>(mode))
            return {mode, laps >= 0 ? laps : std::numeric_limits<double>::infinity()};
    }
    return {};
}

}  // namespace

std::optional<Curve> read_curve(const Graph& graph, const Object& curve, double ticks_per_second) {
    const Record& record = curve.record;
    const std::vector<double> ticks = graph.numbers(record["KeyTime"]);
    const std::vector<double> values = graph.numbers(record["KeyValueFloat"]);
    if (ticks.size() != values.size()) refuse_damaged("a curve's times and values differ in number");
    if (ticks.empty()) return std::nullopt;
    graph.budget().spend(4.0 * static_cast<double>(ticks.size()), "curves");
    std::vector<Key> keys(ticks.size());
    for (std::size_t key = 0; key < keys.size(); ++key) {
        if (!(std::abs(ticks[key]) < 1e19) || (key > 0 && ticks[key] < ticks[key - 1]))
            refuse_damaged("a curve's keys are not in the order of their times");
        keys[key] = {std::round(ticks[key]), finite_float(values[key])};
    }
    shape_keys(graph, record, keys, ticks_per_second);
    return Curve(std::move(keys), ticks_per_second, read_extrapolation(record["Pre-Extrapolation"]),
                 read_extrapolation(record["Post-Extrapolation"]));
}

}  // namespace animspec::fbx
