#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

const std::vector<Kind<ConstraintType>>& constraint_kinds() {
    static const std::vector<Kind<ConstraintType>> kinds{
        {"hinge", ConstraintType::Hinge, {"axis", "limits"}},
        {"ball", ConstraintType::Ball, {"limits"}},
        {"planar", ConstraintType::Planar, {"plane_normal", "limits"}},
        {"soft", ConstraintType::Soft, {"stiffness", "rest_pose"}},
    };
    return kinds;
}

bool store_interval(const Cursor& cursor, const std::array<double, 2>& ends, Interval& out) {
    out = {ends[0], ends[1]};
    return out.low <= out.high || cursor.reject("[lowest, highest]", "swap the two numbers");
}

bool check_constraint(const Cursor& cursor, const ConstraintSpec& constraint) {
    note_keys_of_other_kinds(cursor, constraint_kinds(), constraint.type, "constraint");
    if (constraint.normal != Triple{}) return true;
    cursor.diagnostics.add(Code::InvalidValue, cursor.origin / "plane_normal",
                           "a plane's normal cannot be [0, 0, 0]");
    return false;
}

}  // namespace

Codec<LimitsSpec> angle_limits() {
    static const auto interval =
        convert<Interval>(tuple<2>(number("degrees", Range{-720, 720})), store_interval);
    static const auto table = either(
        is_list,
        convert<LimitsSpec>(interval,
                            [](const Cursor& /*cursor*/, Interval all, LimitsSpec& out) {
                                out = {all, all, all};
                                return true;
                            }),
        record<LimitsSpec>(
            "limits",
            {
                field("pitch", &LimitsSpec::pitch, interval, "[lowest, highest]").alias("X").alias("x"),
                field("yaw", &LimitsSpec::yaw, interval, "[lowest, highest]").alias("Y").alias("y"),
                field("roll", &LimitsSpec::roll, interval, "[lowest, highest]").alias("Z").alias("z"),
            }));
    return table;
}

Codec<SignedAxis> signed_axis() {
    static const auto table = choice<SignedAxis>({{"X", {0}},
                                                  {"Y", {1}},
                                                  {"Z", {2}},
                                                  {"-X", {0, -1}},
                                                  {"-Y", {1, -1}},
                                                  {"-Z", {2, -1}},
                                                  {"+X", {0}},
                                                  {"+Y", {1}},
                                                  {"+Z", {2}},
                                                  {"pitch", {0}},
                                                  {"yaw", {1}},
                                                  {"roll", {2}}});
    return table;
}

Codec<ConstraintSpec> constraint() {
    using C = ConstraintSpec;
    return checked(
        record<C>(
            "a constraint",
            {
                field("bone", &C::bone, text(), "The bone that it holds.").required(),
                field("type", &C::type, kind_choice(constraint_kinds()), "How it holds the bone.").required(),
                field("axis", &C::axis, signed_axis(), "A hinge's axis. Default: X."),
                field("plane_normal",
                      either(is_list, into(&C::normal, tuple<3>(number())), into(&C::axis, signed_axis())),
                      "The only axis that a planar bone turns about: its own, or a direction."),
                field("limits", &C::limits, angle_limits(), "[lowest, highest], or that for each axis."),
                field("stiffness", &C::stiffness, fraction(),
                      "How far a soft bone is drawn to its rest pose. Default: 0.5."),
                field("rest_pose",
                      either(is_text, into(&C::rest_pose, text()), into(&C::rest_angles, angles())),
                      "Its angles, or a pose's name. Default: neutral."),
            }),
        check_constraint);
}

Codec<TwistSpec> twist() {
    const auto has_target = [](const Cursor& cursor, TwistSpec& read) {
        if (!read.target) read.target = read.name;
        return read.target ||
               cursor.reject("a dict with a \"target\"", "\"target\" is the bone that takes the twist");
    };
    return checked(
        record<TwistSpec>(
            "a twist bone",
            {
                field("name", &TwistSpec::name, text(), "A label, or the target if none is given."),
                field("source", &TwistSpec::source, text(), "The bone whose twist is shared.").required(),
                field("target", &TwistSpec::target, text(), "The bone that takes it."),
                field("axis", &TwistSpec::axis, signed_axis(), "The source's axis to read. Default: Y."),
                field("influence", &TwistSpec::influence, number({}, Range{-1, 1}),
                      "The share taken; negative turns back. Default: 0.5."),
            }),
        has_target);
}

}  // namespace animspec::fields
