#include "motion/sources/face_player.hpp"

#include <algorithm>

#include "body/face.hpp"

namespace animspec {

FacePlayer::FacePlayer(const Animation& clip, const Morphs& own, const Morphs& face) : face_(face) {
    if (clip.morphs.empty()) return;
    const auto pairs = &own == &face ? std::vector<std::vector<Morph::Bind>>() : pair_morphs(own, face);
    for (const MorphTrack& track : clip.morphs) {
        // glTF keys all of a mesh's targets together. Those that a clip leaves alone keep this face's
        // defaults.
        const auto rests = [&](float seconds) { return track.at(seconds) == own[track.morph].rest; };
        if (std::all_of(track.times.begin(), track.times.end(), rests)) continue;
        bool is_seen = false;
        for (const Morph::Bind& onto :
             pairs.empty() ? std::vector{Morph::Bind{track.morph}} : pairs[track.morph]) {
            links_.push_back({&track, onto});
            is_seen = is_seen || shows(face[onto.morph]);
        }
        if (!is_seen && std::count(lost_.begin(), lost_.end(), own[track.morph].name) == 0)
            lost_.push_back(own[track.morph].name);
    }
}

MorphOffsets FacePlayer::at(double seconds) const {
    MorphOffsets offsets(links_.empty() ? 0 : face_.size());
    for (const auto& [track, onto] : links_)
        offsets[onto.morph] = static_cast<float>(onto.weight * track->at(seconds)) - face_[onto.morph].rest;
    return offsets;
}

}  // namespace animspec
