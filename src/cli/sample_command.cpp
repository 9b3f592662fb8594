#include <charconv>
#include <sstream>

#include "authoring/readout.hpp"
#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "body/lookup.hpp"
#include "cli/options.hpp"
#include "project/project.hpp"

namespace animspec::cli {
namespace {

struct SampleArguments {
    std::string file;
    std::string frames = "0";
    std::optional<std::string> bones;
    std::optional<std::string> clip;
    Format format = Format::Text;
    CompileOptions options;
};

std::vector<std::string> items_in(const std::string& list) {
    std::vector<std::string> items;
    std::istringstream stream(list);
    for (std::string item; std::getline(stream >> std::ws, item, ',');) items.push_back(item);
    return items;
}

std::vector<int> frames_in(const std::string& list) {
    std::vector<int> frames;
    for (const std::string& item : items_in(list)) {
        const auto [end, error] =
            std::from_chars(item.data(), item.data() + item.size(), frames.emplace_back());
        if (error != std::errc() || end != item.data() + item.size())
            throw UsageError("--frames takes whole numbers, as in 0,10, and not " + in_quotes(item));
    }
    if (frames.empty()) throw UsageError("--frames takes whole numbers, as in 0,10");
    return frames;
}

std::vector<BoneIndex> bones_in(const std::optional<std::string>& list, const Body& body) {
    std::vector<BoneIndex> bones;
    for (BoneIndex bone = 0; bone < body.skeleton().size() && !list; ++bone) {
        if (body.skeleton().is_posable(bone) || body.roles[bone]) bones.push_back(bone);
    }
    for (const std::string& name : items_in(list.value_or(""))) {
        const std::optional<Role> role = role_with_standard_name(name);
        const BoneMatch match = role && body.bones_by_role.contains(*role)
                                    ? BoneMatch{BoneMatch::Kind::Found, body.bones_by_role.at(*role)}
                                    : find_bone(body, name);
        if (match.kind != BoneMatch::Kind::Found) throw Failure(Code::UnknownBone, match.message, match.help);
        for (const BoneIndex bone : match.chains.empty() ? std::vector{match.bone} : match.chains[0]) {
            if (!contains(bones, bone)) bones.push_back(bone);
        }
    }
    return bones;
}

const CompiledClip& clip_called(const Compilation& compilation, const std::optional<std::string>& name) {
    if (!name || compilation.clips.size() == 1) return compilation.clips.front();
    const auto names = collect<std::string>(compilation.clips,
                                            [](const CompiledClip& clip) { return clip.spec.name.value; });
    if (!contains(names, *name))
        throw Failure(Code::InvalidValue, "there is no clip " + in_quotes(*name),
                      suggest(*name, names, "the clips"));
    return compilation.clips[position_in(names, *name)];
}

std::string number_text(const Value& value) {
    if (value.is_text()) return '"' + value.text() + '"';
    if (value.is_number()) return format_number(value.number(), 4);
    return "[" + join(collect<std::string>(value.list(), number_text), ", ") + "]";
}

/// A pose, ready to paste, with each bone's place as a comment.
std::string frame_as_text(int frame, const Value& entries) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& [name, entry] : entries.dict()) {
        std::vector<std::string> fields;
        for (const auto& [key, value] : entry.dict()) {
            if (key != "position" && value != Value(0.0))
                fields.push_back('"' + key + "\": " + number_text(value));
        }
        if (fields.size() == 1 && entry.find("shape") != nullptr)
            fields.insert(fields.begin(), R"("pitch": 0)");
        rows.push_back({"    \"" + name + "\": {" + join(fields, ", ") + "},",
                        "# at " + number_text(*entry.find("position"))});
    }
    return "\"frame_" + std::to_string(frame) + "\": {\n" + align_columns(rows) + "},\n";
}

int print_samples(SampleArguments& arguments, bool is_spec, const std::vector<int>& wanted) {
    Workspace workspace;
    const Compilation compilation =
        is_spec ? compile_in_project(arguments.file, arguments.options)
                : play_file(arguments.file + (arguments.clip ? "#" + *arguments.clip : ""), arguments.options,
                            workspace)
                      .compilation;
    if (compilation.diagnostics.has_errors() || compilation.clips.empty()) {
        print_diagnostics(compilation.diagnostics, arguments.format);
        return kFailed;
    }
    const CompiledClip& clip = clip_called(compilation, arguments.clip);
    const std::vector<BoneIndex> bones = bones_in(arguments.bones, *clip.rig);
    const Readout readout(clip);
    Value::List frames;
    std::string text;
    for (const int frame : wanted) {
        if (frame < 0 || frame > clip.baked.clip.last_frame())
            throw Failure(Code::InvalidValue, "the clip has no frame " + std::to_string(frame),
                          "its frames run from 0 to " + std::to_string(clip.baked.clip.last_frame()));
        const Value entries = readout.entries(clip.baked.clip.pose({frame}), bones);
        text += frame_as_text(frame, entries);
        frames.emplace_back(Value::Dict{{"frame", frame}, {"bones", entries}});
    }
    if (arguments.format == Format::Json) {
        print_json(Value::Dict{{"frames", frames}, {"diagnostics", Value::List{}}});
    } else {
        print_output(text);
    }
    return kSuccess;
}

int run_sample(SampleArguments& arguments) {
    const bool is_spec = extension_of(arguments.file) == ".py";
    if (!is_spec && arguments.options.rig)
        throw UsageError("--rig is for specs; a clip in a file has its own");
    const std::vector<int> frames = frames_in(arguments.frames);
    return reporting_failure(arguments.format, [&] { return print_samples(arguments, is_spec, frames); });
}

}  // namespace

Command sample_command() {
    const auto arguments = std::make_shared<SampleArguments>();
    return Command{
        "sample",
        "Print where bones are at some frames, with the angles that a pose would state",
        "  animspec sample wave.spec.py --frames 0,10 --bones HandR,Head\n"
        "  animspec sample library.glb#Punch --frames 12 --format json",
        {{"file", "FILE", "A spec, or a file with a clip", text_into(arguments->file), true},
         {"--frames", "LIST", "Frames, as in 0,10 (default 0)", text_into(arguments->frames)},
         {"--bones", "LIST", "Bones, as in HandL,Head (default: all)", text_into(arguments->bones)},
         {"--clip", "NAME", "Which clip, if there are several", text_into(arguments->clip)},
         format_option(arguments->format)},
        [arguments] { return run_sample(*arguments); }}
        .with({spec_options(arguments->options)});
}

}  // namespace animspec::cli
