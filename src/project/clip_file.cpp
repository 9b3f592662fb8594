#include "project/clip_file.hpp"

#include <algorithm>
#include <set>

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace animspec {

std::vector<std::string> unpaired_bones(const Skeleton& skeleton, const Animation& clip,
                                        const std::vector<BoneIndex>& partners) {
    std::set<BoneIndex> seen;
    std::vector<std::string> labels;
    for (const Track& track : clip.tracks) {
        if (partners[track.bone] == kNoBone && seen.insert(track.bone).second)
            labels.push_back(skeleton.label(track.bone));
    }
    return labels;
}

std::vector<gltf::ClipInfo> required_clips(const gltf::Document& document, const Path& path) {
    std::vector<gltf::ClipInfo> clips = document.clips();
    if (!clips.empty()) return clips;
    throw Failure({Code::NoAnimation,
                   "this file holds no clips",
                   "to look at a rig, run `animspec inspect` on it",
                   {},
                   {path.string()}});
}

}  // namespace animspec
