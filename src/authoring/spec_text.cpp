#include "authoring/spec_text.hpp"

#include <algorithm>

#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// JSON's strings are Python's too.
std::string literal(const std::string& text) {
    return to_json(Value(text));
}

std::string field_text(const std::string& key, const std::string& value) {
    return literal(key) + ": " + value;
}

std::string dict_text(const std::vector<std::string>& fields) {
    return "{" + join(fields, ", ") + "}";
}

std::string triple_text(const Vec3& vector) {
    return "[" +
           join({format_number(vector.x(), 7), format_number(vector.y(), 7), format_number(vector.z(), 7)},
                ", ") +
           "]";
}

std::string frames_text(int first, int last) {
    return field_text("frames", "[" + std::to_string(first) + ", " + std::to_string(last) + "]");
}

/// One item on each line.
std::string block_text(const std::string& key, const char* brackets, const std::vector<std::string>& items,
                       std::size_t depth) {
    const std::string indent(4 * depth, ' ');
    std::string text = (key.empty() ? "" : literal(key) + ": ") + brackets[0];
    for (const std::string& item : items) text.append("\n    ").append(indent).append(item).push_back(',');
    return text + (items.empty() ? "" : "\n" + indent) + brackets[1];
}

const char* curve_name(Easing easing) {
    constexpr std::array kNames{"linear",         "ease_in",         "ease_out", "ease_in_out",
                                "exponential_in", "exponential_out", "constant", "smooth"};
    return kNames.at(static_cast<std::size_t>(easing));
}

class SpecWriter {
public:
    SpecWriter(const CompiledClip& clip, const Sheet& sheet, const SpecHeading& heading)
        : clip_(clip),
          body_(*clip.rig),
          sheet_(sheet),
          heading_(heading),
          last_(clip.baked.clip.last_frame()) {}

    std::string text() const {
        std::vector<std::string> keys;
        if (heading_.rig) keys.push_back(field_text("input_armature", literal(*heading_.rig)));
        keys.push_back(field_text("duration_frames", std::to_string(last_)));
        keys.push_back(field_text("fps", format_number(clip_.program.fps, 6)));
        if (sheet_.loops) keys.push_back(field_text("loop", "True"));
        if (heading_.was_a_loop && !sheet_.loops) {
            keys.emplace_back(
                "# It does not quite end as it starts. To close it, take out the underscore and the last "
                "phase.\n    " +
                field_text("_loop", "True"));
        }
        keys.push_back(conventions());
        if (sheet_.root_travels) keys.push_back(field_text("root_motion", literal("extract")));
        add_timeline(keys);
        add_contacts(keys);
        add_events(keys);
        return "# " + printable(heading_.remark) + "\n\nANIMATION = " + block_text("", "{}", keys, 0) + "\n";
    }

private:
    /// The first pose keys everything at neutral by itself.
    static bool is_stated(const Column& column, int frame) {
        return column.keys.contains(frame) && (frame > 0 || column.numbers[0] != column.neutral());
    }

    std::string conventions() const {
        std::vector<std::string> fields{field_text("hip_height", format_number(sheet_.hip_height, 7))};
        std::vector<std::string> optional;
        for (const Column& column : sheet_.columns) {
            if (column.is_optional && is_stated(column, *column.keys.rbegin()))
                optional.push_back(literal(column.name));
        }
        if (optional.empty()) return field_text("conventions", dict_text(fields));
        fields.push_back(block_text("optional_bones", "[]", optional, 2));
        return block_text("conventions", "{}", fields, 1);
    }

    std::vector<std::string> bone_fields(const Column::Numbers& numbers) const {
        std::vector<std::string> fields;
        for (const auto& [index, axis] : {std::pair{0, "pitch"}, {1, "yaw"}, {2, "roll"}}) {
            if (numbers[index] != 0)
                fields.push_back(field_text(axis, format_number(degrees(numbers[index]), 6)));
        }
        const Vec3 location(numbers.data() + 3);
        const Vec3 scale(numbers.data() + 6);
        if (!location.isZero(0))
            fields.push_back(
                field_text("location", triple_text(location * sheet_.hip_height / body_.hip_height)));
        if (!scale.isOnes(1e-9)) fields.push_back(field_text("scale", triple_text(scale)));
        return fields;
    }

    std::optional<std::string> entry_of(const Column& bone, int frame) const {
        const bool has_numbers = is_stated(bone, frame);
        std::vector<std::string> fields =
            has_numbers ? bone_fields(bone.numbers[frame]) : std::vector<std::string>();
        for (const Column& hand : sheet_.columns) {
            if (hand.kind != Column::Kind::Shape || hand.index != bone.index || !hand.keys.contains(frame))
                continue;
            // A shape by itself would leave the wrist without a key.
            if (has_numbers && fields.empty()) fields.push_back(field_text("pitch", "0"));
            fields.push_back(field_text(
                "shape", literal(name_of(static_cast<HandShape>(position_in(hand.numbers[frame], 1.0))))));
        }
        if (!has_numbers && fields.empty()) return std::nullopt;
        return field_text(bone.name, dict_text(fields));
    }

    std::vector<std::string> entries_at(int frame) const {
        std::vector<std::string> entries;
        std::vector<std::string> morphs;
        for (const Column& column : sheet_.columns) {
            if (column.kind == Column::Kind::Morph && is_stated(column, frame))
                morphs.push_back(field_text(
                    column.name,
                    format_number(body_.morphs()[column.index].rest + column.numbers[frame][0], 3)));
            if (const auto entry = column.kind == Column::Kind::Bone ? entry_of(column, frame) : std::nullopt)
                entries.push_back(*entry);
        }
        if (!morphs.empty()) entries.push_back(block_text("morphs", "{}", morphs, 3));
        return entries;
    }

    std::string pose_name(int frame) const {
        if (frame == 0 || frame == last_) return frame == 0 ? "start" : "end";
        for (std::size_t leg = 0; leg < heading_.contacts.landings.size(); ++leg) {
            if (contains(heading_.contacts.landings[leg], frame))
                return body_.legs[leg].name + "_lands_" + std::to_string(frame);
        }
        return "at_" + std::to_string(frame);
    }

    void add_timeline(std::vector<std::string>& keys) const {
        std::vector<int> frames;
        std::vector<std::string> poses;
        for (const auto& entry : sheet_.poses) {
            const std::vector<std::string> entries = entries_at(entry.first);
            if (entries.empty() && entry.first > 0) continue;
            frames.push_back(entry.first);
            poses.push_back(block_text(pose_name(entry.first), "{}", entries, 2));
        }
        std::vector<std::string> phases;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            phases.push_back(
                dict_text({frames_text(frames[i], i + 1 < frames.size() ? frames[i + 1] : last_),
                           field_text("pose", literal(pose_name(frames[i]))),
                           field_text("timing_curve", literal(curve_name(sheet_.poses.at(frames[i]))))}));
        }
        keys.push_back(block_text("poses", "{}", poses, 1));
        keys.push_back(block_text("phases", "[]", phases, 1));
    }

    void add_contacts(std::vector<std::string>& keys) const {
        std::vector<std::string> contacts;
        for (std::size_t leg = 0; leg < heading_.contacts.down.size(); ++leg) {
            const std::string bone =
                field_text("bone", literal(name_in_spec(body_, body_.legs[leg].tip_bone)));
            for (const auto& [first, last] : heading_.contacts.stays_of(leg))
                contacts.push_back(dict_text({bone, frames_text(first, last)}));
        }
        if (contacts.empty()) return;
        const char* remark =
            "# Take out the underscore to plant the feet, as another rig may need. It changes the clip a "
            "little.\n    ";
        keys.push_back(heading_.plants_feet ? block_text("contacts", "[]", contacts, 1)
                                            : remark + block_text("_contacts", "[]", contacts, 1));
    }

    void add_events(std::vector<std::string>& keys) const {
        std::vector<std::string> events;
        for (const Event& event : heading_.events) {
            if (heading_.plants_feet && event.name.starts_with(kFootstep)) continue;
            events.push_back(dict_text(
                {field_text("frame", std::to_string(event.frame)), field_text("name", literal(event.name))}));
        }
        if (!events.empty()) keys.push_back(block_text("events", "[]", events, 1));
    }

    const CompiledClip& clip_;
    const Body& body_;
    const Sheet& sheet_;
    const SpecHeading& heading_;
    int last_;
};

}  // namespace

std::string spec_text_of(const CompiledClip& clip, const Sheet& sheet, const SpecHeading& heading) {
    return SpecWriter(clip, sheet, heading).text();
}

}  // namespace animspec
