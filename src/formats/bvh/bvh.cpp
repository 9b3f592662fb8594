#include "formats/bvh/bvh.hpp"

#include <algorithm>

#include "formats/bvh/ankles.hpp"
#include "formats/bvh/assemble.hpp"
#include "formats/bvh/level.hpp"
#include "formats/bvh/parse.hpp"
#include "formats/bvh/refit.hpp"
#include "formats/bvh/space.hpp"
#include "formats/bvh/standing.hpp"

namespace animspec::bvh {
namespace {

Contents parse(std::string_view bytes, const Path& path) {
    Scanner scanner(bytes, path);
    Contents contents = read_hierarchy(scanner);
    read_motion(scanner, contents);
    return contents;
}

/// For a motion that has Y up.
void set_upright_rest(Capture& capture, const Subject& subject) {
    if (!subject.zero_pose_is_sound) {
        capture.set_rest(subject.figure ? standing_pose(capture, *subject.figure) : capture.pose_at(0));
    } else if (subject.figure) {
        const Vec3 up = nearest_axis(subject.figure->feet_to_top(capture.skeleton().rest_world()));
        capture.joints.front().bone.rest.rotation = turn_to_y_up(up);
    }
}

/// All the captures of a file share one world, which is judged from the first person in it.
void settle(std::vector<Capture>& captures) {
    std::vector<Subject> subjects(captures.size());
    std::transform(captures.begin(), captures.end(), subjects.begin(), find_subject);
    const auto person = std::find_if(subjects.begin(), subjects.end(),
                                     [](const Subject& subject) { return subject.figure.has_value(); });
    const std::size_t first = person == subjects.end() ? 0 : person - subjects.begin();
    Capture& judged = captures[first];
    const Subject& subject = subjects[first];

    if (subject.figure && is_left_handed(judged, *subject.figure))
        std::for_each(captures.begin(), captures.end(), mirror);
    for (std::size_t i = 0; i < captures.size(); ++i) refit_rotations(captures[i], subjects[i]);
    const auto turn_all = [&](const Quat& turn) {
        for (Capture& capture : captures) turn_motion(capture, turn);
    };
    if (subject.figure) {
        turn_all(turn_to_y_up(find_up(judged, subject)));
        ground_pinned_hips(judged, *subject.figure);
        turn_all(find_levelling(judged, *subject.figure));
    }
    for (std::size_t i = 0; i < captures.size(); ++i) set_upright_rest(captures[i], subjects[i]);

    const double unit = find_unit(judged, subject);
    for (Capture& capture : captures) rescale(capture, unit);

    const double floor = find_floor(judged, subject);
    for (std::size_t i = 0; i < captures.size(); ++i) {
        put_on_floor(captures[i], subjects[i], floor);
        if (const std::optional<Figure>& figure = subjects[i].figure)
            flatten_rigid_feet(captures[i], *figure);
    }
}

}  // namespace

Asset read_asset(std::string_view bytes, const Path& path) {
    Contents contents = parse(bytes, path);
    settle(contents.captures);
    return assemble(std::move(contents.captures), contents.frame_seconds, path.stem().string());
}

}  // namespace animspec::bvh
