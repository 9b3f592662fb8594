#include "formats/bvh/bvh.hpp"

#include <algorithm>

#include "formats/bvh/assemble.hpp"
#include "formats/bvh/parse.hpp"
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

/// Turns the motion from `up` to Y, and gives it an upright rest pose.
void stand_up(Capture& capture, const Subject& subject, const Vec3& up) {
    turn_motion(capture, turn_between(up, Vec3::UnitY()));
    if (!subject.zero_pose_is_sound) {
        capture.set_rest(subject.figure ? standing_pose(capture, *subject.figure) : capture.pose_at(0));
        return;
    }
    const Vec3 zero_up =
        subject.figure ? nearest_axis(subject.figure->feet_to_top(capture.skeleton().rest_world())) : up;
    capture.joints.front().bone.rest.rotation = turn_between(zero_up, Vec3::UnitY());
}

/// All the captures of a file share one world, which is judged from the first person in it.
void settle(std::vector<Capture>& captures) {
    std::vector<Subject> subjects(captures.size());
    std::transform(captures.begin(), captures.end(), subjects.begin(), find_subject);
    const auto person = std::find_if(subjects.begin(), subjects.end(),
                                     [](const Subject& subject) { return subject.figure.has_value(); });
    const std::size_t judge = person == subjects.end() ? 0 : person - subjects.begin();

    const Vec3 up = find_up(captures[judge], subjects[judge]);
    for (std::size_t i = 0; i < captures.size(); ++i) stand_up(captures[i], subjects[i], up);
    const double unit = find_unit(captures[judge], subjects[judge]);
    for (Capture& capture : captures) rescale(capture, unit);
    if (const std::optional<Figure>& figure = subjects[judge].figure)
        ground_pinned_hips(captures[judge], *figure);
    const double floor = find_floor(captures[judge], subjects[judge]);
    for (std::size_t i = 0; i < captures.size(); ++i) put_on_floor(captures[i], subjects[i], floor);
}

}  // namespace

Asset read_asset(std::string_view bytes, const Path& path) {
    Contents contents = parse(bytes, path);
    settle(contents.captures);
    return assemble(std::move(contents.captures), contents.frame_seconds, path.stem().string());
}

}  // namespace animspec::bvh
