#include <algorithm>

#include "anim/resample.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "motion/sources/face_player.hpp"
#include "motion/sources/retarget.hpp"
#include "motion/sources/sole_keeper.hpp"
#include "motion/sources/sources.hpp"
#include "motion/travel/trace.hpp"

namespace animspec {
namespace {

constexpr double kMostSamples = 1e5;

/// Plays a clip on the rig that is being animated.
class ClipPlayer {
public:
    ClipPlayer(const Program& program, LoadedClip clip, NeutralKind idle_hands, bool keeps_soles)
        : body_(*program.body),
          clip_(std::move(clip)),
          own_(clip_.body ? *clip_.body : body_),
          still_(program.neutral().pose),
          face_(*clip_.animation, own_, body_),
          start_(clip_.animation->start_seconds()),
          fps_(program.fps),
          length_((clip_.animation->end_seconds() - start_) * fps_) {
        // Key times are floats, so a whole number of frames comes back a little off.
        if (std::abs(length_ - std::round(length_)) < 1e-6 * (1 + length_)) length_ = std::round(length_);
        if (clip_.body && !clip_.animation->tracks.empty())
            retargeter_.emplace(own_, upright_of_source(), body_, idle_hands);
        if (keeps_soles && walks_on_other_legs()) keep_soles();
        trajectory_ = traced();
        const double own_fps = frame_rate_of(*clip_.animation);
        for (const Event& event : events_of(*clip_.animation))
            events_.emplace(event.frame * fps_ / own_fps, event.name);
    }

    double length() const { return length_; }
    BoneIndex carrier() const { return trajectory_.carrier; }
    const std::optional<Retargeter>& retargeter() const { return retargeter_; }
    const FacePlayer& face() const { return face_; }

    Place place_at(double time) const {
        const std::vector<Place>& places = trajectory_.places;
        if (places.empty()) return {};
        const double sample = std::clamp(along(time), 0.0, 1.0) * static_cast<double>(places.size() - 1);
        const std::size_t before = std::min(static_cast<std::size_t>(sample), places.size() - 2);
        return blend(places[before], places[before + 1], sample - static_cast<double>(before));
    }

    SourceFrame frame_at(const Tick& tick) const {
        const double begin = tick.time - tick.elapsed;
        const Place place = place_at(tick.time);
        SourceFrame frame{moved_rigidly(body_, carrier(), place.inverse(), pose_at(tick.time)),
                          place_at(begin).inverse() * place};
        frame.face = face_.at(start_ + tick.time / fps_);
        const auto end = events_.upper_bound(tick.time + kTimeRounding);
        for (auto event = events_.lower_bound(begin - kTimeRounding); event != end; ++event)
            frame.cues.push_back({event->second, tick.time - event->first});
        return frame;
    }

private:
    Pose own_pose(const std::vector<Track>& tracks, double time) const {
        return own_.from_nodes(sample(own_.nodes(), tracks, start_ + time / fps_));
    }

    Pose pose_at(double time) const {
        if (clip_.animation->tracks.empty()) return still_;
        Pose pose = own_pose(clip_.animation->tracks, time);
        if (retargeter_) pose = retargeter_->apply(pose);
        if (!soles_) return pose;
        soles_->raise_hips(along(time), pose);
        soles_->tilt_feet(along(time), pose);
        return pose;
    }

    double along(double time) const { return length_ > 0 ? time / length_ : 0; }
    int last_sample() const { return static_cast<int>(std::clamp(std::ceil(length_), 1.0, kMostSamples)); }

    /// Those that move any of `bones`, of the source.
    std::vector<Track> tracks_that_carry(const std::vector<BoneIndex>& bones) const {
        std::vector<Track> tracks;
        std::copy_if(clip_.animation->tracks.begin(), clip_.animation->tracks.end(),
                     std::back_inserter(tracks), [&](const Track& track) {
                         return own_.hanging || std::ranges::any_of(bones, [&](BoneIndex bone) {
                                    return own_.skeleton().carries(track.bone, bone);
                                });
                     });
        return tracks;
    }

    bool walks_on_other_legs() const {
        return retargeter_ && !retargeter_->copies() && !body_.legs.empty() &&
               own_.legs.size() == body_.legs.size() && body_.bone(Part::Hips) != kNoBone &&
               body_.pelvis != kNoBone && own_.bone(Part::Hips) != kNoBone;
    }

    void keep_soles() {
        const auto ends_of = [](const Body& body) {
            return collect<BoneIndex>(body.legs,
                                      [](const Leg& leg) { return std::max(leg.tip_bone, leg.toe); });
        };
        const std::vector<Track> tracks = tracks_that_carry(ends_of(own_));
        const BoneIndex last_bone = std::ranges::max(ends_of(body_));
        const double interval = std::max(length_, 1.0) / last_sample();
        soles_.emplace(own_, body_, last_sample(), interval / fps_, loops(*clip_.animation), [&](int i) {
            SoleKeeper::Sample poses{own_pose(tracks, interval * i)};
            poses.target = retargeter_->apply(poses.source, last_bone);
            return poses;
        });
    }

    Upright upright_of_source() const {
        constexpr int kSamples = 64;
        if (!rests_in_mid_stride(own_)) return upright_at_rest(own_);
        std::vector<Pose> motion;
        motion.reserve(kSamples);
        for (int i = 0; i < kSamples; ++i)
            motion.push_back(own_pose(clip_.animation->tracks, length_ * i / kSamples));
        return upright_from_motion(own_, motion);
    }

    /// Between its ends, only the bones down to the centre are played.
    Trajectory traced() const {
        if (length_ <= 0 || body_.centre() == kNoBone || clip_.animation->tracks.empty()) return {};
        const std::vector<Track> tracks = tracks_that_carry({own_.centre()});
        Clip centre(body_.skeleton().rest_pose(), last_sample());
        centre.loop = loops(*clip_.animation);
        for (int i = 0; i <= centre.last_frame(); ++i) {
            Pose pose = own_pose(tracks, length_ * i / centre.last_frame());
            if (retargeter_) pose = retargeter_->apply(pose, body_.centre());
            if (soles_) soles_->raise_hips(static_cast<double>(i) / centre.last_frame(), pose);
            for (BoneIndex bone = body_.centre(); bone != kNoBone; bone = body_.skeleton().parent(bone))
                centre.set_local(bone, {i}, pose[bone]);
        }
        return trace(body_, centre, pose_at(0), pose_at(length_));
    }

    const Body& body_;
    LoadedClip clip_;
    const Body& own_;
    const Pose& still_;  ///< Under a clip that moves only the face.
    FacePlayer face_;
    double start_;
    double fps_;
    double length_;
    std::optional<Retargeter> retargeter_;
    std::optional<SoleKeeper> soles_;
    Trajectory trajectory_;
    std::multimap<double, std::string> events_;  ///< By time.
};

bool changes(const Track& track) {
    const std::size_t elements = track.interpolation == Interpolation::CubicSpline ? 3 : 1;
    for (std::size_t key = 1; key < track.times.size(); ++key) {
        if (!track.element(key * elements + elements / 2).isApprox(track.element(elements / 2), 1e-3))
            return true;
    }
    return false;
}

/// Bones count by their length, and a whole body is enough: a rig without fingers, face or hair loses little.
void warn_if_little_carries_over(const LoadedClip& clip, const Retargeter& retargeter, const SourceSpec& spec,
                                 Diagnostics& diagnostics) {
    constexpr double kLeastShare = 1.0 / 3;
    constexpr std::size_t kBonesOfABody = 8;
    const Skeleton& skeleton = clip.body->skeleton();
    std::set<BoneIndex> moving;
    for (const Track& track : clip.animation->tracks) {
        if (changes(track)) moving.insert(clip.body->bone_of(track.bone));
    }
    double whole = 0;
    double followed = 0;
    std::vector<std::string> lost;
    for (const BoneIndex bone : moving) {
        double length = 0.01 * clip.body->hip_height;
        for (const BoneIndex child : skeleton.children(bone))
            length = std::max(length, (skeleton.rest_position(child) - skeleton.rest_position(bone)).norm());
        whole += length;
        if (retargeter.follows(bone)) {
            followed += length;
        } else {
            lost.push_back(skeleton.label(bone));
        }
    }
    if (followed >= kLeastShare * whole || moving.size() - lost.size() >= kBonesOfABody) return;
    diagnostics.add(Code::UnboundTrack, spec.origin,
                    in_quotes(spec.reference->value) + " moves " + count_of(moving.size(), "bone") +
                        ", and this rig has none to match " + std::to_string(lost.size()) +
                        " of them: " + list_names(lost),
                    "bones pair by role, or else by name; `animspec inspect` shows those of each file");
}

void report_what_is_left_out(const LoadedClip& clip, const FacePlayer& face, const SourceSpec& spec,
                             Binder& binder) {
    Diagnostics& diagnostics = binder.diagnostics;
    const std::string name = in_quotes(spec.reference->value);
    if (const std::vector<std::string>& unread = clip.animation->unread; !unread.empty()) {
        const char* way = unread.front().starts_with('/') ? " through KHR_animation_pointer" : "";
        diagnostics.add(Code::UnboundTrack, spec.origin,
                        name + " also animates " + list_names(unread) + way + ", which is left out",
                        "only bones and morphs are carried over; play the rest from the source's own clip");
    }
    const std::vector<std::string> names = face.lost(binder.spec.is_for_any_face);
    if (names.empty()) return;
    Diagnostic lost{Code::UnboundTrack,
                    name + " moves morphs that this rig has none to match: " + list_names(names),
                    "morphs pair by name; `animspec inspect` shows those of each file", spec.origin};
    // A body's motion is worth having on a character with no face.
    if (!clip.animation->tracks.empty()) lost.severity = Severity::Note;
    diagnostics.add(std::move(lost));
}

}  // namespace

std::optional<Source> bind_loaded_clip(SourceBinder& sources, const SourceSpec& spec) {
    Binder& binder = sources.binder;
    if (!sources.loader)
        binder.diagnostics.add(Code::InvalidValue, spec.origin, "no other clip can be read here");
    const std::optional<LoadedClip> clip = sources.loader ? sources.loader(*spec.reference) : std::nullopt;
    if (!clip) return std::nullopt;
    // Fingers that an added clip lacks must add nothing.
    const NeutralKind idle_hands = sources.is_added ? clip->neutral : binder.program.neutral_kind;
    // Ground contact keeps soles up better, and must see the heights that the source gave.
    const bool keeps_soles = !binder.spec.ik_hints.ground_contact() && !binder.spec.contacts;
    const auto player = std::make_shared<const ClipPlayer>(binder.program, *clip, idle_hands, keeps_soles);
    const std::optional<Retargeter>& retargeter = player->retargeter();
    if (retargeter && !retargeter->has_anything_in_common()) {
        binder.diagnostics.add(
            Code::InvalidValue, spec.origin,
            in_quotes(spec.reference->value) + " shares no role and no bone name with this rig",
            "`animspec inspect` shows the roles that are found in each file");
        return std::nullopt;
    }
    binder.retargets |= retargeter && !retargeter->copies();
    if (retargeter) warn_if_little_carries_over(*clip, *retargeter, spec, binder.diagnostics);
    report_what_is_left_out(*clip, player->face(), spec, binder);
    const auto play = [player](const std::vector<Tick>& ticks, bool repeats) {
        return play_laps(ticks, player->length(), repeats, [&player](const std::vector<Tick>& own) {
            std::vector<SourceFrame> frames;
            frames.reserve(own.size());
            for (const Tick& tick : own) frames.push_back(player->frame_at(tick));
            return frames;
        });
    };
    const bool jumps = !jump_frames(*clip->animation, frame_rate_of(*clip->animation)).empty();
    const bool is_only_a_face = clip->animation->tracks.empty();
    Source source{player->length(),
                  loops(*clip->animation),
                  jumps,
                  player->carrier(),
                  player->place_at(0),
                  is_only_a_face ? binder.program.neutral_kind : clip->neutral,
                  play};
    source.is_only_a_face = is_only_a_face;
    return source;
}

}  // namespace animspec
