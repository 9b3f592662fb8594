#include "project/project_fields.hpp"

#include <array>
#include <utility>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "project/toml_file.hpp"
#include "spec/fields.hpp"

namespace animspec {
namespace project_fields {
namespace {

using namespace fields;

bool tidy_path(const Cursor& cursor, std::string& path) {
    if (path.empty() || path == "!") return cursor.reject("a path");
    // "assets\rig.glb" is valid TOML, with a carriage return in it.
    if (printable(path) != path) return cursor.reject("a path without control characters", kBackslashHelp);
    std::ranges::replace(path, '\\', '/');
    return true;
}

Codec<std::string> path() {
    return checked(text(), tidy_path);
}

Codec<Patterns> patterns() {
    const auto alone = [](const Cursor& /*cursor*/, Name pattern, Patterns& out) {
        out = {std::move(pattern)};
        return true;
    };
    return either(is_text, convert<Patterns>(located(path()), alone), list(located(path())));
}

Codec<Engine> engine_choice() {
    std::vector<std::pair<std::string_view, Engine>> engines;
    engines.reserve(kEngineNames.size());
    for (const std::string_view name : kEngineNames)
        engines.emplace_back(name, static_cast<Engine>(engines.size()));
    return choice<Engine>(std::move(engines));
}

Codec<BuildTable> build_table() {
    using B = BuildTable;
    return record<B>(
        "[build]",
        {
            field("specs", &B::specs, patterns(), "Patterns for the specs to build one by one."),
            field("out", &B::out, path(), "The folder for their clips."),
            field("rig", &B::rig, path(), "The rig for specs that name none."),
            field("strict", &B::strict, flag(), "Makes warnings fail."),
            field("axes", &B::axes, axes_choice(), "What pitch, yaw and roll turn about."),
            field("neutral", &B::neutral, neutral_choice(), "The pose that all zeros mean."),
            field("tolerance", &B::tolerance_mm, number("millimetres", {0, kLargestToleranceMm}),
                  "The most that key reduction may move any joint."),
            field("mesh", &B::mesh, flag(), "Whether outputs keep the rig's meshes."),
            field("optimize", &B::optimize, flag(), "Whether to seek the fewest bytes of keys."),
            field("compress", &B::compress, flag(),
                  "Whether to compress the keys with EXT_meshopt_compression."),
            field("target", &B::target, engine_choice(), "The engine whose conventions outputs follow."),
            field("format", &B::format,
                  choice<OutputFormat>({{"glb", OutputFormat::Glb}, {"vrma", OutputFormat::Vrma}}),
                  "The kind of file for each clip."),
        });
}

Codec<LintTable> rule_level(Code code) {
    using Level = std::optional<Severity>;
    const auto levels = choice<Level>({{"off", std::nullopt},
                                       {"note", Severity::Note},
                                       {"warning", Severity::Warning},
                                       {"warn", Severity::Warning},
                                       {"error", Severity::Error}});
    return convert<LintTable>(levels, [code](const Cursor& cursor, Level level, LintTable& out) {
        if (is_always_error(code) && level != Severity::Error)
            return cursor.reject("\"error\"", "there is no sound clip after this error, so it stays one");
        out.levels[code] = level;
        return true;
    });
}

Codec<LintTable> rule_limit(Code code) {
    const auto store = [code](const Cursor& cursor, double mm, LintTable& out) {
        constexpr std::array kRules{Code::FootSlide, Code::GroundPenetration, Code::IkUnreachable,
                                    Code::LoopSeam,  Code::SelfPenetration,   Code::OffBalance};
        out.thresholds[code] = mm;
        if (contains(kRules, code)) return true;
        const auto names = collect<std::string>(kRules, [](Code rule) { return name_of(rule); });
        cursor.diagnostics.add(Code::UnknownKey, cursor.origin.key(),
                               in_quotes(name_of(code)) + " measures no length, so it has no \"max_mm\"",
                               "the rules that have one are " + join(names, ", "));
        return false;
    };
    return convert<LintTable>(number("millimetres", Range::from(0)), store);
}

Codec<LintTable> lint_table() {
    std::vector<Field<LintTable>> rules;
    for (const Code code : all_codes()) {
        const auto whole = record<LintTable>(
            name_of(code), {field("level", rule_level(code), "off, note, warning or error."),
                            field("max_mm", rule_limit(code), "The most that passes, for hips at 0.95 m.")});
        rules.push_back(
            field(name_of(code), either(is_dict, whole, rule_level(code)), "A level, or a table."));
    }
    return record("[lint]", std::move(rules));
}

Codec<RigTable> rig_table() {
    return record<RigTable>(
        "a [rigs.\"PATH\"] table",
        {field("forward", &RigTable::forward, facing(), "The glTF axis that the rig faces."),
         field("bone_map", &RigTable::bone_map, map(located(text())),
               "The rig's bone for each name or role."),
         field("anatomy", &RigTable::anatomy, fields::anatomy(),
               "A creature's legs, tails, wings and jaw.")});
}

/// A slip here would overwrite the user's own source.
bool names_glb(const Cursor& cursor, const std::string& out) {
    const std::string extension = extension_of(out);
    return extension == ".glb" || extension == ".vrm" || extension == ".vrma" ||
           cursor.reject("the path of a .glb file");
}

Codec<std::vector<BundleTable>> bundle_tables() {
    using B = BundleTable;
    const auto bundle =
        record<B>("[[bundle]]",
                  {field("specs", &B::specs, patterns(), "Patterns for the specs of its clips.").required(),
                   field("rig", &B::rig, path(), "The rig, in place of each spec's own."),
                   field("out", &B::out, checked(path(), names_glb), "The GLB file to write.").required()});
    const auto refuse = [](const Cursor& cursor, const Value& /*table*/, std::vector<B>& /*out*/) {
        return cursor.reject("a list of tables", "start each bundle with [[bundle]], in double brackets");
    };
    return either(is_list, list(bundle), convert<std::vector<B>>(any(), refuse));
}

Codec<ProjectTables> whole_file() {
    using P = ProjectTables;
    return record<P>("animspec.toml",
                     {field("build", &P::build, build_table(), "What to build, and how."),
                      field("lint", &P::lint, lint_table(), "Levels and limits of rules."),
                      field("rigs", &P::rigs, map(rig_table()), "How to read each rig."),
                      field("bundle", &P::bundles, bundle_tables(), "Files with many clips.")});
}

/// The codecs speak of Python, and know nothing of headings.
void reword_for_toml(Diagnostic& item) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kWords{
        {{" must be True or False", " must be true or false"},
         {" must be a dict", " must be a table"},
         {", not a dict", ", not a table"}}};
    for (const auto& [python, toml] : kWords) {
        const std::size_t at = item.message.find(python);
        if (at != std::string::npos) item.message.replace(at, python.size(), toml);
    }
    const std::vector<Origin::Step> steps = item.origin.steps();
    if (item.code != Code::UnknownKey || steps.size() != 1) return;
    const ShapePtr build = build_table().shape;
    for (const KeyInfo& info : build->keys) {
        if (info.key == std::get<std::string>(steps.front())) item.help = "put it below a [build] line";
    }
}

}  // namespace
}  // namespace project_fields

ProjectTables decode_project(const Value& file, Diagnostics& diagnostics) {
    ProjectTables tables;
    Diagnostics found;
    project_fields::whole_file().read({file, {}, found}, tables);
    for (Diagnostic& item : found.items()) project_fields::reword_for_toml(item);
    diagnostics.append(found);
    return tables;
}

std::string settings_text(const Value& file) {
    Value::Dict settings;
    if (const Value* build = file.find("build")) settings = build->dict();
    std::erase_if(settings,
                  [](const Value::Entry& entry) { return entry.first == "specs" || entry.first == "out"; });
    for (const char* table : {"lint", "rigs"}) {
        if (const Value* value = file.find(table)) settings.emplace_back(table, *value);
    }
    return to_json(settings);
}

}  // namespace animspec
