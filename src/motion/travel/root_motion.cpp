#include "motion/gait/gait.hpp"
#include "motion/passes.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

/// Puts the root at `place`, and keeps the rest of the body where it is but for `shift`.
void move_root(const Body& body, PoseEditor& pose, const Place& place, const Vec3& shift) {
    const WorldTransform pelvis = pose.world(body.pelvis);
    if (body.root != kNoBone) {
        const WorldTransform& rest = body.skeleton().rest_world()[body.root];
        const Vec3 wanted = body.standing_point() + place.apply(rest.position - body.standing_point());
        pose.set_world_rotation(body.root, place.turn() * rest.rotation);
        pose.move(body.root,
                  horizontal(wanted - pose.position(body.root)) + place.shift.y() * CharacterSpace::up());
    }
    pose.set_world_rotation(body.pelvis, pelvis.rotation);
    pose.move(body.pelvis, pelvis.position + shift - pose.position(body.pelvis));
}

void extract_travel(const Program& program, Take& take) {
    const Body& body = *program.body;
    const std::vector<Moment> moments = take.clip.moments();
    std::vector<Place> path = path_without_sway(body, take.clip, moments);
    PoseEditor pose(body.skeleton(), take.clip);
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        if (take.trajectory.carrier == body.pelvis)
            path[i].shift.y() = take.trajectory.places[moments[i].frame].shift.y();
        move_root(body, pose, path[i], Vec3::Zero());
    }
    if (Trajectory moved = trace(body, take.clip); moved.travels()) take.trajectory = std::move(moved);
}

/// The ground passes under the feet in its stead.
void remove_travel(const Program& program, Baked& take) {
    const Body& body = *program.body;
    const std::vector<Moment> moments = take.clip.moments();
    const std::vector<Place> path = path_without_sway(body, take.clip, moments);
    PoseEditor pose(body.skeleton(), take.clip);
    if (take.trajectory.travels()) take.contacts.pace.resize(take.clip.frame_count(), Vec3::Zero());
    for (std::size_t i = 0; i < moments.size(); ++i) {
        pose.go_to(moments[i]);
        move_root(body, pose, {}, -path[i].shift);
        if (!moments[i].before_snap) take.removed_travel.push_back({path[i].shift});
        if (i > 0 && !take.contacts.pace.empty())
            take.contacts.pace[moments[i].frame] -= path[i].shift - path[i - 1].shift;
    }
    take.trajectory.carrier = kNoBone;
}

void move_by_course(const Body& body, bool forward, Take& take) {
    PoseEditor pose(body.skeleton(), take.clip);
    for (const Moment moment : take.clip.moments()) {
        pose.go_to(moment);
        const Place& place = take.trajectory.places[moment.frame];
        move_rigidly(body, carrier_of(body), forward ? place : place.inverse(), pose);
    }
    take.trajectory.carrier = forward ? carrier_of(body) : kNoBone;
}

/// The game turns the character too, as the clip's extras say.
void remove_course(const Program& program, Baked& baked) {
    move_by_course(*program.body, false, baked);
    for (const Place& place : baked.trajectory.places)
        baked.removed_travel.push_back(about(program.body->standing_point(), place));
}

void add_velocity(const Program& program, Take& take) {
    // A ragdoll takes the velocity over, and the root stops.
    const auto shift_at = [&program](int frame) -> Vec3 {
        return program.root_motion->velocity * (std::min(frame, program.last_acted_frame()) / program.fps);
    };
    PoseEditor pose(program.skeleton(), take.clip);
    for (const Moment moment : take.clip.moments()) {
        pose.go_to(moment);
        pose.move(carrier_of(*program.body), shift_at(moment.frame));
    }
    if (!take.trajectory.travels()) take.trajectory.places.assign(take.clip.frame_count(), {});
    take.trajectory.carrier = carrier_of(*program.body);
    for (int frame = 1; frame <= take.clip.last_frame(); ++frame) {
        take.trajectory.places[frame].shift += shift_at(frame);
        if (!take.contacts.pace.empty())
            take.contacts.pace[frame] += horizontal(shift_at(frame) - shift_at(frame - 1));
    }
}

void note_travel_of_hips(Binder& binder, const Origin& origin) {
    Diagnostic note{Code::BoneMissingOnRig,
                    "the rig has no node above its hips, so they carry the root motion",
                    "have the engine read root motion from the hips, or give the rig a root bone", origin};
    note.severity = Severity::Note;
    binder.diagnostics.add(std::move(note));
}

void bind_stated_root_motion(Binder& binder) {
    Program& program = binder.program;
    const auto& written = binder.spec.root_motion;
    program.keeps_travel = binder.source && binder.source->carrier != kNoBone;
    if (!written) return;
    const Body& body = binder.body;
    const RootMotionKind kind = written->value.kind;
    if (body.pelvis == kNoBone && (kind != RootMotionKind::Velocity || body.root == kNoBone)) {
        binder.diagnostics.add(Code::InvalidRig, written->origin,
                               "root motion needs hips, and none were found on this rig",
                               R"(name the bones in "bone_map", as "Root" and "Hips")");
        return;
    }
    if (kind != RootMotionKind::InPlace && body.root == kNoBone) note_travel_of_hips(binder, written->origin);
    program.root_motion = {kind, binder.world_vector(written->value.velocity)};
    program.keeps_travel = kind != RootMotionKind::InPlace;
    if (program.keeps_travel) program.named.add(carrier_of(body), Channel::Translation);
}

void bind_travel_of_gait(Binder& binder) {
    const Journey& gait = *binder.gait;
    Program& program = binder.program;
    const auto asks_for = [&program](RootMotionKind kind) {
        return program.root_motion && program.root_motion->kind == kind;
    };
    if (gait.is_made_in_place) {
        if (asks_for(RootMotionKind::Extract))
            program.root_motion = {RootMotionKind::Velocity, gait.place_at(1).shift * program.fps};
        return;
    }
    if (asks_for(RootMotionKind::Velocity))
        binder.diagnostics.add(Code::InvalidValue, binder.spec.root_motion->origin,
                               "a gait that turns, climbs or changes speed has no one velocity",
                               R"(write "root_motion": "extract")");
    program.keeps_travel = program.root_motion ? !asks_for(RootMotionKind::InPlace) : gait.travels_by_default;
    if (program.keeps_travel) program.named.add(carrier_of(binder.body), Channel::Translation);
}

}  // namespace

void bind_root_motion(Binder& binder) {
    bind_stated_root_motion(binder);
    if (binder.gait) bind_travel_of_gait(binder);
}

std::optional<Take> back_on_its_course(const Body& body, const Take& take) {
    if (!take.trajectory.is_planned || take.trajectory.travels()) return std::nullopt;
    Take moved = take;
    move_by_course(body, true, moved);
    return moved;
}

Pass root_motion_pass(Binder& binder) {
    if (binder.gait && !binder.gait->is_made_in_place)
        return binder.program.keeps_travel ? Pass() : remove_course;
    const std::optional<RootMotion>& motion = binder.program.root_motion;
    if (!motion || motion->kind == RootMotionKind::Velocity) return {};
    return motion->kind == RootMotionKind::Extract ? Pass(extract_travel) : Pass(remove_travel);
}

Pass velocity_pass(Binder& binder) {
    const std::optional<RootMotion>& motion = binder.program.root_motion;
    return motion && motion->kind == RootMotionKind::Velocity ? add_velocity : Pass();
}

}  // namespace animspec
