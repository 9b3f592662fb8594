#pragma once

#include <vector>

#include "formats/fbx/file/graph.hpp"

namespace animspec::fbx {

/// How a curve goes from a key to the next.
enum class Segment : std::uint8_t { Hold, HoldNext, Line, Cubic };

struct Tangent {
    float slope = 0;         ///< For each second.
    float reach = 1.0F / 3;  ///< The share of the segment's time that its handle spans.
};

struct Key {
    double tick = 0;
    float value = 0;
    Segment segment = Segment::Line;
    Tangent in;
    Tangent out;
};

/// What a curve does before its first key, or after its last.
struct Extrapolation {
    enum class Mode : char { Hold = 'C', Slope = 'K', Repeat = 'R', Mirror = 'M', Accumulate = 'A' };

    Mode mode = Mode::Hold;
    double laps = 0;  ///< It holds after so many.
};

/// One number over time. Times are the file's ticks, which doubles hold exactly.
class Curve {
public:
    /// `keys` are in order, and not empty.
    Curve(std::vector<Key> keys, double ticks_per_second, Extrapolation before = {},
          Extrapolation after = {});

    const std::vector<Key>& keys() const { return keys_; }
    bool is_flat() const { return is_flat_; }

    /// It is fastest for times that rise.
    double at(double tick) const;

private:
    double between_keys(double tick) const;
    double beyond_keys(double tick) const;

    std::vector<Key> keys_;
    double ticks_per_second_;
    Extrapolation before_;
    Extrapolation after_;
    bool is_flat_;
    mutable std::size_t last_used_ = 0;
};

/// An `AnimationCurve`, with the tangents worked out that the file leaves to its reader. Nothing if it has no
/// keys.
std::optional<Curve> read_curve(const Graph& graph, const Object& curve, double ticks_per_second);

}  // namespace animspec::fbx
