#include <memory>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "cli/new_spec.hpp"
#include "cli/options.hpp"
#include "cli/starters.hpp"

namespace animspec::cli {
namespace {

constexpr std::string_view kSpecEnding = ".spec.py";
constexpr std::string_view kClipOpening = "\nANIMATION = {\n";

struct NewArguments {
    std::string name;
    std::string from = "idle";
    std::optional<std::string> rig;
    script::Limits limits;
};

/// Sets one key of a starter's clip, in place of any line that has it.
void set_clip_key(std::string& text, const std::string& key, const std::string& value) {
    const std::string start = "    \"" + key + "\": ";
    const std::size_t body = text.find(kClipOpening) + kClipOpening.size();
    const std::size_t old = text.find("\n" + start, body - 1);
    if (old != std::string::npos) text.erase(old, text.find('\n', old + 1) - old);
    // A JSON string is a Python one too, whatever the text holds.
    text.insert(body, start + to_json(value) + ",\n");
}

int run_new(const NewArguments& arguments) {
    const Path path =
        arguments.name.ends_with(kSpecEnding) ? arguments.name : arguments.name + std::string(kSpecEnding);
    std::string name = path.filename().string();
    name.resize(name.size() - kSpecEnding.size());
    if (name.empty() || name == "." || name == ".." || name.find('\\') != std::string::npos)
        throw UsageError(in_quotes(arguments.name) + " cannot name a clip");
    check_is_new(path, arguments.limits);
    Diagnostics diagnostics;
    if (arguments.rig && !load_rig(*arguments.rig, arguments.limits, diagnostics)) {
        print_diagnostics(diagnostics, Format::Text);
        return kFailed;
    }
    std::string text(std::ranges::find(starters(), std::string_view(arguments.from), &Starter::name)->text);
    if (arguments.rig) set_clip_key(text, "input_armature", rig_from(*arguments.rig, path));
    set_clip_key(text, "name", name);
    write_file_atomically(path, text);
    print_output("wrote " + printable(path.string()) + "; `animspec preview` shows it\n");
    return kSuccess;
}

}  // namespace

Command new_command() {
    const auto arguments = std::make_shared<NewArguments>();
    return {
        "new",
        "Write a commented starter spec",
        "  animspec new hero_idle\n"
        "  animspec new specs/hero_run --from run --rig assets/hero.glb",
        {{"name", "NAME", "The clip's name. It is written to NAME.spec.py", text_into(arguments->name), true},
         {"--from", "", "The library's clip to start from (default idle)",
          text_into(arguments->from, collect<std::string>(starters(), &Starter::name))},
         {"--rig", "RIG", "The rig for the spec to name", text_into(arguments->rig)},
         no_exec_option(arguments->limits)},
        [arguments] { return run_new(*arguments); }};
}

}  // namespace animspec::cli
