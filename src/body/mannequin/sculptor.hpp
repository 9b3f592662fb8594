// Mannequins are made of one primitive: a closed surface through a row of oval cross-sections.
#pragma once

#include <array>
#include <vector>

#include "body/mannequin.hpp"

namespace animspec::figure {

enum class Paint { Body, Joint, Left, Right, Mark };

/// Where a shape lies. Its sections are stacked along `axis`, and their depth is toward `front`.
struct Frame {
    /// `toward` is made perpendicular to `along`. Neither need have unit length.
    Frame(const Vec3& at, const Vec3& along, const Vec3& toward);

    Vec3 point(double sideways, double along, double frontward) const {
        return origin + sideways * side + along * axis + frontward * front;
    }

    Vec3 origin;
    Vec3 axis;
    Vec3 front;
    Vec3 side;
};

/// An oval cross-section. The first and last of a shape are the points that close it, and have no size.
struct Section {
    double along = 0;
    double half_width = 0;
    double half_depth = 0;
    double shift = 0;  ///< Of its centre, toward the front.
};

using Profile = std::vector<Section>;

/// `profile` with its measures multiplied, for a shape that is drawn at unit size.
Profile scaled(Profile profile, double length, double width, double depth);

/// The bones that a shape follows.
struct Skin {
    /// From `along` onward the shape follows `bone`, fading in from `blend` before that to `blend` after.
    struct Handover {
        BoneIndex bone = 0;
        double along = 0;
        double blend = 0;
    };

    BoneIndex bone = 0;
    std::vector<Handover> handovers;
};

/// The number of vertices around a section.
enum class Detail { Facets = 4, Least = 6, Low = 8, Medium = 12, High = 16 };

/// Collects shapes into one surface for each paint.
class Sculptor {
public:
    /// Whatever would reach below this height, 0 at first, is pressed flat onto it.
    void set_floor(double height) { floor_ = height; }

    void loft(Paint paint, const Skin& skin, const Frame& frame, const Profile& profile, Detail detail);

    /// An ellipsoid about the frame's origin. `radii` are along its side, axis and front.
    void egg(Paint paint, BoneIndex bone, const Frame& frame, const Vec3& radii, Detail detail);
    void ball(Paint paint, BoneIndex bone, const Vec3& centre, double radius, Detail detail);

    /// The surfaces that are not empty.
    std::vector<Surface> finish() &&;

private:
    double floor_ = 0;
    std::array<Surface, 5> surfaces_;
    std::vector<Vec3> grid_;  ///< The shape in hand, kept for its memory.
};

}  // namespace animspec::figure
