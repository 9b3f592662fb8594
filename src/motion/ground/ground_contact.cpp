#include "motion/ground/ground_contact.hpp"

#include <algorithm>

#include "motion/ground/footing.hpp"
#include "motion/ground/step.hpp"
#include "motion/travel/loop.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

// For hips at 0.95 m.
constexpr Lift kPosedSwing{0.02, 0.5};
constexpr double kLongestSlide = 0.6;
/// A source's swings are raised only until they no longer count as touching.
constexpr Lift kCapturedSwing{1.2 * kExactContact.near, 1};

FootFlags flags_of(const std::vector<GroundContact::Stated>& stated, const Survey& survey) {
    FootFlags flags(survey.feet.size(), std::vector<bool>(survey.size()));
    for (const auto& [leg, frames] : stated) {
        const auto from = [&survey](int frame) {
            const auto is_earlier = [frame](Moment moment) {
                return moment.frame - (moment.before_snap ? 1 : 0) < frame;
            };
            return std::partition_point(survey.moments.begin(), survey.moments.end(), is_earlier) -
                   survey.moments.begin();
        };
        for (const int lap : {0, survey.cyclic ? survey.last_frame : 0})
            std::fill(flags[leg].begin() + from(frames.first - lap),
                      flags[leg].begin() + from(frames.last + 1 - lap), true);
    }
    return flags;
}

/// The first frame of each contact, but for one that lasts the whole clip.
std::vector<std::vector<int>> landings_of(const FootFlags& flags, const Survey& survey) {
    std::vector<std::vector<int>> landings(flags.size());
    for (std::size_t leg = 0; leg < flags.size(); ++leg) {
        for (const Run& run : survey.runs(flags[leg])) {
            if (survey.frame_at(run.last()) - survey.frame_at(run.first) < survey.last_frame - 1)
                landings[leg].push_back(survey.frame_at(run.first));
        }
    }
    return landings;
}

void clear_where(const std::vector<bool>& where, std::vector<bool>& flags) {
    for (std::size_t i = 0; i < flags.size(); ++i) flags[i] = flags[i] && !where[i];
}

void plan_under_poses(const GroundContact& contact, const Program& program, Footing& footing) {
    const bool were_stated = contact.stated.has_value();
    footing.planted = were_stated ? flags_of(*contact.stated, footing.survey)
                                  : infer_planted(footing.body, footing.survey, contact.jump_height);
    for (std::vector<bool>& planted : footing.planted) clear_where(footing.flying, planted);
    pin_feet(program.neutral(), were_stated, footing);
    level_long_feet(footing);
    settle_heights(were_stated ? std::nullopt : std::optional(contact.jump_height), footing);
    lift_swinging_feet({footing.planted}, kPosedSwing, footing);
    const auto never_steps = [](const std::vector<bool>& flags) {
        return std::count(flags.begin(), flags.end(), false) == 0;
    };
    if (were_stated || std::all_of(footing.planted.begin(), footing.planted.end(), never_steps)) return;
    const FootTracks tracks = footing.tracks();
    const Contacts steps = detect_steps(footing, tracks);
    lock_feet(tracks, steps, kLongestSlide * footing.body.scale(), footing);
    lift_swinging_feet(steps, kPosedSwing, footing);
}

void plan_over_source(const GroundContact& contact, Baked& baked, Footing& footing) {
    if (!contact.overlay_moves_pelvis) undo_lean(baked.clip, *baked.unposed, contact.jump_height, footing);
    footing.uncorrected = footing.feet;
    // From the feet as they came, so that a clip has one speed with ground contact and without.
    std::vector<Vec3> pace = guess_pace(footing.tracks(), kCapturedContact);
    const ToeDips dips = level_toes(footing);
    level_floor(footing);
    Contacts contacts = detect_contacts(footing.tracks(), kCapturedContact, std::move(pace));
    if (contact.stated) contacts.down = flags_of(*contact.stated, footing.survey);
    for (std::vector<bool>& down : contacts.down) clear_where(footing.flying, down);
    for (int i = 0; i < footing.survey.size(); ++i)
        footing.airborne[i] = std::none_of(contacts.down.begin(), contacts.down.end(),
                                           [i](const auto& down) { return down[i]; })
                                  ? 1
                                  : 0;
    flatten_feet(contacts.down, footing);
    lock_feet(footing.tracks(), contacts, kLongestSlide * footing.body.scale(), footing);
    lift_swinging_feet(contacts, kCapturedSwing, footing);
    restore_toes(dips, kCapturedSwing.highest, footing);
    baked.contacts.pace = footing.survey.by_frame(contacts.pace);
}

/// In a stated flight, or where the poses raise the hips to jump.
std::vector<bool> frames_off_the_ground(const Program& program, const Clip& clip, double jump_height) {
    std::vector<bool> off = flying_frames(program);
    const BoneIndex pelvis = program.body->pelvis;
    PoseView pose(program.skeleton(), clip);
    for (const Moment moment : clip.frames()) {
        pose.go_to(moment);
        if (pose.position(pelvis).y() - program.neutral().world[pelvis].position.y() > jump_height + 1e-9)
            off[moment.frame] = true;
    }
    return off;
}

void note_knees(const Body& body, Baked& baked) {
    PoseView pose(body.skeleton(), baked.clip);
    baked.posed_knees.resize(body.legs.size());
    for (int frame = 0; frame <= baked.clip.last_frame(); ++frame) {
        pose.go_to({frame});
        for (std::size_t leg = 0; leg < body.legs.size(); ++leg)
            baked.posed_knees[leg].push_back(
                body.legs[leg].lower == kNoBone ? 0 : body.legs[leg].hinge_turn(pose));
    }
}

}  // namespace

void GroundContact::operator()(const Program& program, Baked& baked) const {
    const Body& body = *program.body;
    Clip& clip = baked.clip;
    note_knees(body, baked);
    const Trajectory trajectory = trace(body, clip);
    const Trajectory closing = program.keeps_travel || program.plays_a_source ? trajectory : Trajectory{};
    const bool is_cyclic = clip.loop && meets_itself(body, clip, closing);
    std::optional<Stepper> stepper;
    if (steps)
        stepper.emplace(body, program.neutral(), clip, is_cyclic,
                        frames_off_the_ground(program, clip, jump_height));
    const Survey survey = stepper ? Survey(body, program.neutral(), stepper->on_the_spot(clip), is_cyclic)
                                  : Survey(body, program.neutral(), clip, is_cyclic);
    const Trajectory surveyed = stepper ? Trajectory{} : trajectory;
    Footing footing(body, survey, program.ground, surveyed);
    const std::vector<bool> flying = flying_frames(program);
    for (int i = 0; i < survey.size(); ++i) footing.flying[i] = flying[survey.moments[i].frame];
    if (program.plays_a_source) {
        plan_over_source(*this, baked, footing);
    } else {
        plan_under_poses(*this, program, footing);
    }
    if (stepper) stepper->carry_feet(clip, footing);
    add_terrain(footing);
    if (program.plays_a_source) {
        follow_feet(clip, footing);
    } else {
        drop_to_reach(clip, footing);
    }
    pose_legs(footing, clip);
    if (survey.cyclic) clip.set_pose({clip.last_frame()}, closing_pose(body, clip, closing));
    if (stated) baked.contacts.landings = landings_of(flags_of(*stated, survey), survey);
}

}  // namespace animspec
