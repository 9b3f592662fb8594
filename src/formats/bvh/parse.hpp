// A file's two sections, read in its own units and axes.
#pragma once

#include <vector>

#include "anim/clip.hpp"
#include "formats/bvh/capture.hpp"
#include "formats/bvh/scanner.hpp"

namespace animspec::bvh {

/// What one number of a row sets.
struct Column {
    Channel channel = Channel::Rotation;
    int axis = 0;
};

/// The columns that one `CHANNELS` line declares.
struct ColumnGroup {
    std::size_t capture = 0;
    BoneIndex joint = 0;
    std::vector<Column> columns;
};

struct Contents {
    std::vector<Capture> captures;
    std::vector<ColumnGroup> groups;  ///< In the order of a row.
    double frame_seconds = 0;
};

/// Gives the joints, without keys.
Contents read_hierarchy(Scanner& scanner);

/// Gives each joint its keys. A file may end before this section, and then has no frames.
void read_motion(Scanner& scanner, Contents& contents);

}  // namespace animspec::bvh
