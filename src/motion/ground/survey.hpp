// What the poses do with the feet, before ground contact changes anything.
#pragma once

#include <vector>

#include "motion/program.hpp"

namespace animspec {

/// A foot at one moment, in world space. Turns are from rest.
struct FootSample {
    Vec3 ankle;
    Quat turn;
    SolePoints sole;  ///< From the ankle, with the foot unturned and the toes bent as posed.
                      /// The same foot under a body that stays at neutral: what the leg's own poses do.
    Vec3 own_offset;
    Quat own_turn;
};

/// A slide and a turn on level ground.
struct GroundMove {
    Vec3 shift = Vec3::Zero();
    double heading = 0;

    Vec3 apply(const Vec3& point) const { return turn_about(CharacterSpace::up(), heading) * point + shift; }
    Vec3 undo(const Vec3& point) const {
        return turn_about(CharacterSpace::up(), -heading) * (point - shift);
    }
};

struct BodySample {
    Vec3 offset;  ///< From neutral.
    double heading = 0;
    GroundMove root;  ///< Of whatever carries the body.
};

/// Consecutive samples. In a cyclic survey it may run past the last and on from the first.
struct Run {
    int first = 0;
    int count = 0;

    int last() const { return first + count - 1; }
};

struct Survey {
    std::vector<Moment> moments;
    bool cyclic = false;  ///< Then the last frame is left out, since it is the first again.
    int last_frame = 0;
    double fps = 30;
    std::vector<BodySample> body;
    std::vector<std::vector<FootSample>> feet;  ///< For each leg, each moment.

    int size() const { return static_cast<int>(moments.size()); }

    /// An index that may lie before or past the ends of a cyclic survey, brought inside.
    int wrap(int index) const { return (index % size() + size()) % size(); }

    /// The frame of such an index, counting on across the seam.
    int frame_at(int index) const {
        return moments[wrap(index)].frame + (index - wrap(index)) / size() * last_frame;
    }
    double seconds(const Run& run) const { return (frame_at(run.last()) - frame_at(run.first)) / fps; }
    bool holds_start(const Run& run) const { return run.first == 0 || run.last() >= size(); }

    /// The runs in which `flags` has the value `wanted`.
    std::vector<Run> runs(const std::vector<bool>& flags, bool wanted = true) const;
    void fill(std::vector<bool>& flags, const Run& run, bool value) const;
};

Survey survey_feet(const Program& program, const Clip& clip);

}  // namespace animspec
