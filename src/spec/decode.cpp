#include "animspec/spec/decode.hpp"

#include <algorithm>

#include "animspec/base/text.hpp"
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

void report_no_animation(const Value& globals, Diagnostics& diagnostics) {
    std::string help = "write ANIMATION = {\"duration_frames\": 30, \"poses\": {...}, \"phases\": [...]}";
    Origin origin;
    for (const auto& [name, value] : globals.dict()) {
        if (name == "SPEC") {
            help =
                "SPEC describes a character or another asset; a character's spec is used as a rig, with "
                "--rig";
        } else if (!value.is_none() && nearest_word(name, {"ANIMATION", "MOTION"})) {
            help = "rename " + name;
            help += " to ANIMATION";
            origin = (Origin() / name).key();
        }
    }
    diagnostics.add(Code::NoAnimation, origin, "this file defines no ANIMATION", help);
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

const Shape& spec_shape() {
    return *clip_codec().shape;
}

}  // namespace animspec
