#include "base/text.hpp"
#include "preview/picture/captions.hpp"
#include "preview/picture/theme.hpp"

namespace animspec::preview {
namespace {

/// Browsers show a frame with a shorter delay for a tenth of a second.
constexpr int kShortestDelayCs = 2;
constexpr int kLongestDelayCs = 65535;
constexpr double kMostGifPixels = 500e6;

/// The clip's own frames where a GIF can keep up with them; fewer for a fast or a long clip, and more for
/// one with a low rate.
std::vector<double> gif_frames(const ClipNotes& notes, const PictureOptions& options,
                               Diagnostics& diagnostics) {
    constexpr double kSlowestRate = 15;
    constexpr double kFastestRate = 100.0 / kShortestDelayCs;
    constexpr double kMostFrames = 400;
    if (!options.frames.empty() || options.frame_count > 0) {
        const std::vector<int> asked =
            options.frames.empty() ? spread_frames(notes, options.frame_count) : options.frames;
        return {asked.begin(), asked.end()};
    }
    double step = notes.fps < kSlowestRate ? 1 / std::ceil(kSlowestRate / notes.fps)
                                           : std::ceil(notes.fps / kFastestRate);
    if (notes.last_frame > step * kMostFrames) step = notes.last_frame / kMostFrames;
    const int steps = static_cast<int>(std::ceil(notes.last_frame / step - 1e-9));
    std::vector<double> frames{0};
    for (int i = 1; i < steps; ++i) frames.push_back(i * step);
    if (!notes.loop && steps > 0) frames.push_back(notes.last_frame);
    if (step > 1) {
        diagnostics.add(Code::FramesSkipped, {},
                        "the GIF shows " + std::to_string(frames.size()) + " of the clip's " +
                            count_of(notes.last_frame + (notes.loop ? 0 : 1), "frame") +
                            ", since it holds at most " + format_number(kMostFrames) + ", and " +
                            format_number(kFastestRate) + " a second",
                        "choose frames with --frames, or write a .html player, which has them all");
    }
    return frames;
}

/// Each frame lasts until the next is due. Times are rounded, not delays, so that no error builds up.
std::vector<int> gif_delays(const ClipNotes& notes, const std::vector<double>& frames) {
    const auto due_cs = [&notes](double frame) { return std::round(100 * frame / notes.fps); };
    std::vector<int> delays;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const double next = i + 1 < frames.size() ? frames[i + 1] : notes.last_frame;
        delays.push_back(static_cast<int>(std::clamp<double>(std::abs(due_cs(next) - due_cs(frames[i])),
                                                             kShortestDelayCs, kLongestDelayCs)));
    }
    return delays;
}

Image draw_gif_frame(const Stage& stage, double frame) {
    constexpr int kInset = 8;
    const int whole_frame = static_cast<int>(frame + 1e-6);
    std::vector<Image> views = draw_views(stage, frame);
    Image image = blank_image(static_cast<int>(views.size()) * stage.width,
                              stage.height + kTextHeight + kTimelineHeight + 2 * kInset, theme::kPaper);
    if (has_warning(stage.notes, whole_frame)) mark_as_warned(views.back());
    for (std::size_t i = 0; i < views.size(); ++i)
        image.paste(views[i], static_cast<int>(i) * stage.width, 0);

    const int room = image.width - 2 * kInset;
    draw_timeline(image, kInset, stage.height + 4, room, stage.notes, {whole_frame});
    const int top = stage.height + kTimelineHeight + kInset + 2;
    const std::string phase = phase_at(stage.notes, whole_frame);
    const std::string number = stage.notes.last_frame > 0 ? std::to_string(whole_frame) : "";
    draw_text(image, kInset, top, phase.empty() ? stage.notes.name : phase, theme::kFaintInk,
              room - text_width(std::to_string(stage.notes.last_frame)) - kInset);
    draw_text(image, kInset + room - text_width(number), top, number, theme::kInk, room);
    return image;
}

}  // namespace

std::string animation_gif(const Subject& subject, const Scene& scene, const Animation& animation,
                          const PictureOptions& options, Diagnostics& diagnostics) {
    check_frames(chosen_notes(subject), options.frames);
    PictureOptions settled = options;
    if (settled.views.empty()) settled.views = {Viewpoint::ThreeQuarter};
    if (settled.width == 0) settled.width = 420;
    const Stage stage = set_stage(subject, scene, animation, settled);
    const std::vector<double> frames = gif_frames(stage.notes, settled, diagnostics);
    check_pixels(static_cast<double>(frames.size() * settled.views.size()) * stage.width * stage.height,
                 kMostGifPixels);
    return encode_gif(gif_delays(stage.notes, frames),
                      [&](std::size_t i) { return draw_gif_frame(stage, frames[i]); });
}

}  // namespace animspec::preview
