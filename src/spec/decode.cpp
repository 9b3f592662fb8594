#include "spec/decode.hpp"

#include <algorithm>
#include <array>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "spec/fields.hpp"
#include "spec/timeline.hpp"

namespace animspec {
namespace {

const Codec<Spec>& clip_codec() {
    static const Codec<Spec> table = fields::clip();
    return table;
}

/// The dict inside the optional {"animation": ...} wrapper.
Cursor unwrapped(const Cursor& cursor) {
    if (!cursor.value.is_dict()) return cursor;
    const Value::Dict& entries = cursor.value.dict();
    const auto wrapper = std::find_if(entries.begin(), entries.end(), [](const Value::Entry& entry) {
        return entry.second.is_dict() && !codec::is_remark(entry.first) &&
               (entry.first == "motion" || nearest_word(entry.first, {"animation"}));
    });
    if (wrapper == entries.end()) return cursor;
    for (const Value::Entry& entry : entries) {
        const bool is_wrapper = &entry == &*wrapper;
        if (codec::is_remark(entry.first) ||
            (is_wrapper && (entry.first == "animation" || entry.first == "motion")))
            continue;
        cursor.diagnostics.add(Code::UnknownKey, cursor.at(entry).origin.key(),
                               "unknown key " + in_quotes(entry.first) +
                                   (is_wrapper ? "" : " beside the wrapper " + in_quotes(wrapper->first)),
                               is_wrapper ? "did you mean \"animation\"?" : "move it inside");
    }
    return cursor.at(*wrapper);
}

void decode_clip(const Cursor& outer, const std::string& default_name, std::vector<Spec>& specs) {
    const Cursor cursor = unwrapped(outer);
    Spec spec{.name = {default_name, cursor.origin}};
    clip_codec().read(cursor, spec);
    if (!cursor.value.is_dict()) return;
    settle_timeline(spec, cursor.diagnostics);
    if (std::any_of(specs.begin(), specs.end(),
                    [&spec](const Spec& other) { return other.name.value == spec.name.value; })) {
        cursor.diagnostics.add(Code::InvalidValue, spec.name.origin,
                               "two clips are named " + in_quotes(spec.name.value),
                               "give each clip its own \"name\"");
    }
    specs.push_back(std::move(spec));
}

/// By the keys that only a clip has, under whatever wrapper or in a list.
bool looks_like_clip(const Value& value, int depth = 0) {
    if (value.is_list())
        return depth < 2 && std::any_of(value.list().begin(), value.list().end(), [depth](const Value& item) {
                   return looks_like_clip(item, depth + 1);
               });
    if (!value.is_dict()) return false;
    const auto has = [&value](const char* key) { return value.find(key) != nullptr; };
    if (has("duration_frames") || (has("poses") && has("phases"))) return true;
    if (depth > 0) return false;
    constexpr std::array kOwnKeys{"animation", "animations", "motion", "poses", "phases", "gait", "source"};
    return std::any_of(kOwnKeys.begin(), kOwnKeys.end(), has) ||
           std::any_of(value.dict().begin(), value.dict().end(),
                       [](const Value::Entry& entry) { return looks_like_clip(entry.second, 1); });
}

/// The variable that was probably meant to be ANIMATION.
std::optional<std::string> misnamed_clip(const Value& globals) {
    for (const auto& [name, value] : globals.dict()) {
        const bool is_meant = name == "SPEC"
                                  ? looks_like_clip(value)
                                  : !value.is_none() && nearest_word(name, {"ANIMATION", "MOTION"});
        if (is_meant) return name;
    }
    return std::nullopt;
}

void report_no_animation(const Value& globals, Diagnostics& diagnostics) {
    constexpr const char* kMessage = "this file defines no ANIMATION";
    if (const auto name = misnamed_clip(globals))
        return diagnostics.add(Code::NoAnimation, (Origin() / *name).key(), kMessage,
                               "rename " + *name + " to ANIMATION");
    diagnostics.add(
        Code::NoAnimation, {}, kMessage,
        globals.find("SPEC") != nullptr
            ? "SPEC describes a character or another asset; a character's spec is used as a rig, with --rig"
            : R"(write ANIMATION = {"duration_frames": 30, "poses": {...}, "phases": [...]})");
}

bool holds(const Value& chosen, const Value& other) {
    return chosen == other || (chosen.is_list() && std::find(chosen.list().begin(), chosen.list().end(),
                                                             other) != chosen.list().end());
}

/// The variable that holds the file's clips, or nothing.
std::string choose_variable(const Value& globals, Diagnostics& diagnostics) {
    std::string chosen;
    for (const std::string name : {"ANIMATIONS", "ANIMATION", "MOTION"}) {
        const Value* value = globals.find(name);
        if (value == nullptr) continue;
        if (chosen.empty()) {
            chosen = name;
        } else if (!holds(*globals.find(chosen), *value)) {
            diagnostics.add(Code::KeyNotUsed, (Origin() / name).key(),
                            join({name, "is not compiled, since the file also has", chosen}, " "));
        }
    }
    return chosen;
}

}  // namespace

std::vector<Spec> decode_specs(const Value& globals, const std::string& default_name,
                               Diagnostics& diagnostics) {
    std::vector<Spec> specs;
    const std::string variable = choose_variable(globals, diagnostics);
    if (variable.empty()) {
        report_no_animation(globals, diagnostics);
        return specs;
    }
    const Cursor cursor{*globals.find(variable), Origin() / variable, diagnostics};
    if (variable != "ANIMATIONS") {
        decode_clip(cursor, default_name, specs);
    } else if (!cursor.value.is_list() || cursor.value.list().empty()) {
        cursor.reject("a list of one clip or more");
    } else {
        for (std::size_t i = 0; i < cursor.value.list().size(); ++i)
            decode_clip(cursor.at(i), default_name, specs);
    }
    return specs;
}

bool describes_other_asset(const Value& globals) {
    const Value* spec = globals.find("SPEC");
    if (spec == nullptr || looks_like_clip(*spec)) return false;
    return std::none_of(globals.dict().begin(), globals.dict().end(), [](const Value::Entry& variable) {
        const std::string name = to_lower(variable.first);
        return name == "animation" || name == "animations" || name == "motion";
    });
}

const Shape& spec_shape() {
    return *clip_codec().shape;
}

}  // namespace animspec
