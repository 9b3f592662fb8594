#pragma once

#include <vector>

#include "anim/clip.hpp"
#include "anim/place.hpp"

namespace animspec {

/// Where a character as a whole goes, without its sway. Places turn about `Body::standing_point`.
struct Trajectory {
    std::vector<Place> places;  ///< For each frame. Empty if it goes nowhere.
    /// The bone that has this travel in the clip. `kNoBone` if the clip stays in place, and the game must
    /// move it.
    BoneIndex carrier = kNoBone;

    bool is_planned = false;  ///< A gait has stated it, so it need not be read from the clip.

    bool travels() const { return carrier != kNoBone; }

    /// What takes the first pose to the last.
    Place lap() const { return travels() ? places.back() * places.front().inverse() : Place{}; }

    /// The same for points that are measured from the origin.
    Place lap_about(const Vec3& standing_point) const {
        return Place{standing_point} * lap() * Place{-standing_point};
    }

    /// From start to end, as the character sees it at the start.
    Place net() const { return places.empty() ? Place{} : places.front().inverse() * places.back(); }

    double length() const {
        double metres = 0;
        for (std::size_t i = 1; i < places.size(); ++i)
            metres += (places[i].shift - places[i - 1].shift).norm();
        return metres;
    }
};

/// When each foot is on the ground.
struct Contacts {
    std::vector<std::vector<bool>> down;     ///< For each leg and frame.
    std::vector<std::vector<int>> landings;  ///< For each leg, the frames at which it comes down.
    /// How far the ground passes on the way to each frame of a walk in place. Empty for any other clip.
    std::vector<Vec3> pace;

    /// The first and last frame of each time that a leg is down.
    std::vector<std::pair<int, int>> stays_of(std::size_t leg) const {
        std::vector<std::pair<int, int>> stays;
        for (int frame = 0; frame < std::ssize(down[leg]); ++frame) {
            if (!down[leg][frame]) continue;
            if (frame == 0 || !down[leg][frame - 1]) stays.emplace_back(frame, frame);
            stays.back().second = frame;
        }
        return stays;
    }

    Vec3 pace_at(int frame) const { return pace.empty() ? Vec3::Zero() : pace[frame]; }
};

/// The name of a footstep event is this, and then the leg's.
constexpr const char* kFootstep = "footstep_";

/// All of a motion.
struct Take {
    Clip clip;
    Trajectory trajectory;
    Contacts contacts;
    std::vector<Event> events;
};

}  // namespace animspec
