#include "preview/picture/floor.hpp"

#include "preview/picture/theme.hpp"

namespace animspec::preview {
namespace {

constexpr int kShadowCells = 128;

/// Along rows and then columns. The border of `cells` stays clear.
void blur_shadow(std::vector<float>& cells) {
    for (const std::size_t step : {1, kShadowCells, 1, kShadowCells}) {
        const std::vector<float> sharp = cells;
        for (std::size_t i = 2 * step; i + 2 * step < cells.size(); ++i) {
            cells[i] =
                (sharp[i - 2 * step] + sharp[i - step] + sharp[i] + sharp[i + step] + sharp[i + 2 * step]) /
                5;
        }
    }
}

/// 1, 2 or 5 times a power of ten, and no more than `length`.
double round_length(double length) {
    const double power = std::pow(10, std::floor(std::log10(length)));
    if (length >= 5 * power) return 5 * power;
    return length >= 2 * power ? 2 * power : power;
}

class FloorPainter {
public:
    FloorPainter(const Stage& stage, const Camera& camera, const ContactShadow& shadow)
        : camera_(camera),
          shadow_(shadow),
          middle_(horizontal(stage.bounds.center())),
          radius_(horizontal(stage.bounds.sizes()).norm() / 2 + 0.7 * stage.figure_size),
          spacing_(round_length(std::max(stage.figure_size / 3.5, radius_ / 20))) {
        // Lines keep their width on the canvas, however the ground is foreshortened.
        const Mat3& axes = camera.axes;
        const double squash = std::abs(axes(0, 0) * axes(1, 2) - axes(0, 2) * axes(1, 0));
        const double half_line = 0.4 * stage.samples / (camera.scale * spacing_ * squash);
        half_line_x_ = half_line * std::hypot(axes(0, 2), axes(1, 2));
        half_line_z_ = half_line * std::hypot(axes(0, 0), axes(1, 0));
    }

    const Vec3& middle() const { return middle_; }
    double radius() const { return radius_; }

    /// The strip that reaches `side` to either hand of the line from `from` to `to`.
    void strip(Canvas& canvas, const Vec3& from, const Vec3& to, const Vec3& side, bool is_riser) const {
        triangle(canvas, from - side, from + side, to + side, is_riser);
        triangle(canvas, from - side, to + side, to - side, is_riser);
    }

private:
    void triangle(Canvas& canvas, const Vec3& a, const Vec3& b, const Vec3& c, bool is_riser) const {
        canvas.triangle(camera_.project(a), camera_.project(b), camera_.project(c),
                        [&](const Shares& shares, Colour& colour) {
                            const double x = shares.a * a.x() + shares.b * b.x() + shares.c * c.x();
                            const double z = shares.a * a.z() + shares.b * b.z() + shares.c * c.z();
                            return paint(x, z, is_riser, colour);
                        });
    }

    bool paint(double x, double z, bool is_riser, Colour& colour) const {
        const double dx = (x - middle_.x()) / radius_;
        const double dz = (z - middle_.z()) / radius_;
        const auto strength = static_cast<float>(std::min(1.8 * (1 - dx * dx - dz * dz), 1.0));
        if (!(strength > 0)) return false;
        const auto near_line = [this](double place, double half_line) {
            return std::abs(place / spacing_ - std::floor(place / spacing_ + 0.5)) < half_line;
        };
        const bool is_line = is_riser || near_line(x, half_line_x_) || near_line(z, half_line_z_);
        colour = mix(theme::kSky, is_line ? theme::kGridLine : theme::kFloor, strength);
        colour = mix(colour, theme::kShadow, shadow_.darkness_at(x, z));
        return true;
    }

    const Camera& camera_;
    const ContactShadow& shadow_;
    Vec3 middle_;
    double radius_;
    double spacing_;
    double half_line_x_ = 0;
    double half_line_z_ = 0;
};

}  // namespace

ContactShadow::ContactShadow(const Stage& stage, const std::vector<PosedSurface>& figure)
    : darkness_(static_cast<std::size_t>(kShadowCells) * kShadowCells) {
    Eigen::AlignedBox3d box;
    for (const PosedSurface& posed : figure)
        for (const Vec3& point : posed.positions)
            if (point.allFinite()) box.extend(point);
    if (box.isEmpty()) return;
    const double side = 1.25 * stage.figure_size;
    left_ = box.center().x() - side / 2;
    back_ = box.center().z() - side / 2;
    cells_per_unit_ = kShadowCells / side;

    Canvas from_below(kShadowCells, kShadowCells, {});
    std::vector<Spot> spots;
    for (const PosedSurface& posed : figure) {
        spots.clear();
        for (const Vec3& point : posed.positions) {
            spots.push_back({static_cast<float>((point.x() - left_) * cells_per_unit_),
                             static_cast<float>((point.z() - back_) * cells_per_unit_),
                             static_cast<float>((point.y() - stage.notes.ground.height_at(point)) / side)});
        }
        const std::vector<std::uint32_t>& corners = posed.surface->triangles;
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            from_below.triangle(spots[corners[i]], spots[corners[i + 1]], spots[corners[i + 2]],
                                [](const Shares&, Colour&) { return true; });
        }
    }
    for (std::size_t i = 0; i < darkness_.size(); ++i) {
        const float height = std::max(from_below.depth_at(i), 0.0F);
        if (height < Canvas::kFar) darkness_[i] = 0.22F + 0.6F * std::exp(-25 * height);
    }
    blur_shadow(darkness_);
}

float ContactShadow::darkness_at(double x, double z) const {
    const double column = (x - left_) * cells_per_unit_ - 0.5;
    const double row = (z - back_) * cells_per_unit_ - 0.5;
    if (!(column >= 0 && row >= 0 && column < kShadowCells - 1 && row < kShadowCells - 1)) return 0;
    const float* cell = &darkness_[static_cast<std::size_t>(row) * kShadowCells + static_cast<int>(column)];
    const double across = column - std::floor(column);
    const double behind = cell[0] + (cell[1] - cell[0]) * across;
    const double ahead = cell[kShadowCells] + (cell[kShadowCells + 1] - cell[kShadowCells]) * across;
    return static_cast<float>(behind + (ahead - behind) * (row - std::floor(row)));
}

void draw_floor(Canvas& canvas, const Stage& stage, const Camera& camera, const ContactShadow& shadow) {
    constexpr double kMostStairs = 400;
    const FloorPainter painter(stage, camera, shadow);
    const Ground& ground = stage.notes.ground;
    const Vec3& ahead = ground.stairs_direction;
    const auto on_slope = [&ground](const Vec3& level) -> Vec3 {
        return level + ground.gradient.dot(level) * CharacterSpace::up();
    };
    const Vec3 side = on_slope(painter.radius() * ahead.cross(CharacterSpace::up()));
    const double middle = painter.middle().dot(ahead);
    const bool has_stairs = ground.stair_rise != 0 && 2 * painter.radius() < kMostStairs * ground.stair_run;
    const double run = has_stairs ? ground.stair_run : 2 * painter.radius();
    const double start = middle - painter.radius();
    const double first = has_stairs ? std::floor(start / run) * run : start;
    const int treads = has_stairs ? static_cast<int>(2 * painter.radius() / run) + 2 : 1;
    const Vec3 half_tread = on_slope(run / 2 * ahead);
    for (int tread = 0; tread < treads; ++tread) {
        Vec3 centre = painter.middle() + (first + (tread + 0.5) * run - middle) * ahead;
        centre.y() = ground.height_at(centre);
        const Vec3 edge = centre + half_tread;
        painter.strip(canvas, centre - half_tread, edge, side, false);
        if (has_stairs) painter.strip(canvas, edge, edge + ground.stair_rise * Vec3::UnitY(), side, true);
    }
}

}  // namespace animspec::preview
