#include "body/mannequin/parts.hpp"

#include <algorithm>
#include <cmath>

namespace animspec::figure {

Segment::Segment(const Skeleton& skeleton, BoneIndex index)
    : bone(index),
      head(skeleton.rest_position(index)),
      tail(skeleton.rest_world()[index].point_to_world(skeleton[index].tail.value_or(Vec3::Zero()))) {}

void add_limb(Sculptor& sculptor, Paint paint, const Segment& segment, const Girth& girth, Detail detail) {
    const double length = segment.length();
    const double start = std::min(girth.near, 0.25 * length);
    const double end = std::min(girth.far, 0.25 * length);
    const auto round = [](double along, double radius) { return Section{along, radius, radius}; };
    const Profile profile{round(0.1 * start, 0),
                          round(0.3 * start, 0.75 * girth.near),
                          round(0.85 * start, girth.near),
                          round(0.35 * length, girth.belly),
                          round(0.62 * length, 0.55 * girth.belly + 0.45 * girth.far),
                          round(length - 0.85 * end, girth.far),
                          round(length - 0.35 * end, 0.78 * girth.far),
                          round(length, 0)};
    const bool lies_lengthwise = std::abs(segment.direction().z()) > 0.9;
    sculptor.loft(paint, {segment.bone}, segment.frame(lies_lengthwise ? Vec3::UnitY() : Vec3::UnitZ()),
                  profile, detail);
}

void add_head(Sculptor& sculptor, BoneIndex bone, const Frame& frame, double height) {
    const Profile skull{{0, 0, 0, 0.2},           {0.03, 0.12, 0.14, 0.19},
                        {0.13, 0.22, 0.27, 0.12}, {0.3, 0.295, 0.36, 0.06},
                        {0.5, 0.335, 0.41, 0.02}, {0.68, 0.34, 0.415, 0.01},
                        {0.83, 0.29, 0.355, 0},   {0.93, 0.205, 0.25, 0},
                        {0.985, 0.1, 0.12, 0},    {1, 0, 0, 0}};
    const Profile visor{{0.42, 0, 0, 0.15},       {0.43, 0.285, 0.27, 0.16},  {0.46, 0.305, 0.3, 0.16},
                        {0.62, 0.312, 0.3, 0.16}, {0.65, 0.297, 0.275, 0.16}, {0.66, 0, 0, 0.15}};
    sculptor.loft(Paint::Body, {bone}, frame, scaled(skull, height, height, height), Detail::High);
    sculptor.loft(Paint::Joint, {bone}, frame, scaled(visor, height, height, height), Detail::High);
}

void add_animal_head(Sculptor& sculptor, BoneIndex bone, const Frame& frame, double length, double radius) {
    const Profile skull{{-0.24, 0, 0},
                        {-0.19, 0.5, 0.52},
                        {-0.05, 0.88, 0.9},
                        {0.15, 1, 1},
                        {0.35, 0.88, 0.9},
                        {0.5, 0.6, 0.62, -0.15},
                        {0.7, 0.48, 0.47, -0.24},
                        {0.92, 0.42, 0.39, -0.25},
                        {0.98, 0.26, 0.25, -0.24},
                        {1, 0, 0, -0.22}};
    sculptor.loft(Paint::Body, {bone}, frame, scaled(skull, length, radius, radius), Detail::High);
    sculptor.ball(Paint::Joint, bone, frame.point(0, 0.97 * length, -0.04 * radius), 0.23 * radius,
                  Detail::Low);
    for (const double side : {-1.0, 1.0}) {
        const Vec3 eye = frame.point(0.48 * side * radius, 0.41 * length, 0.46 * radius);
        sculptor.ball(Paint::Joint, bone, eye, 0.17 * radius, Detail::Low);
    }
}

void add_hand(Sculptor& sculptor, Paint paint, BoneIndex bone, const Frame& frame, double length,
              const Vec3& palm) {
    // Seen from the palm's side, so that a shift curls the fingers.
    const Profile mitten{{0.04, 0, 0},         {0.09, 0.14, 0.09},        {0.27, 0.225, 0.115},
                         {0.52, 0.245, 0.095}, {0.76, 0.22, 0.075, 0.04}, {0.94, 0.155, 0.055, 0.11},
                         {1, 0, 0, 0.14}};
    sculptor.loft(paint, {bone}, {frame.origin, frame.axis, palm}, scaled(mitten, length, length, length),
                  Detail::Medium);
    const Profile thumb{{0, 0, 0}, {0.08, 0.09, 0.09}, {0.3, 0.07, 0.07}, {0.46, 0.055, 0.055}, {0.51, 0, 0}};
    const Frame thumb_frame(frame.point(0, 0.17 * length, 0.07 * length),
                            0.72 * frame.axis + 0.62 * frame.front + 0.3 * palm, palm);
    sculptor.loft(paint, {bone}, thumb_frame, scaled(thumb, length, length, length), Detail::Low);
}

void add_shoe(Sculptor& sculptor, Paint paint, BoneIndex foot, BoneIndex toe, const Vec3& heel,
              const Vec3& forward, const Vec3& size) {
    // Each oval dips below the floor, which flattens it into the sole.
    const auto dome = [](double along, double width, double height) {
        return Section{along, width / 2, 0.75 * height, 0.25 * height};
    };
    const Profile shoe{dome(0, 0, 0),
                       dome(0.015, 0.42, 0.55),
                       dome(0.09, 0.7, 0.92),
                       dome(0.25, 0.8, 1),
                       dome(0.42, 0.86, 0.95),
                       dome(0.62, 0.98, 0.68),
                       dome(kShoeBallAt, 1, 0.58),
                       dome(0.82, 0.94, 0.52),
                       dome(0.93, 0.72, 0.44),
                       dome(0.985, 0.4, 0.28),
                       dome(1, 0, 0)};
    Skin skin{foot};
    if (toe != kNoBone) skin.handovers.push_back({toe, kShoeBallAt * size.y(), 0.08 * size.y()});
    sculptor.loft(paint, skin, {heel, forward, Vec3::UnitY()}, scaled(shoe, size.y(), size.x(), size.z()),
                  Detail::Medium);
}

void add_badge(Sculptor& sculptor, BoneIndex bone, const Frame& frame, double radius) {
    const Profile diamond{{-0.6, 0, 0}, {-0.4, 0.8, 1}, {0.05, 0.8, 1}, {0.2, 0.6, 0.75}, {0.25, 0, 0}};
    sculptor.loft(Paint::Mark, {bone}, frame, scaled(diamond, radius, radius, radius), Detail::Facets);
}

}  // namespace animspec::figure
