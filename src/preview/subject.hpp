// What a preview shows: a GLB as it was written, and what is known about its clips.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "body/body.hpp"
#include "body/ground.hpp"
#include "spec/spec.hpp"

namespace animspec::preview {

/// A phase, an event or a warning.
struct Mark {
    std::string label;
    std::string detail;
    int first_frame = 0;
    int last_frame = 0;
    std::vector<std::string> bones;  ///< Those that collide.
};

/// An IK target, a pole or a look's target, at each frame.
struct TargetTrail {
    std::string name;
    std::vector<Vec3> points;  ///< In world space.
    std::vector<double> weights;
};

/// Frames count from the clip's first key.
struct ClipNotes {
    std::string name;
    double fps = 30;
    double start_seconds = 0;
    int last_frame = 0;
    bool loop = false;
    bool phases_arrive = false;  ///< At their poses, so that a frame between two belongs to the earlier.
    Ground ground;
    std::vector<Mark> phases;
    std::vector<Mark> events;
    std::vector<Mark> contacts;  ///< Each is labelled with its leg.
    std::vector<Mark> warnings;
    std::vector<Mark> remarks;  ///< Warnings that have no frame.
    Conventions conventions;    ///< In which the angles of a bone are given. Its `neutral` is set.
    std::vector<TargetTrail> targets;
};

struct Subject {
    std::string title;
    std::string glb;                  ///< Self-contained, and without Draco.
    std::shared_ptr<const Body> rig;  ///< Of `glb`, read back.
    std::vector<ClipNotes> clips;     ///< One for each clip of `glb`, in its order.
    std::size_t chosen_clip = 0;      ///< The one to show first: the spec's own, or the one asked for.
};

}  // namespace animspec::preview
