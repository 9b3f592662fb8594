#include <charconv>
#include <memory>

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "cli/options.hpp"
#include "cli/watch_preview.hpp"
#include "preview/picture.hpp"
#include "preview/player.hpp"
#include "preview/prepare.hpp"
#include "project/output_guard.hpp"

namespace animspec::cli {
namespace {

struct PreviewArguments {
    std::string input;
    std::string output;
    CompileOptions options;
    std::optional<std::string> clip;
    preview::PictureOptions picture;
    Format format = Format::Text;
    bool watch = false;
    std::optional<int> port;
};

/// A separator at the very end adds no item.
std::vector<std::string_view> items_of(std::string_view list, char separator) {
    std::vector<std::string_view> items;
    do {
        items.push_back(list.substr(0, list.find(separator)));
        list.remove_prefix(std::min(items.back().size() + 1, list.size()));
    } while (!list.empty());
    return items;
}

/// Throws a `UsageError` that starts with `rule` unless every item is a whole number in range.
std::vector<int> whole_numbers_in(const std::string& list, char separator, int low, int high,
                                  const std::string& rule) {
    std::vector<int> numbers;
    for (const std::string_view item : items_of(list, separator)) {
        int number = 0;
        const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), number);
        if (error != std::errc() || end != item.data() + item.size() || number < low || number > high)
            throw UsageError(join({rule, in_quotes(list)}, ", not "));
        numbers.push_back(number);
    }
    return numbers;
}

void store_frames(const std::string& text, preview::PictureOptions& picture) {
    const std::string rule = "--frames takes a count from 1 to 1000, or a list like 0,10,20";
    if (text.find(',') == std::string::npos) {
        picture.frame_count = whole_numbers_in(text, ',', 1, 1000, rule).front();
    } else {
        picture.frames = whole_numbers_in(text, ',', 0, 1'000'000'000, rule);
    }
}

void store_size(const std::string& text, preview::PictureOptions& picture) {
    const std::string rule = "--size takes pixels from 32 to 2048, like 400 or 400x300";
    const std::vector<int> sides = whole_numbers_in(text, 'x', 32, 2048, rule);
    if (sides.size() > 2) throw UsageError(rule + ", not " + in_quotes(text));
    picture.width = sides.front();
    picture.height = sides.size() == 2 ? sides.back() : 0;
}

void store_views(const std::string& text, preview::PictureOptions& picture) {
    const std::vector<std::string> names = preview::viewpoint_names();
    for (const std::string_view word : items_of(text, ',')) {
        const auto found = std::ranges::find(names, loose_form(word), loose_form);
        if (found == names.end())
            throw UsageError("there is no view " + in_quotes(word) + "; " +
                             suggest(word, names, "the views"));
        const auto view = static_cast<preview::Viewpoint>(found - names.begin());
        if (!contains(picture.views, view)) picture.views.push_back(view);
    }
}

Options picture_options(preview::PictureOptions& picture) {
    const auto text = [&picture](void (*store)(const std::string&, preview::PictureOptions&)) {
        return Option::Text{[&picture, store](const std::string& word) { store(word, picture); }};
    };
    return {
        {"--frames", "N|LIST", "How many frames to draw, or which: 0,10,20. For one frame, add a comma: 10,",
         text(store_frames)},
        {"--view", "LIST", "Any of front, side, three-quarter, back, top and face, with commas between",
         text(store_views)},
        {"--size", "PIXELS", "The longer side of each view, or both sides: 400x300", text(store_size)},
        {"--bones", "", "Draw the skeleton over a faded mesh", setting(picture.bones)},
        {"--volumes", "", "Draw the volumes that stand for the body's parts", setting(picture.volumes)},
    };
}

std::string preview_bytes(PreparedPreview& prepared, const std::string& extension,
                          const preview::PictureOptions& options) {
    const preview::Subject& subject = *prepared.subject;
    if (extension == ".html") return preview::page_holding(preview::encode_subject(subject));
    const Animation animation =
        subject.clips.empty() ? Animation{} : prepared.document->read_clip(subject.chosen_clip);
    Scene scene = prepared.document->scene(moving_morphs(subject.rig->morphs(), animation.morphs));
    for (Primitive& surface : scene.surfaces) {
        for (SurfaceBind& bind : surface.binds) bind.bone = subject.rig->bone_of(bind.bone);
    }
    return extension == ".gif"
               ? preview::animation_gif(subject, scene, animation, options, prepared.diagnostics)
               : preview::contact_sheet_png(subject, scene, animation, options);
}

Options watch_options(PreviewArguments& arguments) {
    return {
        {"--watch", "", "Serve the player on this machine, and recompile on each save",
         setting(arguments.watch)},
        {"--port", "PORT", "The port for --watch, in place of any free one",
         number_into(arguments.port, 0, 65535, true)},
    };
}

void refuse_picture_options(const preview::PictureOptions& picture) {
    const preview::PictureOptions usual;
    if (picture.frame_count != usual.frame_count || picture.frames != usual.frames ||
        picture.views != usual.views || picture.width != usual.width || picture.bones || picture.volumes)
        throw UsageError(
            "--frames, --view, --size, --bones and --volumes are for .png and .gif; the player has its own "
            "controls");
}

int run_watch(const PreviewArguments& arguments) {
    if (!arguments.output.empty())
        throw UsageError("--watch serves the player and writes no file, so leave out -o");
    refuse_picture_options(arguments.picture);
    const auto prepare = [&] {
        return prepare_preview(arguments.input, arguments.options, arguments.clip, Judged::EveryClip);
    };
    return reporting_failure(arguments.format, [&] {
        watch_preview(arguments.input, prepare, arguments.port.value_or(0), arguments.format);
        return kSuccess;
    });
}

/// "hero.glb#Run", as a source is written, is "hero.glb --clip Run".
void split_off_clip(PreviewArguments& arguments) {
    std::string& input = arguments.input;
    if (arguments.clip || is_file(input)) return;
    std::size_t end = input.find('#');
    while (end != std::string::npos && !is_file(input.substr(0, end))) end = input.find('#', end + 1);
    if (end == std::string::npos) return;
    arguments.clip = input.substr(end + 1);
    input.resize(end);
}

int run_preview(PreviewArguments arguments) {
    split_off_clip(arguments);
    if (arguments.options.rig && extension_of(arguments.input) != ".py")
        throw UsageError(
            "--rig is for specs; to see a file's clip on another rig, make it a spec's \"source\"");
    if (arguments.watch) return run_watch(arguments);
    if (arguments.port) throw UsageError("--port needs --watch");
    const std::string extension = extension_of(arguments.output);
    if (extension != ".png" && extension != ".gif" && extension != ".html")
        throw UsageError("preview needs -o with a file that ends in .png, .gif or .html, or else --watch");
    if (extension == ".html") refuse_picture_options(arguments.picture);
    PreparedPreview prepared = prepare_preview(arguments.input, arguments.options, arguments.clip,
                                               extension == ".html" ? Judged::EveryClip : Judged::ChosenClip);
    if (prepared.subject) {
        capture_failure({}, prepared.diagnostics, [&] {
            const std::string bytes = preview_bytes(prepared, extension, arguments.picture);
            OutputGuard(arguments.options, prepared.files_read).check(arguments.output, is_own_preview);
            write_file_atomically(arguments.output, bytes);
        });
    }
    print_diagnostics(prepared.diagnostics, arguments.format);
    if (!prepared.subject || prepared.diagnostics.has_errors()) return kFailed;
    if (arguments.format == Format::Text) print_output("wrote " + printable(arguments.output) + "\n");
    // The picture is written all the same, since it shows where the warnings are.
    return fails(prepared.diagnostics, arguments.options.strict) ? kFailed : kSuccess;
}

}  // namespace

Command preview_command() {
    const auto arguments = std::make_shared<PreviewArguments>();
    return Command{
        "preview",
        "Draw a spec or a GLB, to see it without an engine",
        "  animspec preview walk.spec.py -o walk.png\n"
        "  animspec preview walk.spec.py --rig hero.glb --view side -o walk.gif\n"
        "  animspec preview walk.spec.py --watch\n"
        "  animspec preview hero.glb --clip Run --frames 0,5,10 --bones -o run.png",
        {{"input", "SPEC|GLB", "A spec, or a file with or without clips", text_into(arguments->input), true},
         {"-o,--output", "OUT", "A contact sheet (.png), an animation (.gif) or a player (.html)",
          text_into(arguments->output)},
         {"--clip", "NAME", "The clip to show, in place of the first", text_into(arguments->clip)}},
        [arguments] { return run_preview(*arguments); }}
        .with({picture_options(arguments->picture),
               watch_options(*arguments),
               spec_options(arguments->options),
               output_options(arguments->options),
               {format_option(arguments->format), overwrite_option(arguments->options)}});
}

}  // namespace animspec::cli
