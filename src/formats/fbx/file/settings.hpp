#pragma once

#include "formats/fbx/file/graph.hpp"

namespace animspec::fbx {

/// The file's units and axes.
struct Settings {
    double metres_per_unit = 0.01;
    Mat3 to_y_up = Mat3::Identity();  ///< It mirrors if the file's axes are left-handed.
    double ticks_per_second = 0;
    std::optional<double> fps;
};

Settings read_settings(const Tree& tree);

}  // namespace animspec::fbx
