#include "motion/ground/step.hpp"

#include <algorithm>
#include <cmath>

#include "anim/world_turn.hpp"
#include "motion/gait/footwork.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

// The hips may go this far over planted feet. For hips at 0.95 m.
constexpr double kLeanWithoutAStep = 0.18;
constexpr double kTwistWithoutAStep = radians(40);

std::vector<Place> places_of_hips(const Body& body, const Neutral& neutral, const Clip& clip) {
    std::vector<Place> places;
    PoseView pose(body.skeleton(), clip);
    double heading = 0;
    for (const Moment moment : clip.frames()) {
        pose.go_to(moment);
        const Vec3 right = horizontal(turn_since(neutral.world, pose, body.pelvis) * body.space.right());
        if (right.norm() > 0.3)
            heading += wrap_angle(signed_angle(body.space.right(), right, CharacterSpace::up()) - heading);
        places.push_back(
            {horizontal(pose.position(body.pelvis) - neutral.world[body.pelvis].position), heading});
    }
    return places;
}

/// Tells the moves of the hips that the feet follow from the leans that they do not.
class MoveFinder {
public:
    MoveFinder(const Body& body, std::vector<Place> hips) : scale_(body.scale()), hips_(std::move(hips)) {}

    std::vector<Place> places_of_feet(bool is_cyclic) const {
        const Place start = strain(Place{}, hips_.front()) > 2 ? hips_.front() : Place{};
        std::vector<Place> places(hips_.size(), start);
        int settled = 0;
        int last_start = -1;
        for (int frame = 1; frame <= last(); ++frame) {
            const Place from = places[settled];
            places[frame] = from;
            if (strain(from, hips_[frame]) <= 1) continue;
            last_start = start_of_move(frame, settled);
            settled = end_of_move(frame);
            follow(last_start, settled, hips_[settled], places);
            frame = settled;
        }
        if (!is_cyclic || last_start < 0) return places;
        const Place closing = hips_.back() * hips_.front().inverse() * start;
        const int end = strain(hips_[settled], hips_.back()) > 0.1 ? last() : settled;
        follow(last_start, end, closing, places);
        std::fill(places.begin() + end, places.end(), closing);
        return places;
    }

private:
    int last() const { return static_cast<int>(hips_.size()) - 1; }

    /// A way from one place to another, in which 1 is the furthest lean or twist.
    Vec3 way(const Place& from, const Place& to) const {
        return (to.shift - from.shift) / (kLeanWithoutAStep * scale_) +
               (to.heading - from.heading) / kTwistWithoutAStep * CharacterSpace::up();
    }
    double strain(const Place& from, const Place& to) const { return way(from, to).norm(); }
    Vec3 step_to(int frame) const { return way(hips_[frame - 1], hips_[frame]); }

    /// A move lasts until the hips stop or turn back.
    bool goes_on(int frame) const { return step_to(frame).dot(step_to(frame + 1)) > 1e-8; }

    int start_of_move(int frame, int earliest) const {
        while (frame - 1 > earliest && goes_on(frame - 1)) --frame;
        return frame - 1;
    }

    int end_of_move(int frame) const {
        while (frame < last() && goes_on(frame)) ++frame;
        return frame;
    }

    /// The feet go with the hips, and make up on the way for any lean that those began or end with.
    void follow(int first, int end, const Place& goal, std::vector<Place>& places) const {
        const auto less = [](const Place& one, const Place& other) {
            return Place{one.shift - other.shift, one.heading - other.heading};
        };
        const Place lean_before = less(hips_[first], places[first]);
        const Place lean_after = less(hips_[end], goal);
        std::vector<double> gone{0};
        for (int frame = first + 1; frame <= end; ++frame)
            gone.push_back(gone.back() + step_to(frame).norm() + 1e-12);
        for (int frame = first + 1; frame <= end; ++frame)
            places[frame] =
                less(hips_[frame], blend(lean_before, lean_after, gone[frame - first] / gone.back()));
    }

    double scale_;
    std::vector<Place> hips_;
};

Course course_on_the_ground(const std::vector<Place>& places, const std::vector<bool>& flying,
                            bool is_cyclic) {
    const int last = static_cast<int>(places.size()) - 1;
    Course course{{places.front()}, {}, is_cyclic};
    std::vector<bool> moves;
    for (int frame = 1; frame <= last; ++frame) {
        const Place step = places[frame - 1].inverse() * places[frame];
        moves.push_back(!flying[frame - 1] && !flying[frame] &&
                        step.shift.norm() + std::abs(step.heading) > 1e-9);
        course.places.push_back(course.places.back() * (moves.back() ? step : Place{}));
    }
    for (int frame = 0; frame <= last; ++frame) {
        const bool is_end = frame == 0 || frame == last;
        course.rests.push_back(is_end ? !(is_cyclic && moves.front() && moves.back())
                                      : !(moves[frame - 1] && moves[frame]));
    }
    return course;
}

}  // namespace

Stepper::Stepper(const Body& body, const Neutral& neutral, const Clip& clip, bool is_cyclic,
                 const std::vector<bool>& flying)
    : body_(body),
      places_(MoveFinder(body, places_of_hips(body, neutral, clip)).places_of_feet(is_cyclic)),
      plan_(plan_footsteps(Walker(body), course_on_the_ground(places_, flying, is_cyclic),
                           {.fps = clip.fps, .ground = {.level = body.ground}})) {}

Clip Stepper::on_the_spot(Clip clip) const {
    const Skeleton& skeleton = body_.skeleton();
    PoseEditor pose(skeleton, clip);
    for (const Moment moment : clip.moments()) {
        pose.go_to(moment);
        move_rigidly(body_, body_.pelvis, places_[moment.frame].inverse(), pose);
        const WorldTransform pelvis = pose.world(body_.pelvis);
        for (BoneIndex bone = skeleton.parent(body_.pelvis); bone != kNoBone; bone = skeleton.parent(bone))
            pose.set_local(bone, skeleton[bone].rest);
        pose.set_world_rotation(body_.pelvis, pelvis.rotation);
        pose.move(body_.pelvis, pelvis.position - pose.position(body_.pelvis));
    }
    return clip;
}

void Stepper::carry_feet(const Clip& clip, Footing& footing) const {
    const Survey& survey = footing.survey;
    for (std::size_t leg = 0; leg < footing.feet.size(); ++leg) {
        const Footwork footwork(plan_, leg);
        const std::vector<Foot> steps = footwork.track({.vigour = 0.8});
        for (int i = 0; i < survey.size(); ++i) {
            const int frame = survey.moments[i].frame;
            const double sample = frame + plan_.course.margin;
            const Place place = footwork.place_at(sample);
            const Place flown =
                about(body_.standing_point(), places_[frame]) * plan_.carrying(sample).inverse();
            // The step rolls a foot that points as at rest, and the poses may have turned this one.
            Foot& foot = footing.feet[leg][i];
            const Quat posed = turn_about(CharacterSpace::up(), heading_of(foot.turn));
            const Foot& step = steps[frame];
            foot = flown *
                   Foot{place.apply(foot.ankle) + posed * (step.ankle - place.apply(body_.legs[leg].ankle)),
                        posed * step.turn * posed.conjugate() * foot.turn, step.bend * foot.bend};
            if (sample > plan_.stances[leg][plan_.stance_at(leg, sample)].lifts)
                footing.planted[leg][i] = false;
        }
    }
    std::vector<double> stepping;
    Feet under_hips = footing.feet;
    for (int i = 0; i < survey.size(); ++i) {
        stepping.push_back(plan_.beat_at_frame(survey.moments[i].frame).activity);
        for (std::vector<Foot>& foot : under_hips) foot[i].ankle.y() -= footing.rise[i];
    }
    // What a stand needs is left to ground contact, so that it is the same with steps and without.
    const std::vector<double> drops = drops_to_reach(body_, clip, survey, under_hips, stepping);
    for (int i = 0; i < survey.size(); ++i) footing.rise[i] -= stepping[i] * drops[i];
}

}  // namespace animspec
