#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

Codec<TimingCurve> named_curve() {
    return into(&TimingCurve::easing, choice<Easing>({
                                          {"linear", Easing::Linear},
                                          {"ease_in", Easing::EaseIn},
                                          {"ease_out", Easing::EaseOut},
                                          {"ease_in_out", Easing::EaseInOut},
                                          {"exponential_in", Easing::ExponentialIn},
                                          {"exponential_out", Easing::ExponentialOut},
                                          {"constant", Easing::Constant},
                                          {"smooth", Easing::Smooth},
                                          {"anticipate", Easing::Anticipate},
                                          {"overshoot", Easing::Overshoot},
                                          {"bounce", Easing::Bounce},
                                          {"elastic", Easing::Elastic},
                                      }));
}

bool store_bezier(const Cursor& cursor, const std::array<double, 4>& handles, TimingCurve& out) {
    for (const std::size_t x : {0, 2}) {
        if (handles[x] < 0 || handles[x] > 1)
            return cursor.at(x).reject("from 0 to 1", "a curve is [x1, y1, x2, y2], where x is time");
    }
    out = {Easing::Bezier, handles};
    return true;
}

bool store_frame_range(const Cursor& cursor, const std::array<int, 2>& ends, FrameRange& out) {
    out = {ends[0], ends[1]};
    if (out.first <= out.last) return true;
    cursor.diagnostics.add(Code::InvalidValue, cursor.origin,
                           "these frames end at " + std::to_string(out.last) + ", before they start at " +
                               std::to_string(out.first),
                           "write [first, last], not a start and a length");
    return false;
}

}  // namespace

Codec<double> angle() {
    return number("degrees");
}

Codec<Angles> angles() {
    const auto store = [](const Cursor& /*cursor*/, const Triple& three, Angles& out) {
        out = {three[0], three[1], three[2]};
        return true;
    };
    static const auto table =
        either(is_list, convert<Angles>(tuple<3>(angle()), store),
               record<Angles>("a rotation", {
                                                field("pitch", &Angles::pitch, angle(), "As in a pose."),
                                                field("yaw", &Angles::yaw, angle(), "As in a pose."),
                                                field("roll", &Angles::roll, angle(), "As in a pose."),
                                            }));
    return table;
}

Codec<double> fraction() {
    return number({}, Range{0, 1});
}

Codec<int> frame() {
    return integer("frames");
}

Codec<FrameRange> frame_range() {
    return convert<FrameRange>(tuple<2>(frame()), store_frame_range);
}

Codec<Triple> position() {
    return tuple<3>(number("metres"));
}

Codec<std::vector<NumberKey>> number_keys(std::string_view name, const Codec<double>& value) {
    const auto key = record<NumberKey>(
        name, {
                  field("frame", &NumberKey::frame, integer("frames", Range::from(0)),
                        "Counted from the start of the clip.")
                      .required(),
                  field("value", &NumberKey::value, value, "It changes steadily between keys.").required(),
              });
    return checked(list(key), [](const Cursor& cursor, const std::vector<NumberKey>& keys) {
        const auto is_late = [](const NumberKey& one, const NumberKey& next) {
            return one.frame >= next.frame;
        };
        if (lists_nothing(cursor.value)) return cursor.reject("a list of one key or more");
        return std::adjacent_find(keys.begin(), keys.end(), is_late) == keys.end() ||
               cursor.reject("a list of keys whose frames rise");
    });
}

Codec<TimingCurve> timing_curve() {
    static const auto curve =
        either(is_list, convert<TimingCurve>(tuple<4>(number()), store_bezier), named_curve());
    return curve;
}

}  // namespace animspec::fields
