#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

bool check_gait(const Cursor& cursor, const GaitSpec& gait) {
    if (gait.step_height && !is_on_foot(gait.type))
        cursor.diagnostics.add(Code::KeyNotUsed, (gait.origin / "step_height").key(),
                               "this gait takes no steps", "remove it");
    if (!gait.path || !gait.turn_deg) return true;
    cursor.diagnostics.add(Code::InvalidValue, gait.turn_deg->origin.key(),
                           R"(a gait faces along its "path", so it takes no "turn_deg")",
                           "remove one of them");
    return false;
}

}  // namespace

Codec<GaitSpec> gait() {
    const auto type = choice<GaitType>({{"walk", GaitType::Walk},
                                        {"run", GaitType::Run},
                                        {"trot", GaitType::Trot},
                                        {"gallop", GaitType::Gallop},
                                        {"auto", GaitType::Auto},
                                        {"fly", GaitType::Fly},
                                        {"swim", GaitType::Swim},
                                        {"slither", GaitType::Slither}});
    const auto speed = number("metres a second", Range{0, 1e6});
    const auto record_of_gait = record<GaitSpec>(
        "\"gait\"",
        {
            field("type", &GaitSpec::type, type,
                  "How it gets along. With auto, the footfalls that suit the speed.")
                .required(),
            field("speed",
                  either(is_list, into(&GaitSpec::speed_keys, number_keys("a speed's key", speed)),
                         into(&GaitSpec::speed, speed)),
                  "One number, or keys. Default: what suits the legs and the clip's length."),
            field("direction_deg", &GaitSpec::direction_deg, angle(),
                  "The way that it travels: 90 is left, and 180 backward."),
            field("turn_deg", &GaitSpec::turn_deg, angle(), "How far it turns to the left over the clip."),
            field("path", &GaitSpec::path, list(tuple<2>(number("metres", Range{-1e5, 1e5}))),
                  "Points to walk through, each [right, forward]."),
            field("step_height", &GaitSpec::step_height, number("metres", Range::from(0)),
                  "How high each foot is lifted."),
        });
    return checked(record_of_gait, check_gait);
}

}  // namespace animspec::fields
