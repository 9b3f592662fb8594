// `airborne`: the centre of mass flies under gravity, and the legs give and push to meet it.
#include <algorithm>
#include <cmath>

#include "base/lists.hpp"
#include "motion/ground/foot.hpp"
#include "motion/passes.hpp"

namespace animspec {
namespace {

class Flyer {
public:
    Flyer(const Program& program, Clip& clip)
        : program_(program),
          body_(*program.body),
          clip_(clip),
          pose_(body_.skeleton(), clip),
          offsets_(clip.frame_count(), Vec3::Zero()),
          flying_(flying_frames(program)) {}

    void fly() {
        for (const FrameRange& flight : program_.flights) throw_centre(flight);
        for (const FrameRange& flight : program_.flights) {
            crouch_beside(flight.first, -1);
            crouch_beside(flight.last, 1);
        }
        for (const Moment moment : clip_.moments()) move_body(moment);
    }

private:
    Vec3 centre_at(int frame) {
        pose_.go_to({frame});
        const Volumes& volumes = program_.volumes();
        return volumes.parts.empty() ? pose_.position(body_.centre()) : centre_of_mass(volumes, pose_);
    }

    double hips_height(int frame) {
        pose_.go_to({frame});
        return pose_.position(body_.centre()).y();
    }

    void throw_centre(const FrameRange& flight) {
        const Vec3 from = centre_at(flight.first);
        const Vec3 to = centre_at(flight.last);
        for (int frame = flight.first + 1; frame < flight.last; ++frame) {
            const double since = (frame - flight.first) / program_.fps;
            const double until = (flight.last - frame) / program_.fps;
            offsets_[frame] = from + since / (since + until) * (to - from) +
                              kGravity * since * until / 2 * CharacterSpace::up() - centre_at(frame);
        }
    }

    /// Poses ease into their keys, so left alone the hips would halt just as they leave the ground or meet
    /// it. They are kept low until a steady push from the deepest crouch gives the speed of the flight.
    void crouch_beside(int edge, int way) {
        constexpr double kHardestLeap = 3 * kGravity;
        constexpr double kSearchSeconds = 0.5;
        constexpr double kEaseSeconds = 0.25;
        const double top = hips_height(edge);
        const double speed = (hips_height(edge - way) + offsets_[edge - way].y() - top) * program_.fps;
        if (speed <= 0 || body_.legs.empty()) return;
        std::vector<double> depths{0};
        for (int frame = edge + way; frame >= 0 && frame <= clip_.last_frame() && !flying_[frame] &&
                                     std::abs(frame - edge) <= 2 * kSearchSeconds * program_.fps;
             frame += way)
            depths.push_back(top - hips_height(frame));
        const double room = static_cast<double>(depths.size() - 1) / program_.fps;
        const auto searched =
            std::min<std::ptrdiff_t>(std::ssize(depths), std::lround(kSearchSeconds * program_.fps) + 1);
        const auto deepest = std::max_element(depths.begin(), depths.begin() + searched);
        const double depth =
            std::max(*deepest, std::min(speed * speed / (2 * kHardestLeap), 0.3 * body_.hip_height));
        const double push_seconds = 2 * depth / speed;
        const double bottom = std::min(
            std::max(push_seconds, static_cast<double>(deepest - depths.begin()) / program_.fps), room / 2);
        for (int k = 1; k + 1 < std::ssize(depths); ++k) {
            const double seconds = k / program_.fps;
            const double wanted = depth * (1 - std::pow(std::max(1 - seconds / push_seconds, 0.0), 2));
            const double fade = 1 - smoothstep((seconds - bottom) / std::min(kEaseSeconds, room - bottom));
            double& offset = offsets_[edge + way * k].y();
            const double posed = seconds > bottom ? std::max(depths[k], *deepest) : depths[k];
            offset = std::min(offset, -fade * std::max(wanted - posed, 0.0));
        }
    }

    void move_body(Moment moment) {
        const Vec3& offset = offsets_[moment.frame];
        if (offset.isZero()) return;
        pose_.go_to(moment);
        const std::vector<Foot> planted =
            collect<Foot>(body_.legs, [this](const Leg& leg) { return foot_in(pose_, leg); });
        pose_.move(body_.centre(), offset);
        for (std::size_t index = 0; index < planted.size(); ++index) {
            const Leg& leg = body_.legs[index];
            Foot foot = flying_[moment.frame] ? foot_in(pose_, leg) : planted[index];
            const double sunk = -program_.ground.clearance(sole_of(body_, leg, foot));
            if (flying_[moment.frame] && sunk <= 0) continue;
            if (flying_[moment.frame]) foot.ankle.y() += sunk;
            put_foot(pose_, leg, foot, 0, program_.plays_a_source);
        }
    }

    const Program& program_;
    const Body& body_;
    Clip& clip_;
    PoseEditor pose_;
    std::vector<Vec3> offsets_;  ///< Of the hips, at each frame.
    std::vector<bool> flying_;
};

std::optional<std::string> fault_of(const Binder& binder, const FrameRange& flight) {
    if (binder.spec.gait) return R"(a gait has its own flights; join it to a jump with a "sequence")";
    if (flight.first < 0 || flight.last > binder.program.last_frame)
        return "a flight lies within the clip, from frame 0 to " + std::to_string(binder.program.last_frame);
    if (flight.last - flight.first < 2) return "a flight lands two frames or more after it takes off";
    const auto overlaps = [&flight](const FrameRange& other) {
        return flight.first < other.last && other.first < flight.last;
    };
    if (std::ranges::any_of(binder.program.flights, overlaps)) return "this flight overlaps another";
    return std::nullopt;
}

}  // namespace

std::vector<bool> flying_frames(const Program& program) {
    std::vector<bool> flying(program.last_frame + 1);
    for (const FrameRange& flight : program.flights)
        std::fill(flying.begin() + flight.first + 1, flying.begin() + flight.last, true);
    return flying;
}

Pass flight_pass(Binder& binder) {
    for (const auto& [flight, origin] : binder.spec.airborne) {
        if (binder.body.centre() == kNoBone) {
            binder.diagnostics.add(Code::InvalidRig, origin,
                                   "a flight needs hips, and none were found on this rig",
                                   R"(name the bone in "bone_map", as "Hips")");
        } else if (const std::optional<std::string> fault = fault_of(binder, flight)) {
            binder.diagnostics.add(Code::InvalidValue, origin, *fault);
        } else {
            binder.program.flights.push_back(flight);
        }
    }
    if (binder.program.flights.empty()) return {};
    return [](const Program& program, Take& take) { Flyer(program, take.clip).fly(); };
}

}  // namespace animspec
