#include "preview/picture/canvas.hpp"

namespace animspec::preview {

Canvas::Canvas(int width, int height, const Colour& background)
    : width_(width),
      height_(height),
      colours_(static_cast<std::size_t>(width) * height, background),
      depths_(colours_.size(), kFar) {}

void Canvas::clear_depth() {
    std::ranges::fill(depths_, kFar);
}

void Canvas::fade(const Colour& towards, float amount) {
    for (std::size_t i = 0; i < colours_.size(); ++i)
        if (depths_[i] < kFar) colours_[i] = mix(colours_[i], towards, amount);
}

std::array<int, 2> Canvas::span_at(const std::array<Spot, 3>& corners, float level) const {
    float left = kFar;
    float right = -kFar;
    for (std::size_t i = 0; i < 3; ++i) {
        // Always from the top, so that triangles which share an edge round it alike and leave no crack.
        const Spot& next = corners[(i + 1) % 3];
        const Spot& top = corners[i].y < next.y ? corners[i] : next;
        const Spot& bottom = corners[i].y < next.y ? next : corners[i];
        if (level < top.y || level >= bottom.y) continue;
        const float x = top.x + (level - top.y) / (bottom.y - top.y) * (bottom.x - top.x);
        left = std::min(left, x);
        right = std::max(right, x);
    }
    return {first_sample(left, width_), first_sample(right, width_)};
}

void Canvas::line(const Spot& from, const Spot& to, float radius, const Colour& colour) {
    constexpr float kHiddenStrength = 0.3F;
    const float across = to.x - from.x;
    const float down = to.y - from.y;
    const float squared_length = std::max(across * across + down * down, 1e-6F);
    const int left = first_sample(std::min(from.x, to.x) - radius, width_);
    const int right = first_sample(std::max(from.x, to.x) + radius, width_);
    const int bottom = first_sample(std::max(from.y, to.y) + radius, height_);
    for (int y = first_sample(std::min(from.y, to.y) - radius, height_); y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            const float dx = static_cast<float>(x) + 0.5F - from.x;
            const float dy = static_cast<float>(y) + 0.5F - from.y;
            const float t = std::clamp((dx * across + dy * down) / squared_length, 0.0F, 1.0F);
            const float off_x = dx - t * across;
            const float off_y = dy - t * down;
            if (!(off_x * off_x + off_y * off_y <= radius * radius)) continue;
            const std::size_t sample = static_cast<std::size_t>(y) * width_ + x;
            const bool hidden = from.depth + t * (to.depth - from.depth) > depths_[sample];
            colours_[sample] = mix(colours_[sample], colour, hidden ? kHiddenStrength : 1);
        }
    }
}

Image Canvas::resolve(int samples) const {
    Image image{width_ / samples, height_ / samples};
    image.bytes.resize(image.offset(0, image.height));
    const float share = 1 / static_cast<float>(samples * samples);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            Colour sum;
            for (int row = y * samples; row < (y + 1) * samples; ++row) {
                const Colour* line = &colours_[static_cast<std::size_t>(row) * width_];
                for (int i = x * samples; i < (x + 1) * samples; ++i)
                    sum = {sum.r + line[i].r, sum.g + line[i].g, sum.b + line[i].b};
            }
            image.set(x, y, {sum.r * share, sum.g * share, sum.b * share});
        }
    }
    return image;
}

}  // namespace animspec::preview
