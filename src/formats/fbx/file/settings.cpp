#include "formats/fbx/file/settings.hpp"

#include <array>

namespace animspec::fbx {
namespace {

constexpr double kNtsc = 1000.0 / 1001;
constexpr std::size_t kCustomTimeMode = 14;
constexpr auto kRatesOfTimeModes =
    std::to_array<double>({0, 120, 100, 60, 50, 48, 30, 30, 30 * kNtsc, 30 * kNtsc, 25, 24, 1000, 24 * kNtsc,
                           0, 96, 72, 60 * kNtsc, 120 * kNtsc});

std::optional<double> stated_rate(const Properties& settings) {
    const std::size_t mode =
        index_below(settings.number("TimeMode", 0), kRatesOfTimeModes.size()).value_or(0);
    const double fps =
        mode == kCustomTimeMode ? settings.number("CustomFrameRate", 0) : kRatesOfTimeModes[mode];
    return fps >= 0.01 && fps <= 1e4 ? std::optional(fps) : std::nullopt;
}

/// Since FBX 2019.5 a file may ask for a longer tick.
double tick_rate(const Tree& tree) {
    constexpr double kOldTicks = 127;
    const double definition =
        tree.root["FBXHeaderExtension"]["OtherFlags"]["TCDefinition"].number(0, kOldTicks);
    return definition == kOldTicks ? 46'186'158'000.0 : 141'120'000.0;
}

Vec3 stated_axis(const Properties& settings, const std::string& name, int usual) {
    const Vec3 axis =
        Vec3::Unit(static_cast<int>(index_below(settings.number(name, usual), 3).value_or(usual)));
    return settings.number(name + "Sign", 1) < 0 ? Vec3(-axis) : axis;
}

Mat3 stated_axes(const Properties& settings) {
    const Vec3 up = stated_axis(settings, "UpAxis", 1);
    const Vec3 front = stated_axis(settings, "FrontAxis", 2);
    if (up.dot(front) != 0) return turn_between(up, Vec3::UnitY()).toRotationMatrix();
    const bool is_left_handed = settings.number("CoordAxis", -1) >= 0 &&
                                stated_axis(settings, "CoordAxis", 0).dot(up.cross(front)) < 0;
    Mat3 axes;
    axes << (is_left_handed ? front.cross(up) : up.cross(front)), up, front;
    return axes.transpose();
}

}  // namespace

Settings read_settings(const Tree& tree) {
    const Properties stated(tree.root["GlobalSettings"]);
    const double centimetres = stated.number("UnitScaleFactor", 1);
    if (!(centimetres > 1e-12 && centimetres < 1e12)) refuse_damaged("its unit is not a length");
    return {centimetres / 100, stated_axes(stated), tick_rate(tree), stated_rate(stated)};
}

}  // namespace animspec::fbx
