#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "cli/options.hpp"
#include "project/diff.hpp"

namespace animspec::cli {
namespace {

struct DiffArguments {
    std::vector<std::string> files;
    double tolerance_mm = 0.1;
    std::optional<std::string> clip;
    Format format = Format::Text;
};

Value difference_as_value(const ClipDifference& difference) {
    return Value::Dict{{"clip", difference.clip},
                       {"other_clip", difference.other_clip},
                       {"distance_mm", difference.distance_mm},
                       {"bone", difference.bone.empty() ? Value() : Value(difference.bone)},
                       {"frame", std::round(difference.frame * 1e3) / 1e3},
                       {"seconds", std::round(difference.seconds * 1e6) / 1e6}};
}

Value comparison_as_value(const Comparison& comparison, double tolerance_mm) {
    Value::List clips;
    for (const ClipDifference& difference : comparison.clips)
        clips.push_back(difference_as_value(difference));
    return Value::Dict{
        {"same", comparison.agrees_within(tolerance_mm)},
        {"tolerance_mm", tolerance_mm},
        {"largest", clips.empty() ? Value() : difference_as_value(*comparison.largest())},
        {"clips", clips},
        {"mismatches", Value::List(comparison.mismatches.begin(), comparison.mismatches.end())},
        {"diagnostics", Value::List{}}};
}

std::string difference_as_text(const ClipDifference& difference) {
    std::string text = in_quotes(difference.clip);
    if (difference.other_clip != difference.clip) text += " against " + in_quotes(difference.other_clip);
    if (difference.bone.empty()) return text + ": no difference";
    return text + ": " + format_number(difference.distance_mm, 4) + " mm at bone " +
           in_quotes(difference.bone) + ", frame " + format_number(difference.frame);
}

std::string comparison_as_text(const Comparison& comparison, double tolerance_mm) {
    std::vector<std::string> lines;
    for (const ClipDifference& difference : comparison.clips) lines.push_back(difference_as_text(difference));
    if (lines.size() > 1) lines.push_back("largest: " + difference_as_text(*comparison.largest()));
    lines.insert(lines.end(), comparison.mismatches.begin(), comparison.mismatches.end());
    return join(lines, "\n") + "\nthe files " +
           (comparison.agrees_within(tolerance_mm) ? "agree" : "differ") + " at a tolerance of " +
           format_number(tolerance_mm, 6) + " mm\n";
}

int run_diff(const DiffArguments& arguments) {
    if (arguments.files.size() != 2) throw UsageError("diff takes two files, A.glb and B.glb");
    return reporting_failure(arguments.format, [&arguments] {
        const Comparison comparison = compare_files(arguments.files[0], arguments.files[1], arguments.clip);
        if (arguments.format == Format::Json) {
            print_json(comparison_as_value(comparison, arguments.tolerance_mm));
        } else {
            print_output(comparison_as_text(comparison, arguments.tolerance_mm));
        }
        return comparison.agrees_within(arguments.tolerance_mm) ? kSuccess : kFailed;
    });
}

}  // namespace

Command diff_command() {
    const auto arguments = std::make_shared<DiffArguments>();
    return {"diff",
            "Find the largest world-space difference between the clips of two files",
            "  animspec diff before.glb after.glb\n"
            "  animspec diff before.glb after.glb --clip walk --tolerance 1 --format json",
            {{"files", "A.glb B.glb", "The files to compare", Option::Texts{&arguments->files}},
             {"--tolerance", "MM", "Exit with 1 beyond this difference (default 0.1)",
              number_into(arguments->tolerance_mm)},
             {"--clip", "NAME", "Compare only this clip", text_into(arguments->clip)},
             format_option(arguments->format)},
            [arguments] { return run_diff(*arguments); }};
}

}  // namespace animspec::cli
