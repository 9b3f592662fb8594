// From a pose back to the numbers that would state it.
#pragma once

#include <optional>
#include <string>

#include "body/hand_shapes.hpp"
#include "compile/compile.hpp"

namespace animspec {

/// The name that suits most rigs: a role's, or a place in a tail or wing, and else the bone's own.
std::string name_in_spec(const Body& body, BoneIndex bone);
bool has_standard_name(const Body& body, BoneIndex bone);

const char* name_of(HandShape shape);

/// Reads poses in the conventions of one clip.
class Readout {
public:
    explicit Readout(const CompiledClip& clip);

    /// The shape that a hand's fingers are nearest to, and by what mean angle they miss it. Nothing if it has
    /// none.
    std::optional<std::pair<HandShape, double>> nearest_shape(const Pose& pose, Side side) const;
    const std::vector<FingerRotation>& fingers(Side side, HandShape shape) const;

    /// Radians and metres. `from` is the local rotation that the angles add to.
    BoneNumbers numbers(BoneIndex bone, const Transform& local, const Quat& from) const;

    /// A length on the rig, as the spec would write it.
    double in_spec(double metres) const { return metres / length_scale_; }

    /// What a pose would state for each bone, in degrees and the spec's lengths, with the place that it is
    /// at.
    Value entries(const Pose& pose, const std::vector<BoneIndex>& bones) const;

private:
    const CompiledClip& clip_;
    const Body& body_;
    double length_scale_;
    std::map<std::pair<Side, HandShape>, std::vector<FingerRotation>> shapes_;
};

struct PlayedFile {
    Compilation compilation;
    std::string rig;
    std::string clip_name;
    bool loops = false;
};
/// Plays "FILE" or "FILE#CLIP" on its own rig, at its own frame rate. `options` get that rig and its project.
PlayedFile play_file(const std::string& reference, CompileOptions& options, Workspace& workspace);

}  // namespace animspec
