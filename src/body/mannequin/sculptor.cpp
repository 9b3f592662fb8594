#include "body/mannequin/sculptor.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace animspec::figure {
namespace {

struct Swatch {
    const char* name;
    std::array<float, 3> colour;
};

/// In the order of `Paint`. Blue and orange stay apart for colour-blind eyes too.
constexpr std::array<Swatch, 5> kPalette{{
    {"body", {0.72F, 0.69F, 0.63F}},
    {"joints", {0.045F, 0.05F, 0.065F}},
    {"left", {0.07F, 0.30F, 0.68F}},
    {"right", {0.85F, 0.25F, 0.06F}},
    {"mark", {0.02F, 0.52F, 0.42F}},
}};

/// Every `Detail`, and twice it, divides this.
constexpr int kCircleSteps = 96;

struct CirclePoint {
    double sine = 0;
    double cosine = 1;
};

const std::array<CirclePoint, kCircleSteps>& unit_circle() {
    static const auto table = [] {
        std::array<CirclePoint, kCircleSteps> points;
        for (int i = 0; i < kCircleSteps; ++i) {
            const double angle = 2 * kPi * i / kCircleSteps;
            points[i] = {std::sin(angle), std::cos(angle)};
        }
        return points;
    }();
    return table;
}

/// A vertex with only its bones and weights set.
SkinnedVertex skinned_at(const Skin& skin, double along) {
    auto bone = static_cast<std::uint16_t>(skin.bone);
    for (const Skin::Handover& next : skin.handovers) {
        // In 256ths, so that the two weights add up to exactly 1.
        const auto share = static_cast<float>(
            std::round(256 * smoothstep(0.5 + (along - next.along) / (2 * next.blend))) / 256);
        if (share == 0) break;
        const auto next_bone = static_cast<std::uint16_t>(next.bone);
        if (share < 1) return {.bones = {bone, next_bone}, .weights = {1 - share, share}};
        bone = next_bone;
    }
    return {.bones = {bone}, .weights = {1}};
}

Vec3 unit_or(const Vec3& vector, const Vec3& fallback) {
    const double squared = vector.squaredNorm();
    return squared > 1e-30 ? Vec3(vector * (1 / std::sqrt(squared))) : fallback;
}

/// The normal at a point of a grid that has `sides` points in each row, and rows above and below it.
Vec3 grid_normal(std::span<const Vec3> grid, int sides, int row, int column) {
    const auto at = [&](int r, int c) -> const Vec3& { return grid[r * sides + c]; };
    const Vec3& point = at(row, column);
    const Vec3 onward = unit_or(at(row + 1, column) - point, Vec3::Zero()) +
                        unit_or(point - at(row - 1, column), Vec3::Zero());
    const Vec3 around = at(row, (column + 1) % sides) - at(row, (column + sides - 1) % sides);
    return unit_or(around.cross(onward), -Vec3::UnitY());
}

/// Joins a pole, `rings` rings and another pole, which are the last vertices of `surface`.
void stitch(Surface& surface, std::uint32_t rings, std::uint32_t sides) {
    const auto last = static_cast<std::uint32_t>(surface.vertices.size() - 1);
    const std::uint32_t first = last - rings * sides - 1;
    const std::size_t start = surface.indices.size();
    surface.indices.resize(start + 6 * rings * sides);
    std::uint32_t* out = &surface.indices[start];
    const auto triangle = [&out](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        *out++ = a;
        *out++ = b;
        *out++ = c;
    };
    for (std::uint32_t column = 0; column < sides; ++column) {
        std::uint32_t here = first + 1 + column;
        std::uint32_t beside = first + 1 + (column + 1) % sides;
        triangle(first, beside, here);
        for (std::uint32_t ring = 1; ring < rings; ++ring, here += sides, beside += sides) {
            // The two halves split their quads opposite ways, so that the shape is symmetric.
            const bool first_half = 2 * column < sides;
            triangle(here, beside, (first_half ? beside : here) + sides);
            triangle(first_half ? here : beside, beside + sides, here + sides);
        }
        triangle(here, beside, last);
    }
}

}  // namespace

Frame::Frame(const Vec3& at, const Vec3& along, const Vec3& toward)
    : origin(at),
      axis(direction_or(along, Vec3::UnitY())),
      front(direction_or(across(toward, axis), any_perpendicular(axis))),
      side(axis.cross(front)) {}

Profile scaled(Profile profile, double length, double width, double depth) {
    for (Section& s : profile)
        s = {s.along * length, s.half_width * width, s.half_depth * depth, s.shift * depth};
    return profile;
}

void Sculptor::loft(Paint paint, const Skin& skin, const Frame& frame, const Profile& profile,
                    Detail detail) {
    const int sides = static_cast<int>(detail);
    const int rows = static_cast<int>(profile.size());
    const auto& circle = unit_circle();
    grid_.clear();
    for (const Section& section : profile) {
        const Vec3 centre = frame.point(0, section.along, section.shift);
        for (int step = 0; step < kCircleSteps; step += kCircleSteps / sides) {
            Vec3& point = grid_.emplace_back(centre + section.half_width * circle[step].sine * frame.side +
                                             section.half_depth * circle[step].cosine * frame.front);
            point.y() = std::max(point.y(), floor_);
        }
    }
    Surface& surface = surfaces_[static_cast<std::size_t>(paint)];
    for (int row = 0; row < rows; ++row) {
        SkinnedVertex vertex = skinned_at(skin, profile[row].along);
        const bool is_pole = row == 0 || row == rows - 1;
        for (int column = 0; column < (is_pole ? 1 : sides); ++column) {
            vertex.position = to_floats(grid_[row * sides + column]);
            vertex.normal = to_floats(is_pole ? Vec3(frame.axis * (row == 0 ? -1 : 1))
                                              : grid_normal(grid_, sides, row, column));
            surface.vertices.push_back(vertex);
        }
    }
    stitch(surface, rows - 2, sides);
}

void Sculptor::egg(Paint paint, BoneIndex bone, const Frame& frame, const Vec3& radii, Detail detail) {
    const int bands = static_cast<int>(detail) / 2;
    Profile profile(bands + 1);
    for (int band = 0; band <= bands; ++band) {
        const CirclePoint& at = unit_circle()[band * kCircleSteps / (2 * bands)];
        profile[band] = {-at.cosine * radii.y(), at.sine * radii.x(), at.sine * radii.z()};
    }
    loft(paint, {bone}, frame, profile, detail);
}

void Sculptor::ball(Paint paint, BoneIndex bone, const Vec3& centre, double radius, Detail detail) {
    egg(paint, bone, {centre, Vec3::UnitY(), Vec3::UnitZ()}, Vec3::Constant(radius), detail);
}

std::vector<Surface> Sculptor::finish() && {
    std::vector<Surface> painted;
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
        if (surfaces_[i].vertices.empty()) continue;
        surfaces_[i].name = kPalette[i].name;
        surfaces_[i].colour = kPalette[i].colour;
        painted.push_back(std::move(surfaces_[i]));
    }
    return painted;
}

}  // namespace animspec::figure
