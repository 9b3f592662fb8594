// The ground, with its grid and the figure's shadow.
#pragma once

#include "preview/picture/stage.hpp"

namespace animspec::preview {

/// The shadow of a light straight above: darkest where the figure is nearest the ground.
class ContactShadow {
public:
    ContactShadow(const Stage& stage, const std::vector<PosedSurface>& figure);

    /// From 0 to 1.
    float darkness_at(double x, double z) const;

private:
    double left_ = 0;
    double back_ = 0;
    double cells_per_unit_ = 1;
    std::vector<float> darkness_;
};

void draw_floor(Canvas& canvas, const Stage& stage, const Camera& camera, const ContactShadow& shadow);

}  // namespace animspec::preview
