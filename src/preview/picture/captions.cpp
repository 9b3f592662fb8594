#include "preview/picture/captions.hpp"

#include <utility>

#include "base/text.hpp"
#include "preview/picture/theme.hpp"

namespace animspec::preview {

void check_frames(const ClipNotes& notes, const std::vector<int>& frames) {
    for (const int frame : frames) {
        if (frame >= 0 && frame <= notes.last_frame) continue;
        throw Failure(Code::InvalidValue, in_quotes(notes.name) + " has no frame " + std::to_string(frame),
                      "its frames are 0 to " + std::to_string(notes.last_frame));
    }
}

void check_pixels(double pixels, double most) {
    if (pixels <= most) return;
    throw Failure(Code::LimitExceeded,
                  "the picture would have " + format_number(pixels / 1e6, 0) +
                      " million pixels, and the limit is " + format_number(most / 1e6, 0) + " million",
                  "ask for fewer frames or views, or a smaller size");
}

std::vector<int> spread_frames(const ClipNotes& notes, int count) {
    count = std::min(count, notes.last_frame + 1);
    const int gaps = notes.loop && count <= notes.last_frame ? count : count - 1;
    std::vector<int> frames{0};
    for (int i = 1; i < count; ++i)
        frames.push_back(static_cast<int>(std::lround(static_cast<double>(notes.last_frame) * i / gaps)));
    return frames;
}

std::string phase_at(const ClipNotes& notes, int frame) {
    // Of those that hold the frame, it is the one whose pose is nearest, and then the shortest.
    const auto rank = [&](const Mark& phase) {
        return std::pair(notes.phases_arrive ? phase.last_frame - frame : frame - phase.first_frame,
                         phase.last_frame - phase.first_frame);
    };
    const Mark* found = nullptr;
    for (const Mark& phase : notes.phases) {
        if (phase.first_frame <= frame && frame <= phase.last_frame &&
            (found == nullptr || rank(phase) <= rank(*found)))
            found = &phase;
    }
    if (found != nullptr) return found->label;
    return notes.phases.empty() ? "" : "(hold)";
}

bool has_warning(const ClipNotes& notes, int frame) {
    return std::ranges::any_of(notes.warnings, [frame](const Mark& warning) {
        return warning.first_frame <= frame && frame <= warning.last_frame;
    });
}

void mark_as_warned(Image& view) {
    constexpr int kSign = 20;
    for (const int top : {0, view.height - 2}) view.fill(0, top, view.width, 2, theme::kWarning);
    for (const int left : {0, view.width - 2}) view.fill(left, 0, 2, view.height, theme::kWarning);
    view.fill(view.width - kSign, 0, kSign, kSign, theme::kWarning);
    view.fill(view.width - 12, 3, 3, 9, theme::kPaper);
    view.fill(view.width - 12, 14, 3, 3, theme::kPaper);
}

void draw_timeline(Image& image, int left, int top, int width, const ClipNotes& notes,
                   const std::vector<int>& ticks) {
    if (notes.last_frame == 0) return;
    const auto place = [&](int frame) {
        const double along = std::clamp(static_cast<double>(frame) / notes.last_frame, 0.0, 1.0);
        return left + static_cast<int>(along * (width - 2));
    };
    image.fill(left, top + 2, width, kTimelineHeight - 4, theme::kFloor);
    for (const Mark& warning : notes.warnings) {
        const int start = place(warning.first_frame);
        image.fill(start, top + 2, place(warning.last_frame) - start + 2, kTimelineHeight - 4,
                   theme::kWarning);
    }
    for (const Mark& phase : notes.phases)
        image.fill(place(phase.first_frame), top + 2, 2, kTimelineHeight - 4, theme::kFaintInk);
    for (const int frame : ticks) image.fill(place(frame), top, 2, kTimelineHeight, theme::kInk);
}

}  // namespace animspec::preview
