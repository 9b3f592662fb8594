#include "project/validation_report.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/json.hpp"
#include "base/report.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

constexpr const char* kReportVersion = "1.0";

double to_hundredths(double number) {
    return std::round(number * 100) / 100 + 0.0;
}

/// The node that holds the joints, as Blender exports an armature; else the first joint.
std::string armature_of(const Skeleton& skeleton) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton.is_posable(bone))
            return skeleton.label(skeleton.parent(bone) == kNoBone ? bone : skeleton.parent(bone));
    }
    return {};
}

Value::List violations_of(const lint::HingeReport& hinge) {
    Value::List violations;
    for (int frame = 0; frame < static_cast<int>(hinge.angles_deg.size()); ++frame) {
        const int side = hinge.violation_at(frame);
        if (side == 0) continue;
        const double angle = hinge.angles_deg[frame];
        std::string message = "bent to " + format_number(angle, 1);
        message += " degrees, past the limit of ";
        message += format_number(side < 0 ? hinge.range_deg.low : hinge.range_deg.high, 1);
        violations.emplace_back(Value::Dict{{"frame", frame},
                                            {"angle", to_hundredths(angle)},
                                            {"type", side < 0 ? "hyperextension" : "overflexion"},
                                            {"message", std::move(message)}});
    }
    return violations;
}

Value hinge_entry(const lint::HingeReport& hinge) {
    return Value::Dict{
        {"axis", std::string_view("XYZ").substr(hinge.axis, 1)},
        {"flexion_sign", hinge.flexion_sign},
        {"range_deg", Value::List{to_hundredths(hinge.range_deg.low), to_hundredths(hinge.range_deg.high)}},
        {"rest_angle_deg", to_hundredths(hinge.rest_angle_deg)},
        {"calibrated", true},  // Every hinge is worked out from the rig's own geometry.
        {"violations", violations_of(hinge)}};
}

/// The value under `key`, which starts as `initial`.
Value& slot_in(Value::Dict& dict, const std::string& key, const Value& initial) {
    for (auto& [name, value] : dict) {
        if (name == key) return value;
    }
    return dict.emplace_back(key, initial).second;
}

Value::List& violations_in(Value& hinge) {
    return slot_in(hinge.dict(), "violations", Value::List{}).list();
}

/// A bone's violations from every clip, each naming its clip.
Value::Dict merged_hinges(std::span<const CheckedClip> clips) {
    if (clips.size() == 1) return clips.front().hinges;
    Value::Dict merged;
    for (const CheckedClip& clip : clips) {
        for (auto [bone, hinge] : clip.hinges) {
            Value::List own;
            own.swap(violations_in(hinge));
            Value::List& all = violations_in(slot_in(merged, bone, hinge));
            for (Value& violation : own) {
                violation.dict().emplace_back("clip", clip.name);
                all.push_back(std::move(violation));
            }
        }
    }
    return merged;
}

Value::Dict worst_metrics(std::span<const CheckedClip> clips) {
    Value::Dict worst;
    for (const CheckedClip& clip : clips) {
        for (const auto& [name, size] : clip.metrics) {
            Value& held = slot_in(worst, name, size);
            if (size.is_number() && (!held.is_number() || size.number() > held.number())) held = size;
        }
    }
    return worst;
}

/// Adds "hinges", "summary" and "metrics". Returns the number of violations.
std::size_t add_measurements(std::span<const CheckedClip> clips, Value::Dict& report) {
    Value::Dict hinges = merged_hinges(clips);
    std::size_t frames = 0;
    for (const CheckedClip& clip : clips) frames += clip.frames;
    std::size_t total = 0;
    Value::List bones;
    for (auto& [bone, hinge] : hinges) {
        total += violations_in(hinge).size();
        if (!violations_in(hinge).empty()) bones.emplace_back(bone);
    }
    report.emplace_back("hinges", std::move(hinges));
    report.emplace_back("summary", Value::Dict{{"frames_checked", frames},
                                               {"total_violations", total},
                                               {"bones_with_violations", std::move(bones)}});
    report.emplace_back("metrics", worst_metrics(clips));
    return total;
}

Value::List details_of(const std::vector<CheckedClip>& clips) {
    Value::List details;
    for (const CheckedClip& clip : clips) {
        Value::Dict detail{{"file", clip.file}, {"name", clip.name}, {"armature", clip.armature}};
        add_measurements({&clip, 1}, detail);
        details.emplace_back(std::move(detail));
    }
    return details;
}

}  // namespace

CheckedClip checked_clip(const Path& file, const std::string& name, const Skeleton& skeleton,
                         std::size_t frames, const lint::Measurements& measurements) {
    CheckedClip clip{file.string(), name, armature_of(skeleton), frames, {}, measurements.metrics};
    for (const lint::HingeReport& hinge : measurements.hinges) {
        std::string bone = skeleton.label(hinge.bone);
        const auto is_namesake = [&bone](const Value::Entry& entry) { return entry.first == bone; };
        if (std::ranges::any_of(clip.hinges, is_namesake))
            bone.append("#").append(std::to_string(skeleton[hinge.bone].node));
        clip.hinges.emplace_back(std::move(bone), hinge_entry(hinge));
    }
    return clip;
}

std::vector<CheckedClip> checked_clips(const Path& spec_path, const Compilation& compilation) {
    std::vector<CheckedClip> checked;
    for (const CompiledClip& clip : compilation.clips) {
        const std::size_t frames = clip.baked.clip.frame_count();
        if (frames == 0) continue;
        checked.push_back(
            checked_clip(spec_path, clip.spec.name.value, clip.rig->skeleton(), frames, clip.measurements));
    }
    return checked;
}

std::string report_text(const std::vector<CheckedClip>& clips, const Diagnostics& diagnostics) {
    Value::Dict report{{"version", kReportVersion},
                       {"armature", clips.empty() ? Value() : Value(clips.front().armature)},
                       {"status", diagnostics.count(Severity::Warning) > 0 ? "warnings" : "pass"}};
    const std::size_t violations = add_measurements(clips, report);
    if (violations > 0 || diagnostics.has_errors()) slot_in(report, "status", {}) = "errors";
    report.emplace_back("diagnostics", to_value(diagnostics));
    if (clips.size() > 1) report.emplace_back("clips", details_of(clips));
    return to_json(std::move(report), JsonLayout::Indented) + "\n";
}

bool asks_for_report(const Spec& spec) {
    return !spec.rig_setup.origin.steps().empty();
}

Path report_beside(Path glb) {
    return glb.replace_extension(".validation.json");
}

bool is_own_report(const Path& path) {
    if (read_start(path, 1) != "{") return false;
    const Value report = gltf::read_json(read_file(path, Code::WriteFailed));
    constexpr std::array kKeys{"version", "status", "hinges", "summary", "metrics", "diagnostics"};
    return std::ranges::all_of(kKeys, [&report](const char* key) { return report.find(key) != nullptr; });
}

void remove_report_beside(const Path& glb) {
    const Path report = report_beside(glb);
    std::error_code error;
    if (is_own_report(report)) std::filesystem::remove(report, error);
    if (error) fail_to_write(report, error.value());
}

}  // namespace animspec
