// Limbs from names. A word means what its place in the line of bones allows: "Leg" is a shin below an
// "UpLeg" and a thigh above a "knee".
#include <algorithm>

#include "body/anatomy/limbs.hpp"

namespace animspec::anatomy {
namespace {

enum class Segment { None, Girdle, Any, Upper, Lower, End, Toe };

constexpr std::size_t kMostLinesCompared = 64;

Segment segment_of(const BoneName& name) {
    if (name.side == Side::Centre) return Segment::None;
    switch (name.part) {
        case Word::Shoulder:
        case Word::Hip:
            return Segment::Girdle;
        case Word::Arm:
        case Word::Leg:
            return Segment::Any;
        case Word::UpperArm:
        case Word::UpperLeg:
            return Segment::Upper;
        case Word::LowerArm:
        case Word::LowerLeg:
            return Segment::Lower;
        case Word::Hand:
        case Word::Foot:
            return Segment::End;
        case Word::Toe:
            return Segment::Toe;
        default:
            return Segment::None;
    }
}

bool is_arm_word(Word part) {
    return part >= Word::Shoulder && part <= Word::Hand;
}

struct NamedLine {
    Chain bones;
    int score = 0;
};

/// From each topmost limb bone of a side, the line down through the most limb bones. The best come first.
std::vector<NamedLine> named_lines(const Survey& survey, Side side) {
    const Skeleton& skeleton = survey.skeleton;
    const auto on_limb = [&](BoneIndex bone) {
        return survey.name(bone).side == side && segment_of(survey.name(bone)) != Segment::None;
    };
    std::vector<int> scores(skeleton.size(), 0);
    Chain next(skeleton.size(), kNoBone);
    for (BoneIndex bone = skeleton.size() - 1; bone >= 0; --bone) {
        if (next[bone] != kNoBone) scores[bone] = scores[next[bone]];
        if (on_limb(bone)) scores[bone] += survey.facts[bone].is_stated ? 100 : 2 - skeleton[bone].has_mesh;
        const BoneIndex parent = skeleton.parent(bone);
        if (parent == kNoBone || scores[bone] == 0) continue;
        if (next[parent] == kNoBone || scores[bone] >= scores[next[parent]]) next[parent] = bone;
    }
    std::vector<NamedLine> lines;
    for (BoneIndex top = 0; top < skeleton.size(); top = on_limb(top) ? skeleton.subtree_end(top) : top + 1) {
        if (!on_limb(top)) continue;
        NamedLine& line = lines.emplace_back(NamedLine{{}, scores[top]});
        for (BoneIndex bone = top; bone != kNoBone; bone = next[bone]) {
            if (on_limb(bone)) line.bones.push_back(bone);
        }
    }
    std::stable_sort(lines.begin(), lines.end(),
                     [](const auto& a, const auto& b) { return a.score > b.score; });
    if (lines.size() > kMostLinesCompared) lines.resize(kMostLinesCompared);
    // Of a limb and its copy, the true one moves the mesh.
    if (lines.size() > 2)
        std::stable_partition(lines.begin(), lines.end(), [&](const NamedLine& line) {
            return line.bones.size() > 1 && survey.leads_to_skin(line.bones[0]);
        });
    return lines;
}

/// The first bone of a kind that lies below `after` and above `before`, where those are given.
BoneIndex first_segment(const Survey& survey, const Chain& line, Segment segment, BoneIndex after = kNoBone,
                        BoneIndex before = kNoBone) {
    for (const BoneIndex bone : line) {
        if (bone == before) break;
        if (bone > after && segment_of(survey.name(bone)) == segment) return bone;
    }
    return kNoBone;
}

/// In some schemes the thigh is the "hip" and the upper arm the "shoulder".
void promote_girdle(const Survey& survey, const Chain& line, Limb& limb) {
    const BoneIndex below = limb.upper != kNoBone ? limb.upper : limb.lower;
    const auto place = std::find(line.begin(), line.end(), below);
    if (place == line.end() || place == line.begin()) return;
    const BoneIndex girdle = *std::prev(place);
    if (limb.upper == kNoBone) {
        limb.upper = girdle;
    } else if (limb.lower == kNoBone && limb.end != kNoBone &&
               segment_of(survey.name(below)) == Segment::Any &&
               survey.distance(girdle, below) > 0.7 * survey.distance(below, limb.end)) {
        limb.lower = below;
        limb.upper = girdle;
    }
}

/// Takes the joints that the names leave out from the bones in their place.
void fill_unnamed_joints(const Survey& survey, Limb& limb) {
    const auto next_below = [&](BoneIndex bone) {
        const Chain line = survey.main_line(bone);
        const bool usable = line.size() > 1 && survey.part(line[1]) == Word::Unknown &&
                            !survey.skeleton[line[1]].has_mesh && survey.skeleton.children(bone).size() == 1;
        return usable ? line[1] : kNoBone;
    };
    if (limb.lower == kNoBone) limb.lower = next_below(limb.upper);
    if (limb.end != kNoBone || limb.lower == kNoBone) return;
    const Chain& below = survey.skeleton.children(limb.lower);
    // What has skin of its own is no mere control, whatever it is called.
    const bool is_skinned_control = below.size() == 1 && survey.name(below[0]).is_helper &&
                                    !survey.name(below[0]).is_twist && !survey.name(below[0]).is_tip &&
                                    survey.has_skin(below[0]);
    limb.end = is_skinned_control ? below[0] : next_below(limb.lower);
}

/// Auto-Rig Pro starts a limb with its twist bone, and CAT cuts each bone of an arm into numbered pieces.
void mend_split_bones(const Survey& survey, const Chain& line, Limb& limb) {
    const BoneIndex above = survey.skeleton.parent(limb.upper);
    if (above != kNoBone && survey.name(above).is_twist &&
        survey.name(above).said_part == survey.part(limb.upper) && !survey.facts[limb.upper].is_stated)
        limb.upper = above;
    if (limb.lower == kNoBone || limb.end == kNoBone || survey.part(limb.lower) != Word::Arm) return;
    const auto imbalance = [&](BoneIndex bone) {
        return std::abs(survey.distance(limb.upper, bone) - survey.distance(bone, limb.end));
    };
    for (const BoneIndex bone : line) {
        if (survey.part(bone) == Word::Arm && imbalance(bone) < imbalance(limb.lower)) limb.lower = bone;
    }
}

Limb limb_from_words(const Survey& survey, const Chain& line) {
    Limb limb;
    limb.end = first_segment(survey, line, Segment::End);
    limb.lower = first_segment(survey, line, Segment::Lower, kNoBone, limb.end);
    const BoneIndex bound = limb.lower != kNoBone ? limb.lower : limb.end;
    limb.upper = first_segment(survey, line, Segment::Upper, kNoBone, bound);
    if (limb.upper == kNoBone) limb.upper = first_segment(survey, line, Segment::Any, kNoBone, bound);
    if (limb.lower == kNoBone && limb.upper != kNoBone)
        limb.lower = first_segment(survey, line, Segment::Any, limb.upper, limb.end);
    promote_girdle(survey, line, limb);
    if (limb.upper == kNoBone) return limb;
    limb.girdle = first_segment(survey, line, Segment::Girdle, kNoBone, limb.upper);
    if (limb.end == kNoBone && limb.lower != kNoBone) {
        limb.end = first_segment(survey, line, Segment::Any, limb.lower);
        if (limb.end != kNoBone && survey.skeleton[limb.end].has_mesh &&
            !survey.skeleton[limb.lower].has_mesh)
            limb.end = kNoBone;
    }
    fill_unnamed_joints(survey, limb);
    mend_split_bones(survey, line, limb);
    if (limb.end == kNoBone) return limb;
    for (const Segment segment : {Segment::Toe, Segment::End, Segment::Any}) {
        if (limb.toe == kNoBone) limb.toe = first_segment(survey, line, segment, limb.end);
    }
    return limb;
}

Limb limb_from_line(const Survey& survey, const Chain& line) {
    const bool only_numbered = line.size() > 3 && std::all_of(line.begin(), line.end(), [&](BoneIndex bone) {
                                   return segment_of(survey.name(bone)) == Segment::Any;
                               });
    if (!only_numbered) return limb_from_words(survey, line);
    return is_arm_word(survey.part(line[0])) ? arm_along(survey, line) : leg_along(survey, line);
}

/// A leg's copy for a control rig lies where the leg does; a strap or a pad has fewer bones.
bool is_another_leg(const Survey& survey, const Limb& leg, const std::vector<Limb>& known) {
    return std::none_of(known.begin(), known.end(), [&](const Limb& other) {
        if (other.side != leg.side) return false;
        if (leg.lower == kNoBone)
            return other.lower != kNoBone || survey.distance(leg.upper, other.upper) == 0;
        const double near = 0.02 * survey.size;
        return other.lower == kNoBone ? survey.distance(leg.upper, other.upper) <= near
                                      : survey.distance(leg.lower, other.lower) <= near;
    });
}

}  // namespace

Limbs limbs_by_name(const Survey& survey) {
    Limbs limbs;
    for (const Side side : {Side::Left, Side::Right}) {
        const std::vector<NamedLine> lines = named_lines(survey, side);
        for (const NamedLine& line : lines) {
            Limb limb = limb_from_line(survey, line.bones);
            if (limb.upper == kNoBone) continue;
            limb.side = side;
            if (!is_arm_word(survey.name(limb.upper).said_part)) {
                if (is_another_leg(survey, limb, limbs.legs)) limbs.legs.push_back(limb);
            } else if (limbs.arms.empty() || limbs.arms.back().side != side) {
                limbs.arms.push_back(limb);
            }
        }
    }
    return limbs;
}

}  // namespace animspec::anatomy
