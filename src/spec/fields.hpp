// The codecs that the field tables of several files share.
#pragma once

#include <algorithm>

#include "base/text.hpp"
#include "spec/spec.hpp"

namespace animspec::fields {

using namespace codec;

Codec<double> angle();
Codec<Angles> angles();
Codec<double> fraction();
Codec<int> frame();
Codec<FrameRange> frame_range();
Codec<Triple> position();
/// One key or more, in rising order of frame.
Codec<std::vector<NumberKey>> number_keys(std::string_view name, const Codec<double>& value);
Codec<TimingCurve> timing_curve();
Codec<Triple> facing();
Codec<Axes> axes_choice();
Codec<NeutralKind> neutral_choice();

Codec<PoseSpec> pose();
Codec<PhaseSpec> phase();
Codec<LayerSpec> layer();
Codec<GaitSpec> gait();
Codec<AnatomySpec> anatomy();
Codec<Conventions> conventions();
Codec<IkHints> ik_hints();
Codec<ContactSpec> contact();
Codec<GroundSpec> ground();
Codec<TargetSpec> target();
Codec<PropSpec> prop();
Codec<ValueKeySpec> blend_key();
Codec<LimitsSpec> angle_limits();
Codec<SignedAxis> signed_axis();
Codec<ConstraintSpec> constraint();
Codec<TwistSpec> twist();
Codec<RigSetup> rig_setup();
Codec<SourceSpec> source();
Codec<ParameterSpec::Setting> setting();
Codec<ParameterSpec> parameter();
Codec<OverlaySpec> overlay();
Codec<AdditiveSpec> additive();
Codec<RootMotionSpec> root_motion();
Codec<EventSpec> event();
Codec<Spec> clip();

inline bool is_text(const Value& value) {
    return value.is_text();
}

inline bool is_flag(const Value& value) {
    return value.is_bool();
}

inline bool is_list(const Value& value) {
    return value.is_list();
}

inline bool is_dict(const Value& value) {
    return value.is_dict();
}

/// An empty list, or one of nothing but None, which `list` leaves out.
inline bool lists_nothing(const Value& value) {
    return value.is_list() && std::all_of(value.list().begin(), value.list().end(),
                                          [](const Value& item) { return item.is_none(); });
}

/// A nested dict whose keys fill the record around it.
template <class T>
Codec<T> group(std::string_view name, std::vector<Field<T>> rows) {
    const Codec<T> inner = record(name, std::move(rows));
    return {inner.shape, [read = inner.read](const Cursor& cursor, T& out) {
                const Origin own = out.origin;
                const bool usable = read(cursor, out);
                out.origin = own;
                return usable;
            }};
}

/// One "type" of a record whose types share a table.
template <class Type>
struct Kind {
    std::string_view name;
    Type type;
    std::vector<std::string_view> keys;  ///< Those that it uses, of the keys that not every type does.

    bool uses(std::string_view key) const { return std::find(keys.begin(), keys.end(), key) != keys.end(); }
};

template <class Type>
Codec<Type> kind_choice(const std::vector<Kind<Type>>& kinds) {
    std::vector<std::pair<std::string_view, Type>> options;
    options.reserve(kinds.size());
    for (const Kind<Type>& kind : kinds) options.emplace_back(kind.name, kind.type);
    return choice(std::move(options));
}

template <class Type>
void note_keys_of_other_kinds(const Cursor& cursor, const std::vector<Kind<Type>>& kinds, Type type,
                              std::string_view noun) {
    const Kind<Type>& own = *std::find_if(kinds.begin(), kinds.end(),
                                          [type](const Kind<Type>& kind) { return kind.type == type; });
    for (const auto& entry : cursor.value.dict()) {
        const bool known = std::any_of(kinds.begin(), kinds.end(),
                                       [&entry](const Kind<Type>& kind) { return kind.uses(entry.first); });
        if (!known || own.uses(entry.first) || entry.second.is_none()) continue;
        cursor.diagnostics.add(
            Code::KeyNotUsed, cursor.at(entry).origin.key(),
            join({"a", std::string(own.name), std::string(noun), "does not use", in_quotes(entry.first)},
                 " "),
            "remove it");
    }
}

}  // namespace animspec::fields
