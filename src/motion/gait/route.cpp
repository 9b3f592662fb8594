#include "motion/gait/route.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "motion/gait/path.hpp"
#include "solve/series.hpp"

namespace animspec {
namespace {

/// The most that feet get from the ground, in units of gravity.
constexpr double kHardestPush = 1.3;
constexpr double kHardestCorner = 0.8;
/// The same for wings, at a bank of 60 degrees.
constexpr double kSteepestBank = 1.7;
/// Radians in the legs' unit of time.
constexpr double kFastestTurn = 1.5;

std::string rounded_down(double number) {
    return format_number(std::floor(number * 100) / 100);
}

class RouteBinder {
public:
    /// One of `walker` and `pace` is null.
    RouteBinder(Binder& binder, const Walker* walker, const Pace* pace)
        : binder_(binder),
          spec_(*binder.spec.gait),
          walker_(walker),
          pace_(pace),
          size_(walker != nullptr ? walker->leg : pace->size),
          ground_(binder.program.ground),
          fps_(binder.program.fps),
          direction_(turn_about(CharacterSpace::up(), radians(spec_.direction_deg)) *
                     binder.body.space.forward),
          turn_(spec_.turn_deg ? radians(spec_.turn_deg->value) : 0) {}

    std::optional<Route> bind() {
        if (!stairs_fit() || !read_path() || !keys_are_gentle() ||
            !bind_length(binder_, length(), spec_.origin))
            return std::nullopt;
        last_ = binder_.program.last_frame;
        set_speeds();
        if (!fit_path() || !fit_loop_to_stairs() || !speed_fits()) return std::nullopt;
        Route route{course(), spec_.speed_keys.empty() && !path_ && !on_stairs() && !turns_and_stops(),
                    speeds_, distances_};
        route.course.cyclic = route.is_steady || binder_.program.loop;
        if (!turns_fit(route.course)) return std::nullopt;
        return route;
    }

private:
    bool refuse(const Origin& origin, std::string message, std::string help) {
        binder_.diagnostics.add(Code::InvalidValue, origin, std::move(message), std::move(help));
        return false;
    }

    std::string in_spec(double metres) const { return rounded_down(metres / binder_.length(1)); }
    Origin origin_of_speed() const { return spec_.speed ? spec_.speed->origin : spec_.origin; }
    double hardest_corner() const { return spec_.type == GaitType::Fly ? kSteepestBank : kHardestCorner; }
    bool on_stairs() const { return ground_.stair_rise != 0; }
    bool is_on_the_spot() const { return spec_.speed && spec_.speed->value == 0; }
    bool turns_and_stops() const { return is_on_the_spot() && turn_ != 0 && !binder_.program.loop; }

    GaitMix mix_at(double speed) const {
        return pure_gait(spec_.type == GaitType::Auto ? walker_->gait_for(speed) : spec_.type);
    }

    /// The way of travel, as the hips see it.
    Vec3 stepping_direction(double speed) const {
        return turn_about(CharacterSpace::up(), -walker_->hips_turn(mix_at(speed), speed * direction_)) *
               direction_;
    }

    double steady_speed() const {
        if (spec_.speed) return binder_.length(spec_.speed->value);
        if (pace_ != nullptr) return pace_->usual_speed;
        const double usual = walker_->usual_speed(spec_.type) *
                             std::lerp(1, 0.6, std::abs(direction_.dot(binder_.body.space.right())));
        if (on_stairs())
            return std::min(usual,
                            2 * ground_.stair_run * walker_->cadence(mix_at(usual), usual * direction_));
        if (!binder_.spec.duration_frames || !is_one_cycle(spec_, ground_)) return usual;
        return usual / walker_->cadence(mix_at(usual), usual * stepping_direction(usual)) * fps_ /
               binder_.spec.duration_frames->value;
    }

    bool stairs_fit() {
        if (!on_stairs()) return true;
        const Origin origin = binder_.spec.ground->origin / "stairs";
        if (pace_ != nullptr)
            return refuse(origin.key(), "stairs are for a gait that takes steps", R"(remove "stairs")");
        const Sole& sole = binder_.body.legs.front().sole;
        const double shortest =
            std::max((sole.toe_tip - sole.heel).norm() / 4, std::abs(ground_.stair_rise) * 0.7);
        if (std::abs(ground_.stair_rise) > walker_->tallest_stair())
            return refuse(
                origin / "rise",
                "these legs can take stairs that rise or fall by up to " + in_spec(walker_->tallest_stair()) +
                    " m",
                "lower \"rise\", or scale the spec to the rig with \"conventions\": {\"hip_height\": 0.95}");
        return ground_.stair_run >= shortest ||
               refuse(origin / "run",
                      "these feet need treads of " + in_spec(shortest + binder_.length(0.01)) +
                          " m or more on such stairs",
                      "lengthen \"run\"");
    }

    bool read_path() {
        if (!spec_.path) return true;
        std::vector<Vec3> points{Vec3::Zero()};
        written_points_ = {0};
        for (std::size_t i = 0; i < spec_.path->value.size(); ++i) {
            const auto [right, forward] = spec_.path->value[i];
            const Vec3 point =
                binder_.body.space.to_world({binder_.length(right), binder_.length(forward), 0});
            if ((point - points.back()).norm() < 1e-4 * size_) continue;
            points.push_back(point);
            written_points_.push_back(i);
        }
        if (points.size() < 2)
            return refuse(spec_.path->origin, "this path goes nowhere",
                          "it starts at [0, 0]; add a point to walk to");
        if (is_on_the_spot())
            return refuse(origin_of_speed(), "at a speed of 0, it never gets along its path",
                          "raise the speed");
        path_.emplace(points, direction_,
                      binder_.program.loop && points.size() > 2 && points.back().isZero());
        return true;
    }

    bool keys_are_gentle() {
        const double most = kHardestPush * kGravity;
        for (std::size_t i = 1; i < spec_.speed_keys.size(); ++i) {
            const NumberKey& from = spec_.speed_keys[i - 1];
            const NumberKey& to = spec_.speed_keys[i];
            const double frames =
                std::ceil(binder_.length(std::abs(to.value - from.value)) / most * fps_ - 1e-9);
            if (to.frame - from.frame < frames)
                return refuse(to.origin,
                              "it takes " + format_number(frames, 0) +
                                  " frames or more for this change of speed, and it has " +
                                  std::to_string(to.frame - from.frame),
                              "move the keys apart");
        }
        return true;
    }

    /// In frames.
    double length() const {
        if (binder_.spec.duration_frames) return binder_.spec.duration_frames->value;
        if (!spec_.speed_keys.empty() && spec_.speed_keys.back().frame > 0)
            return spec_.speed_keys.back().frame;
        const double speed =
            spec_.speed_keys.empty() ? steady_speed() : binder_.length(spec_.speed_keys[0].value);
        if (path_ && speed > 0) return path_->length() / speed * fps_;
        if (on_stairs() && speed > 0 && walker_->most_treads(ground_) > 0)
            return 2 * walker_->treads_in_a_step(ground_, mix_at(speed), speed * direction_) *
                   ground_.stair_run / speed * fps_;
        if (pace_ != nullptr) return std::max(fps_ / pace_->cadence(speed), 4.0);
        const double cycle = fps_ / walker_->cadence(mix_at(speed), speed * stepping_direction(speed));
        if (is_on_the_spot())
            return 0.85 * cycle * std::max(std::ceil(std::abs(turn_) / walker_->most_turn()), 1.0);
        return std::max(cycle, 4.0);
    }

    void set_speeds() {
        const std::vector<NumberKey>& keys = spec_.speed_keys;
        speeds_.assign(last_ + 1, keys.empty() ? steady_speed() : 0);
        for (int frame = 0; frame <= last_ && !keys.empty(); ++frame)
            speeds_[frame] = binder_.length(value_at(keys, frame));
        distances_ = {0};
        for (int frame = 1; frame <= last_; ++frame)
            distances_.push_back(distances_.back() + (speeds_[frame - 1] + speeds_[frame]) / 2 / fps_);
    }

    void scale_to(double distance) {
        const double scale = distance / distances_.back();
        for (double& speed : speeds_) speed *= scale;
        for (double& gone : distances_) gone *= scale;
    }

    bool fit_path() {
        if (!path_) return true;
        if (distances_.back() == 0)
            return refuse(spec_.origin / "speed", "at a speed of 0, it never gets along its path",
                          "raise the speed");
        const double frames = path_->length() / distances_.back() * last_;
        if (spec_.speed && std::abs(frames - last_) > std::max(0.02 * last_, 1.0))
            return refuse(origin_of_speed(),
                          "at this speed, the path of " + in_spec(path_->length()) + " m takes " +
                              format_number(frames, 0) + " frames, and not " + std::to_string(last_),
                          R"(give "speed" or "duration_frames", and leave the other out)");
        scale_to(path_->length());
        return true;
    }

    /// It must end on the stairs as it began.
    bool fit_loop_to_stairs() {
        const double along = std::abs(direction_.dot(ground_.stairs_direction));
        if (!on_stairs() || !binder_.program.loop || distances_.back() * along < 1e-6) return true;
        if (path_ || turn_ != 0)
            return refuse(spec_.origin.key(), "a loop on stairs cannot turn, or follow a path",
                          R"(remove "loop")");
        const double tread = ground_.stair_run / along;
        const double whole = tread * std::max(std::round(distances_.back() / tread), 1.0);
        if (std::abs(whole / distances_.back() - 1) > 0.05)
            return refuse(origin_of_speed(),
                          "a loop on stairs must cover whole treads, as it would at " +
                              in_spec(whole * fps_ / last_) + " m/s",
                          R"(change the speed, or leave out "duration_frames")");
        scale_to(whole);
        return true;
    }

    bool speed_fits() {
        if (pace_ != nullptr) return true;
        const double fastest = std::ranges::max(speeds_);
        const GaitMix mix = mix_at(fastest);
        double stride = walker_->longest_stride(mix, stepping_direction(fastest));
        if (binder_.spec.duration_frames && is_one_cycle(spec_, ground_)) {
            return fastest <= stride * fps_ / last_ ||
                   refuse(
                       origin_of_speed(),
                       "in a cycle of " + count_of(last_, "frame") + ", these legs can go from 0 to " +
                           in_spec(stride * fps_ / last_) + " m/s",
                       R"(lower the speed, shorten or leave out "duration_frames", or for as many steps as it takes, write "type": "auto")");
        }
        if (on_stairs() && walker_->most_treads(ground_) > 0)
            stride = std::min(stride, 2 * walker_->most_treads(ground_) * ground_.stair_run);
        const double top = stride * walker_->top_cadence(mix);
        return fastest <= top ||
               refuse(spec_.speed_keys.empty()
                          ? origin_of_speed()
                          : std::ranges::max(spec_.speed_keys, {}, &NumberKey::value).origin,
                      "in this gait, these legs can go from 0 to " + in_spec(top) + " m/s, and not " +
                          in_spec(fastest),
                      path_ ? "lower the speed, give the path more frames, or choose a faster gait"
                            : "lower the speed, or choose a faster gait");
    }

    /// It turns as it goes or, if it goes nowhere, as time does.
    double heading_at(int frame) const {
        if (distances_.back() > 0) return turn_ * distances_[frame] / distances_.back();
        const double share = static_cast<double>(frame) / last_;
        return turn_ * (binder_.program.loop ? share : smoothstep(share));
    }

    bool rests_at(int frame) const {
        if (distances_.back() == 0 && turn_ != 0)
            return !binder_.program.loop && (frame == 0 || frame == last_);
        return !spec_.speed_keys.empty() && speeds_[frame] == 0;
    }

    Course course() const {
        Course course;
        for (int frame = 0; frame <= last_; ++frame) {
            course.rests.push_back(rests_at(frame));
            if (path_ || frame == 0) {
                course.places.push_back(path_ ? path_->at(distances_[frame]) : Place{});
                continue;
            }
            const Place before = course.places.back();
            const Quat midway = turn_about(CharacterSpace::up(), (before.heading + heading_at(frame)) / 2);
            course.places.push_back(
                {before.shift + midway * direction_ * (distances_[frame] - distances_[frame - 1]),
                 heading_at(frame)});
        }
        return course;
    }

    bool turns_fit(const Course& course) {
        double worst = 0;
        int worst_frame = 0;
        double rate_there = 0;
        for (int frame = 1; frame <= last_; ++frame) {
            const double rate =
                std::abs(course.places[frame].heading - course.places[frame - 1].heading) * fps_;
            const double excess = std::max(rate * std::sqrt(size_ / kGravity) / kFastestTurn,
                                           rate * speeds_[frame] / (hardest_corner() * kGravity));
            if (excess <= worst) continue;
            worst = excess;
            worst_frame = frame;
            rate_there = rate;
        }
        if (worst <= 1) return true;
        if (!path_)
            return refuse(spec_.turn_deg->origin,
                          "in " + count_of(last_, "frame") + " at this speed, it can turn by up to " +
                              format_number(std::floor(degrees(std::abs(turn_)) / worst), 0) +
                              " degrees either way",
                          "turn less, or give it more frames");
        const double radius = speeds_[worst_frame] / rate_there;
        const double top = std::min(radius * kFastestTurn / std::sqrt(size_ / kGravity),
                                    std::sqrt(radius * hardest_corner() * kGravity));
        return refuse(spec_.path->origin / written_points_[path_->point_near(distances_[worst_frame])],
                      "the path bends here with a radius of " + in_spec(radius) +
                          " m, which it can take at up to " + in_spec(top) + " m/s",
                      "go slower, or widen the bend to a radius of " +
                          in_spec(radius * worst + binder_.length(0.01)) + " m or more");
    }

    Binder& binder_;
    const GaitSpec& spec_;
    const Walker* walker_;
    const Pace* pace_;
    double size_;
    const Ground& ground_;
    double fps_;
    Vec3 direction_;
    double turn_;
    int last_ = 1;
    std::optional<SmoothPath> path_;
    std::vector<std::size_t> written_points_;  ///< For each of its points, the one in the spec.
    std::vector<double> speeds_;               ///< For each frame.
    std::vector<double> distances_;
};

}  // namespace

bool is_one_cycle(const GaitSpec& spec, const Ground& ground) {
    return spec.type != GaitType::Auto && spec.speed_keys.empty() && !spec.path &&
           (!spec.turn_deg || spec.turn_deg->value == 0) && ground.stair_rise == 0;
}

std::optional<Route> bind_route(Binder& binder, const Walker& walker) {
    return RouteBinder(binder, &walker, nullptr).bind();
}

std::optional<Route> bind_route(Binder& binder, const Pace& pace) {
    return RouteBinder(binder, nullptr, &pace).bind();
}

}  // namespace animspec
