// A rasteriser for orthographic views, in which everything interpolates linearly.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "preview/picture/image.hpp"

namespace animspec::preview {

/// A place on a canvas, in samples from the top left. Less depth is nearer.
struct Spot {
    float x = 0;
    float y = 0;
    float depth = 0;
};

/// How much each corner of a triangle counts at a sample.
struct Shares {
    float a = 0;
    float b = 0;
    float c = 0;

    float of(float at_a, float at_b, float at_c) const { return a * at_a + b * at_b + c * at_c; }
};

/// Negative for a triangle that runs anticlockwise on the canvas.
inline float doubled_area(const Spot& a, const Spot& b, const Spot& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

class Canvas {
public:
    static constexpr float kFar = 1e30F;

    Canvas(int width, int height, const Colour& background);

    float depth_at(std::size_t sample) const { return depths_[sample]; }
    void clear_depth();
    void fade(const Colour& towards, float amount);

    /// Where the triangle is nearest so far, calls `paint(shares, colour)`, which returns false for a hole.
    template <class Paint>
    void triangle(const Spot& a, const Spot& b, const Spot& c, const Paint& paint) {
        const float area = doubled_area(a, b, c);
        if (area == 0 || !std::isfinite(area)) return;
        const float inverse = 1 / area;
        const int bottom = first_sample(std::max({a.y, b.y, c.y}), height_);
        for (int y = first_sample(std::min({a.y, b.y, c.y}), height_); y < bottom; ++y) {
            const float level = static_cast<float>(y) + 0.5F;
            const std::array<int, 2> span = span_at({a, b, c}, level);
            for (int x = span[0]; x < span[1]; ++x) {
                const Spot at{static_cast<float>(x) + 0.5F, level};
                Shares shares{doubled_area(at, b, c) * inverse, doubled_area(at, c, a) * inverse};
                shares.c = 1 - shares.a - shares.b;
                const float depth = shares.of(a.depth, b.depth, c.depth);
                const std::size_t sample = static_cast<std::size_t>(y) * width_ + x;
                if (depth < depths_[sample] && paint(shares, colours_[sample])) depths_[sample] = depth;
            }
        }
    }

    /// A line with round ends, which is faint where something is in front of it.
    void line(const Spot& from, const Spot& to, float radius, const Colour& colour);

    /// Each pixel is the mean of `samples` by `samples`.
    Image resolve(int samples) const;

private:
    /// The first whose centre is at or after `place`.
    static int first_sample(float place, int count) {
        return place > 0 ? static_cast<int>(std::ceil(std::min(place, static_cast<float>(count)) - 0.5F)) : 0;
    }
    std::array<int, 2> span_at(const std::array<Spot, 3>& corners, float level) const;

    int width_;
    int height_;
    std::vector<Colour> colours_;
    std::vector<float> depths_;
};

}  // namespace animspec::preview
