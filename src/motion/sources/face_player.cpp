#include "motion/sources/face_player.hpp"

#include <algorithm>
#include <set>

#include "body/face.hpp"
#include "body/gaze.hpp"

namespace animspec {

FacePlayer::FacePlayer(const Animation& clip, const Body& own, const Body& body) : own_(own), body_(body) {
    // The others keep this face's defaults.
    const std::vector<int> moving = moving_morphs(own.morphs(), clip.morphs);
    if (moving.empty()) return;
    std::map<int, const MorphTrack*> tracks;
    for (const MorphTrack& track : clip.morphs) tracks[track.morph] = &track;
    for (const int morph : moving) links_.push_back({tracks[morph], {{morph}}});
    if (&own == &body) return;
    const auto pairs = pair_morphs(own, moving, body);
    for (std::size_t i = 0; i < pairs.size(); ++i) links_[i].onto = pairs[i];
}

MorphOffsets FacePlayer::at(double seconds) const {
    const Morphs& face = body_.morphs();
    MorphOffsets offsets(links_.empty() ? 0 : face.size());
    for (const Link& link : links_) {
        const double played = link.track->at(seconds);
        for (const auto [morph, share] : link.onto) {
            // A file's gaze runs through each look and on to its opposite, at any angle.
            const bool is_bounded = face[morph].sight > 0 && &own_ != &body_;
            const double weight = is_bounded ? std::clamp(share * played, 0.0, 1.0) : share * played;
            offsets[morph] = static_cast<float>(weight) - face[morph].rest;
        }
    }
    return offsets;
}

std::vector<std::string> FacePlayer::lost(bool for_any_face) const {
    std::set<std::string> names;
    const auto is_kept = [&](const Morph::Bind& bind) { return for_any_face || shows(body_, bind.morph); };
    for (const Link& link : links_) {
        if (std::ranges::none_of(link.onto, is_kept)) names.insert(own_.morphs()[link.track->morph].name);
    }
    return {names.begin(), names.end()};
}

}  // namespace animspec
