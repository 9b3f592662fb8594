// The codecs that the field tables of several files share.
#pragma once

#include "animspec/spec/spec.hpp"

namespace animspec::fields {

using namespace codec;

Codec<double> angle();
Codec<int> frame();
Codec<FrameRange> frame_range();
Codec<Triple> position();
Codec<TimingCurve> timing_curve();

Codec<PoseSpec> pose();
Codec<PhaseSpec> phase();
Codec<LayerSpec> layer();
Codec<Conventions> conventions();
Codec<IkHints> ik_hints();
Codec<ContactSpec> contact();
Codec<Spec> clip();

inline bool is_text(const Value& value) {
    return value.is_text();
}

inline bool is_list(const Value& value) {
    return value.is_list();
}

inline bool is_dict(const Value& value) {
    return value.is_dict();
}

/// A key of the format that this version cannot bake.
template <class T>
Field<T> unsupported_field(std::string_view key) {
    return {{key, "Not supported yet.", any().shape}, [key](const Cursor& cursor, T& /*out*/) {
                cursor.diagnostics.add(Code::UnknownKey, cursor.origin.key(),
                                       '"' + std::string(key) + "\" is not supported yet");
                return false;
            }};
}

}  // namespace animspec::fields
