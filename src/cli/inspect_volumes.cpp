#include "cli/inspect_volumes.hpp"

#include <array>
#include <cmath>

#include "base/text.hpp"

namespace animspec::cli {
namespace {

std::string region_word(Region region) {
    constexpr std::array kWords{"trunk", "head",  "upper_arm", "forearm", "hand",
                                "held",  "thigh", "shin",      "foot",    "other"};
    static_assert(kWords.size() == static_cast<std::size_t>(Region::Other) + 1);
    return kWords[static_cast<std::size_t>(region)];
}

double total_mass(const Volumes& volumes) {
    double mass = 0;
    for (const Volume& part : volumes.parts) mass += part.mass;
    return mass;
}

Vec3 rest_centre_of_mass(const Body& body) {
    return body.space.to_character(centre_of_mass(body.volumes(), PoseView(body.skeleton(), body.rest.pose)));
}

Value measure_value(double measure) {
    return std::round(measure * 1e5) / 1e5 + 0.0;
}

Value measures_value(const Vec3& measures) {
    return Value::List{measure_value(measures.x()), measure_value(measures.y()), measure_value(measures.z())};
}

std::string measures_text(const Vec3& measures, std::string_view between) {
    return join({format_number(measures.x()), format_number(measures.y()), format_number(measures.z())},
                between);
}

}  // namespace

Value volumes_as_value(const Body& body) {
    const Volumes& volumes = body.volumes();
    Value::List parts;
    for (const Volume& part : volumes.parts) {
        parts.emplace_back(
            Value::Dict{{"bone", body.skeleton().label(part.bone)},
                        {"region", region_word(part.region)},
                        {"centre", measures_value(body.space.to_character(part.hull.centre()))},
                        {"size", measures_value(2 * part.hull.half_size())},
                        {"mass", measure_value(part.mass)}});
    }
    return Value::Dict{
        {"measured", volumes.are_measured},
        {"mass", measure_value(total_mass(volumes))},
        {"centre_of_mass", parts.empty() ? Value() : measures_value(rest_centre_of_mass(body))},
        {"parts", parts}};
}

std::string volumes_as_text(const Body& body) {
    const Volumes& volumes = body.volumes();
    if (volumes.parts.empty()) return {};
    std::vector<std::vector<std::string>> rows{{"volume", "region", "right, forward, up", "size", "kg"}};
    for (const Volume& part : volumes.parts) {
        rows.push_back({printable(body.skeleton().label(part.bone)), region_word(part.region),
                        measures_text(body.space.to_character(part.hull.centre()), ", "),
                        measures_text(2 * part.hull.half_size(), " x "), format_number(part.mass, 2)});
    }
    rows.push_back({"all", "", measures_text(rest_centre_of_mass(body), ", "),
                    volumes.are_measured ? "from the mesh" : "a mannequin's",
                    format_number(total_mass(volumes), 2)});
    return "\n" + align_columns(rows);
}

}  // namespace animspec::cli
