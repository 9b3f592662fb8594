// What the sheet and the animation both say about frames.
#pragma once

#include "preview/picture/stage.hpp"

namespace animspec::preview {

/// Throw a `Failure` unless the clip has these frames, and unless so many pixels can be held.
void check_frames(const ClipNotes& notes, const std::vector<int>& frames);
void check_pixels(double pixels, double most);

/// Up to `count` different frames from first to last. A loop's last is its first, and is left out.
std::vector<int> spread_frames(const ClipNotes& notes, int count);

/// The phase that plays at a frame: of several, the last to start, and then the shortest. "(hold)" between
/// phases, and "" in a clip without any.
std::string phase_at(const ClipNotes& notes, int frame);

bool has_warning(const ClipNotes& notes, int frame);

/// Frames a view, and puts a sign in its corner.
void mark_as_warned(Image& view);

constexpr int kTimelineHeight = 10;

/// A bar of the whole clip with its phases, its warnings, and a tick at each of `ticks`.
void draw_timeline(Image& image, int left, int top, int width, const ClipNotes& notes,
                   const std::vector<int>& ticks);

}  // namespace animspec::preview
