#include "base/text.hpp"
#include "preview/picture/captions.hpp"
#include "preview/picture/theme.hpp"

namespace animspec::preview {
namespace {

constexpr int kMargin = 12;
constexpr int kGap = 4;
constexpr int kLine = kTextHeight + 4;
constexpr int kNarrowestSheet = 800;
constexpr int kMostColumns = 8;
constexpr std::size_t kMostWarningsListed = 6;
constexpr double kMostSheetPixels = 64e6;

/// Frames run across and views down, in bands of a few columns. A single frame has its views side by side.
struct SheetLayout {
    int columns = 1;
    int band_height = 0;
    int label_height = 0;
    int top = kMargin + kLine + kTimelineHeight + 8;
    int left = kMargin;
    int width = 0;
    int footer = 0;
    bool is_single = false;
};

SheetLayout lay_out(const Stage& stage, int frames) {
    const int views = static_cast<int>(stage.cameras.size());
    const int bands = (frames + kMostColumns - 1) / kMostColumns;
    SheetLayout layout{.is_single = frames == 1};
    layout.columns = layout.is_single ? views : (frames + bands - 1) / bands;
    layout.label_height = stage.notes.phases.empty() ? kLine : 2 * kLine;
    layout.band_height = layout.label_height + (layout.is_single ? 1 : views) * (stage.height + kGap) + kGap;
    const int across = layout.columns * (stage.width + kGap) - kGap;
    layout.width = std::max(across + 2 * kMargin, kNarrowestSheet);
    layout.left = (layout.width - across) / 2;
    layout.footer = layout.top + bands * layout.band_height;
    return layout;
}

/// Moves the nearest inner column onto each warning that would fall between columns.
std::vector<int> frames_with_warnings(const ClipNotes& notes, std::vector<int> frames) {
    for (const Mark& warning : notes.warnings) {
        const auto after = std::ranges::lower_bound(frames, warning.first_frame);
        if (after == frames.begin() || (after != frames.end() && *after <= warning.last_frame)) continue;
        const int middle = std::min((warning.first_frame + warning.last_frame) / 2, notes.last_frame);
        const auto before = after - 1;
        const bool after_is_inner = after != frames.end() && *after != notes.last_frame;
        const auto moved =
            after_is_inner && (*before == 0 || *after - middle < middle - *before) ? after : before;
        if (*moved != 0 && !has_warning(notes, *moved)) *moved = middle;
    }
    return frames;
}

std::vector<int> sheet_frames(const Stage& stage, const PictureOptions& options) {
    if (!options.frames.empty()) return options.frames;
    if (options.frame_count > 0) return spread_frames(stage.notes, options.frame_count);
    const int count = 5 * stage.width > 4 * stage.height ? 6 : kMostColumns;
    return frames_with_warnings(stage.notes, spread_frames(stage.notes, count));
}

std::vector<Viewpoint> usual_views(const Body& body, const Scene& scene) {
    std::vector views{Viewpoint::Front, Viewpoint::Side, Viewpoint::ThreeQuarter};
    const auto morphs = [](const Primitive& surface) { return !surface.shapes.empty(); };
    if (body.bone(Part::Head) != kNoBone && std::ranges::any_of(scene.surfaces, morphs))
        views.push_back(Viewpoint::Face);
    return views;
}

std::vector<std::string> warning_lines(const ClipNotes& notes) {
    std::vector<std::string> lines;
    for (const Mark& warning : notes.warnings) {
        if (lines.size() == kMostWarningsListed) {
            lines.push_back("and " + count_of(notes.warnings.size() - lines.size(), "more warning"));
            break;
        }
        lines.push_back(join({warning.label, warning.detail}, ": "));
    }
    return lines;
}

void draw_heading(Image& sheet, const Subject& subject, const ClipNotes& notes) {
    std::string facts = subject.title;
    if (!subject.clips.empty()) {
        facts += ", " + count_of(notes.last_frame, "frame") + " at " + format_number(notes.fps, 2) + " fps";
        if (notes.loop) facts += ", looping";
    }
    const int left =
        3 * kMargin + draw_text(sheet, kMargin, kMargin, notes.name, theme::kInk, sheet.width / 2);
    draw_text(sheet, left, kMargin, facts, theme::kFaintInk, sheet.width - kMargin - left);
}

void draw_legend(Image& sheet, const Stage& stage, int top) {
    int left = kMargin;
    const auto add = [&](std::string_view text, const Colour& colour) {
        sheet.fill(left, top + 3, 10, 10, colour);
        left += 40 + draw_text(sheet, left + 16, top, text, theme::kFaintInk, sheet.width);
    };
    if (!stage.paths.empty() || !stage.bones.empty()) {
        add("left", theme::kLeft);
        add("right", theme::kRight);
    }
    if (!stage.notes.targets.empty()) add("IK target", theme::kTarget);
    if (!stage.notes.warnings.empty()) add("warning", theme::kWarning);
}

void draw_column(Image& sheet, const Stage& stage, const SheetLayout& layout, const PictureOptions& options,
                 int index, int frame) {
    const int column = index % layout.columns;
    int left = layout.left + column * (stage.width + kGap);
    int top = layout.top + index / layout.columns * layout.band_height;
    const bool warned = has_warning(stage.notes, frame);
    const std::string number = std::to_string(frame);
    const std::string label = text_width("frame " + number) <= stage.width ? "frame " + number : number;
    if (stage.notes.last_frame > 0)
        draw_text(sheet, left, top, label, warned ? theme::kWarning : theme::kInk, stage.width);
    draw_text(sheet, left, top + kLine, phase_at(stage.notes, frame), theme::kFaintInk, stage.width);
    top += layout.label_height;
    std::vector<Image> views = draw_views(stage, frame);
    for (std::size_t i = 0; i < views.size(); ++i) {
        const std::string name = viewpoint_names()[static_cast<std::size_t>(options.views[i])];
        if (column == 0)
            draw_text(views[i], 6, stage.height - kTextHeight, name, theme::kFaintInk, stage.width - 12);
        if (warned) mark_as_warned(views[i]);
        sheet.paste(views[i], left, top);
        if (layout.is_single) {
            left += stage.width + kGap;
        } else {
            top += stage.height + kGap;
        }
    }
}

}  // namespace

std::string contact_sheet_png(const Subject& subject, const Scene& scene, const Animation& animation,
                              const PictureOptions& options) {
    const ClipNotes notes = chosen_notes(subject);
    check_frames(notes, options.frames);
    PictureOptions settled = options;
    if (settled.views.empty()) settled.views = usual_views(*subject.rig, scene);
    const bool is_still = notes.last_frame == 0 || options.frame_count == 1 || options.frames.size() == 1;
    if (settled.width == 0) settled.width = is_still ? 480 : 300;
    const Stage stage = set_stage(subject, scene, animation, settled);
    const std::vector<int> frames = sheet_frames(stage, settled);
    check_pixels(static_cast<double>(frames.size() * settled.views.size()) * stage.width * stage.height,
                 kMostSheetPixels);

    const SheetLayout layout = lay_out(stage, static_cast<int>(frames.size()));
    const std::vector<std::string> warnings = warning_lines(notes);
    const int height = layout.footer + static_cast<int>(warnings.size() + 1) * kLine + kGap;
    Image sheet = blank_image(layout.width, height, theme::kPaper);
    draw_heading(sheet, subject, notes);
    draw_timeline(sheet, kMargin, kMargin + kLine, sheet.width - 2 * kMargin, notes, frames);
    in_parallel(frames.size(), [&](std::size_t i) {
        draw_column(sheet, stage, layout, settled, static_cast<int>(i), frames[i]);
    });
    int top = layout.footer;
    draw_legend(sheet, stage, top);
    for (const std::string& line : warnings) {
        top += kLine;
        draw_text(sheet, kMargin, top, line, theme::kWarning, sheet.width - 2 * kMargin);
    }
    return encode_png(sheet);
}

}  // namespace animspec::preview
