#include "project/diff.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "anim/error.hpp"
#include "anim/kinematics.hpp"
#include "anim/resample.hpp"
#include "base/diagnostic.hpp"
#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "project/clip_file.hpp"

namespace animspec {
namespace {

/// One of the two files.
struct Compared {
    Path path;
    gltf::Document document;
    std::vector<std::string> clip_names;

    const Skeleton& skeleton() const { return document.model().skeleton; }
};

template <class Work>
auto naming_file(const Path& path, Work work) {
    try {
        return work();
    } catch (const Failure& failure) {
        Diagnostic diagnostic = failure.diagnostic();
        if (diagnostic.span.file.empty()) diagnostic.span.file = path.string();
        throw Failure(diagnostic);
    }
}

Compared open_compared(const Path& path) {
    return naming_file(path, [&path] {
        Compared file{path, gltf::Document::read(path)};
        file.clip_names = collect<std::string>(required_clips(file.document, path), &gltf::ClipInfo::name);
        return file;
    });
}

void check_sample_count(double samples, int bones, const Animation& clip) {
    constexpr double kMostSamples = 4e6;
    constexpr double kMostBoneSamples = 2e8;
    if (samples <= kMostSamples && samples * bones <= kMostBoneSamples) return;
    throw Failure(Code::LimitExceeded, "clip " + in_quotes(clip.name) +
                                           " is too long to compare: " + format_number(samples, 0) +
                                           " poses of " + count_of(bones, "bone"));
}

/// Every frame and key of both clips, as the floats that a player would look them up by.
std::vector<float> times_to_compare(const Animation& first, const Animation& second, int bones) {
    std::vector<float> times;
    for (const Animation* clip : {&first, &second}) {
        const double fps = frame_rate_of(*clip);
        const double last_frame = std::floor(clip->end_seconds() * fps);
        for (const MorphTrack& track : clip->morphs)
            times.insert(times.end(), track.times.begin(), track.times.end());
        check_sample_count(last_frame, bones, *clip);
        for (int frame = 0; frame <= last_frame; ++frame) times.push_back(static_cast<float>(frame / fps));
        for (const Track& track : clip->tracks)
            times.insert(times.end(), track.times.begin(), track.times.end());
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    check_sample_count(static_cast<double>(times.size()), bones, first);
    return times;
}

ClipDifference largest_difference(const Skeleton& skeleton, const Animation& clip,
                                  const Skeleton& other_skeleton, const Animation& other,
                                  const std::vector<float>& times) {
    const std::vector<BoneIndex> partners = pair_bones(skeleton, other_skeleton);
    const double fps = frame_rate_of(clip);
    ClipDifference largest{clip.name, other.name};
    for (const float time : times) {
        const WorldPose wanted = world_pose(skeleton, sample(skeleton, clip.tracks, time));
        const WorldPose found = world_pose(other_skeleton, sample(other_skeleton, other.tracks, time));
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (partners[bone] == kNoBone) continue;
            double mm = 1000 * bone_error(wanted[bone], found[partners[bone]]);
            if (std::isnan(mm)) mm = std::numeric_limits<double>::infinity();
            if (mm > largest.distance_mm)
                largest = {clip.name, other.name, mm, skeleton.label(bone), time * fps, time};
        }
    }
    return largest;
}

void note_unpaired_bones(const Compared& file, const Animation& clip, const Compared& other,
                         Comparison& result) {
    const std::vector<std::string> bones =
        unpaired_bones(file.skeleton(), clip, pair_bones(file.skeleton(), other.skeleton()));
    if (bones.empty()) return;
    result.mismatches.push_back("clip " + in_quotes(clip.name) + " animates " +
                                count_of(bones.size(), "bone") + " that " + in_quotes(other.path.string()) +
                                " lacks: " + list_names(bones));
}

/// Words the ways in which two clips differ.
struct MismatchLog {
    const Compared& first;
    const Compared& second;
    const std::string& clip;
    Comparison& result;

    void add(const std::string& verb, const std::string& in_first, const std::string& in_second) const {
        result.mismatches.push_back(
            join({"clip", in_quotes(clip), verb, in_first, "in", in_quotes(first.path.string()), "and",
                  in_second, "in", in_quotes(second.path.string())},
                 " "));
    }
};

/// Each event in words, in order of time. Frames are left out, since they depend on the rate.
std::vector<std::string> events_in_words(const Animation& clip) {
    std::vector<Event> events = events_of(clip);
    std::ranges::sort(events);
    return collect<std::string>(events, [&clip](const Event& event) {
        return "the event " + in_quotes(event.name) + " at " +
               format_number(event.frame / frame_rate_of(clip), 4) + " s";
    });
}

void compare_extras(const Animation& a, const Animation& b, const MismatchLog& log) {
    const auto looping = [](const Animation& clip) { return loops(clip) ? "a loop" : "no loop"; };
    if (loops(a) != loops(b)) log.add("is", looping(a), looping(b));
    const auto adding = [](const Animation& clip) -> std::string {
        const Value* flag = clip.extras.find("additive");
        return flag != nullptr && *flag == Value(true) ? "additive" : "not additive";
    };
    if (adding(a) != adding(b)) log.add("is", adding(a), adding(b));
    const std::vector<std::string> ours = events_in_words(a);
    const std::vector<std::string> theirs = events_in_words(b);
    const auto [one, other] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), theirs.end());
    if (one != ours.end() || other != theirs.end())
        log.add("has", one != ours.end() ? *one : "no further event",
                other != theirs.end() ? *other : "no further event");
}

/// Reports the weight that differs most. Morphs pair by name, and one that a clip does not key is at rest.
void compare_morphs(const Animation& a, const Animation& b, const std::vector<float>& times,
                    const MismatchLog& log) {
    constexpr double kSameWeight = 1e-3;
    struct Pair {
        std::array<const MorphTrack*, 2> tracks{};
        double rest = 0;
    };
    std::map<std::string, Pair> pairs;
    for (const std::size_t side : {0, 1}) {
        const Model& model = (side == 0 ? log.first : log.second).document.model();
        for (const MorphTrack& track : (side == 0 ? a : b).morphs) {
            const Morph& morph = model.morphs[track.morph];
            Pair& pair =
                pairs[in_quotes(morph.name) +
                      (morph.is_expression() ? "" : " of " + in_quotes(model.skeleton.label(morph.holder)))];
            pair.tracks[side] = &track;
            pair.rest = morph.rest;
        }
    }
    std::array<double, 2> worst{0, kSameWeight};
    std::string place;
    for (const auto& [name, pair] : pairs) {
        const auto [one, other] = pair.tracks;
        for (const float time : times) {
            const std::array<double, 2> weights{one != nullptr ? one->at(time) : pair.rest,
                                                other != nullptr ? other->at(time) : pair.rest};
            if (std::abs(weights[0] - weights[1]) <= std::abs(worst[0] - worst[1])) continue;
            worst = weights;
            place = "the morph " + name + ", at " + format_number(time, 4) + " s,";
        }
    }
    if (!place.empty()) log.add("weights " + place, format_number(worst[0]), format_number(worst[1]));
}

void compare_clips(const Compared& first, std::size_t first_index, const Compared& second,
                   std::size_t second_index, Comparison& result) {
    constexpr double kSameLengthSeconds = 1e-4;
    const Animation a = naming_file(first.path, [&] { return first.document.read_clip(first_index); });
    const Animation b = naming_file(second.path, [&] { return second.document.read_clip(second_index); });
    const std::vector<float> times =
        times_to_compare(a, b, std::max(first.skeleton().size(), second.skeleton().size()));
    result.clips.push_back(largest_difference(first.skeleton(), a, second.skeleton(), b, times));
    const MismatchLog log{first, second, a.name, result};
    if (std::abs(a.end_seconds() - b.end_seconds()) > kSameLengthSeconds)
        log.add("lasts", format_number(a.end_seconds(), 4) + " s", format_number(b.end_seconds(), 4) + " s");
    compare_extras(a, b, log);
    compare_morphs(a, b, times, log);
    note_unpaired_bones(first, a, second, result);
    note_unpaired_bones(second, b, first, result);
}

/// The indices of a file's clips, or of those of one name.
std::vector<std::size_t> chosen_clips(const Compared& file, const std::optional<std::string>& name) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < file.clip_names.size(); ++index) {
        if (!name || file.clip_names[index] == *name) indices.push_back(index);
    }
    return indices;
}

void note_unpaired_clips(const Compared& file, const std::vector<std::size_t>& indices, Comparison& result) {
    for (const std::size_t index : indices) {
        std::string text = "clip " + in_quotes(file.clip_names[index]);
        result.mismatches.push_back(text.append(" is only in ").append(in_quotes(file.path.string())));
    }
}

}  // namespace

const ClipDifference* Comparison::largest() const {
    const auto found = std::ranges::max_element(clips, {}, &ClipDifference::distance_mm);
    return found == clips.end() ? nullptr : &*found;
}

bool Comparison::agrees_within(double tolerance_mm) const {
    return mismatches.empty() && (clips.empty() || largest()->distance_mm <= tolerance_mm);
}

Comparison compare_files(const Path& first, const Path& second, const std::optional<std::string>& only_clip) {
    const Compared a = open_compared(first);
    const Compared b = open_compared(second);
    Comparison result;
    std::vector<std::size_t> only_in_a;
    std::vector<std::size_t> only_in_b = chosen_clips(b, only_clip);
    for (const std::size_t index : chosen_clips(a, only_clip)) {
        const auto partner = std::ranges::find_if(
            only_in_b, [&](std::size_t other) { return b.clip_names[other] == a.clip_names[index]; });
        if (partner == only_in_b.end()) {
            only_in_a.push_back(index);
            continue;
        }
        compare_clips(a, index, b, *partner, result);
        only_in_b.erase(partner);
    }
    if (result.clips.empty() && !only_clip) {
        compare_clips(a, only_in_a.back(), b, only_in_b.back(), result);
        return result;
    }
    note_unpaired_clips(a, only_in_a, result);
    note_unpaired_clips(b, only_in_b, result);
    if (only_clip && result.clips.empty() && result.mismatches.empty()) {
        throw Failure(Code::NoAnimation, "neither file has a clip " + in_quotes(*only_clip),
                      suggest(*only_clip, a.clip_names, "the clips"));
    }
    return result;
}

}  // namespace animspec
