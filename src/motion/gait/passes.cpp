// A gait is posed in place, so that poses add to it as they do to anything. It is then put on its course, and
// the legs are solved last, so that the feet keep to the ground whatever the poses did to the hips.
#include "motion/passes.hpp"

#include <algorithm>

#include "motion/gait/gait.hpp"
#include "motion/gait/stroke.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

std::vector<std::vector<Vec3>> hips_on_course(const FootstepPlan& plan, const Clip& clip) {
    const Body& body = plan.body();
    std::vector<std::vector<Vec3>> hips(body.legs.size());
    PoseView pose(body.skeleton(), clip);
    for (int frame = 0; frame <= clip.last_frame(); ++frame) {
        pose.go_to({frame});
        const Place carrying = plan.carrying(frame + plan.course.margin);
        for (std::size_t leg = 0; leg < hips.size(); ++leg)
            hips[leg].push_back(carrying.apply(pose.position(body.legs[leg].upper)));
    }
    return hips;
}

void start_from_gait(const Gait& gait, Baked& baked) {
    const FootstepPlan& plan = gait.plan;
    const Body& body = plan.body();
    pose_trunk(gait, baked.clip);
    std::vector<std::vector<Vec3>> hips = hips_on_course(plan, baked.clip);
    const std::vector<double> rises = rise_of_pelvis(gait, hips);
    const double floor = gait.ramp().height_at(body.standing_point()) - body.ground;
    PoseEditor pose(body.skeleton(), baked.clip);
    for (int frame = 0; frame <= baked.clip.last_frame(); ++frame) {
        pose.go_to({frame});
        pose.move(body.pelvis, (floor + rises[frame]) * CharacterSpace::up());
        for (std::vector<Vec3>& hip : hips) hip[frame].y() += rises[frame];
    }
    const SwingStyle style{gait.step_height, 1 + 0.3 * gait.energy - 0.1 * gait.weight};
    for (std::size_t leg = 0; leg < body.legs.size(); ++leg)
        baked.planned_feet.push_back(
            Footwork(plan, leg).track(style, plan.walker.is_upright ? hips[leg] : std::vector<Vec3>()));
    swing_blades(gait, baked.planned_feet, baked.clip);
}

/// Where the clip shows the character. A ragdoll takes the travel over.
Place shown_place(const Program& program, const Journey& gait, int frame) {
    if (gait.is_made_in_place) return {};
    return gait.place_at(program.limp_after ? std::min(frame, *program.limp_after + 1) : frame);
}

void put_on_course(const Program& program, const Journey& gait, Take& take) {
    const Body& body = *program.body;
    take.trajectory = {.carrier = carrier_of(body), .is_planned = true};
    for (int frame = 0; frame <= program.last_frame; ++frame)
        take.trajectory.places.push_back(shown_place(program, gait, frame));
    PoseEditor pose(body.skeleton(), take.clip);
    for (const Moment moment : take.clip.moments()) {
        pose.go_to(moment);
        move_rigidly(body, take.trajectory.carrier, take.trajectory.places[moment.frame], pose);
    }
}

void step_leg(const Program& program, PoseEditor& pose, const Leg& leg, const Foot& foot, bool is_biped) {
    const Skeleton& skeleton = program.skeleton();
    // What poses add to the leg itself is set aside, and goes on top of the step.
    std::vector<std::pair<BoneIndex, Quat>> added;
    for (const BoneIndex bone : leg.bones) {
        if (!program.named.has(bone, Channel::Rotation)) continue;
        added.emplace_back(bone, pose.local(bone).rotation * skeleton[bone].rest.rotation.conjugate());
        pose.set_local_rotation(bone, skeleton[bone].rest.rotation);
    }
    put_foot(pose, leg, foot, is_biped ? 1 : 0);
    // A leg that has no knee is drawn up into the body instead, as a toy's is.
    if (leg.lower == kNoBone) pose.move(leg.upper, foot.ankle - leg.tip(pose));
    for (const auto& [bone, turn] : added) pose.set_local_rotation(bone, turn * pose.local(bone).rotation);
}

void step_legs(const Program& program, const Gait& gait, Baked& baked) {
    const Body& body = *program.body;
    Clip& clip = baked.clip;
    const Samples samples(clip, gait.plan.course.cyclic);
    const std::vector<Moment> moments = clip.moments();
    Feet feet(body.legs.size());
    std::vector<double> stepping;
    for (const Moment moment : moments) {
        const Place to_shown = about(body.standing_point(), shown_place(program, gait, moment.frame) *
                                                                gait.place_at(moment.frame).inverse());
        for (std::size_t leg = 0; leg < feet.size(); ++leg)
            feet[leg].push_back(to_shown * baked.planned_feet[leg][moment.frame]);
        stepping.push_back(gait.plan.beat_at_frame(moment.frame).activity);
    }
    const std::vector<double> drops = drops_to_reach(body, clip, samples, feet, stepping);
    PoseEditor pose(body.skeleton(), clip);
    for (int i = 0; i < std::ssize(moments); ++i) {
        pose.go_to(moments[i]);
        pose.move(body.pelvis, -drops[samples.wrap(i)] * CharacterSpace::up());
        for (std::size_t leg = 0; leg < feet.size(); ++leg)
            step_leg(program, pose, body.legs[leg], feet[leg][i], gait.plan.walker.is_biped());
    }
    if (gait.is_made_in_place)
        baked.contacts.pace.assign(clip.frame_count(), -gait.plan.course.at_frame(1).shift);
}

}  // namespace

Ground Journey::ramp() const {
    return {ground.level - ground.stair_rise / 2,
            ground.gradient + ground.stair_rise / ground.stair_run * ground.stairs_direction};
}

Place Journey::place_at(int frame) const {
    Place place = course.at_frame(frame);
    place.shift.y() = ramp().gradient.dot(place.shift);
    return place;
}

Pass gait_trunk_pass(Binder& binder) {
    if (binder.stroke)
        return [stroke = binder.stroke](const Program&, Baked& baked) { pose_stroke(*stroke, baked.clip); };
    if (!binder.steps) return {};
    return [gait = binder.steps](const Program&, Baked& baked) { start_from_gait(*gait, baked); };
}

Pass gait_course_pass(Binder& binder) {
    if (!binder.gait || binder.gait->is_made_in_place) return {};
    return
        [gait = binder.gait](const Program& program, Baked& baked) { put_on_course(program, *gait, baked); };
}

Pass gait_legs_pass(Binder& binder) {
    if (!binder.steps) return {};
    return [gait = binder.steps](const Program& program, Baked& baked) { step_legs(program, *gait, baked); };
}

}  // namespace animspec
