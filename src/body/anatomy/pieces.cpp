// Constraints hold many rigs together, and exporting drops those: Rigify's limbs then hang from the armature,
// and an IK foot from the root. Others hang a limb one bone too high. Names say where each piece belongs.
#include <algorithm>
#include <charconv>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

enum class Line { None, Trunk, Arm, Leg };

/// Where a name puts a bone: on which line of the body, and how far out along it.
struct Station {
    Line line = Line::None;
    int rank = 0;
    int number = -1;  ///< Only where numbers count the bones of one chain. A spider's count its legs.

    std::pair<int, int> order() const { return {rank, number}; }
};

Station station_of(const BoneName& name) {
    using enum Word;
    static const std::vector<std::pair<Line, std::vector<std::vector<Word>>>> lines{
        {Line::Trunk, {{Hip, Pelvis}, {Spine}, {Chest}, {Neck}, {Head}}},
        {Line::Arm,
         {{Shoulder}, {UpperArm}, {Arm}, {LowerArm}, {Hand}, {Thumb, Index, Middle, Ring, Little}}},
        {Line::Leg, {{Hip}, {UpperLeg}, {Leg}, {LowerLeg}, {Foot}, {Toe}}}};
    for (const auto& [line, ranks] : lines) {
        if ((line == Line::Trunk) != (name.side == Side::Centre)) continue;
        for (int rank = 0; rank < std::ssize(ranks); ++rank) {
            if (std::ranges::count(ranks[rank], name.part) == 0) continue;
            Station station{line, rank};
            const bool may_be_split = name.part == UpperArm || name.part == LowerArm ||
                                      name.part == UpperLeg || name.part == LowerLeg;
            if (line == Line::Trunk || may_be_split || naming::is_named_finger(name.part))
                std::from_chars(name.number.data(), name.number.data() + name.number.size(), station.number);
            return station;
        }
    }
    return {};
}

class Joiner {
public:
    explicit Joiner(const Survey& survey) : survey_(survey), parents_(parents_of(survey.skeleton)) {
        for (const BoneFacts& facts : survey.facts) stations_.push_back(station_of(facts.name));
        for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
            if (stations_[bone].line != Line::None) named_.push_back(bone);
        }
    }

    Joining joined() && {
        if (named_.size() > kMostNamedBones) return {std::move(parents_)};
        const BoneIndex seat = trunk_bone_at_the_hind_legs();
        for (const BoneIndex top : tops()) {
            const BoneIndex before = bone_before(top);
            // Rigify numbers an animal's spine from the tip of its tail.
            const bool is_tail =
                is_trunk(before, Word::Spine, Word::Spine) && survey_.skeleton.carries(top, seat);
            if (!is_tail) hang(top, before);
        }
        const Chain pieces = tops();
        const auto is_leg = [&](BoneIndex top) { return stations_[top].line == Line::Leg; };
        const bool has_two_legs = std::ranges::count_if(pieces, is_leg) <= 2;
        for (const BoneIndex top : pieces) {
            if (stations_[top].line == Line::Trunk || stations_[top].rank > kLastRankOfATop) continue;
            if (hangs_one_too_high(top, is_leg(top) && has_two_legs)) {
                parents_[top] = parents_[parents_[top]];
            } else {
                hang(top, trunk_bone_for(top));
            }
        }
        for (const BoneIndex bone : named_) hang(loose_end_of(bone), bone);
        return {std::move(parents_), was_in_pieces_};
    }

private:
    static constexpr std::size_t kMostNamedBones = 1000;
    static constexpr int kLastRankOfATop = 2;  ///< A lone hand or foot is a control, and no limb.

    void hang(BoneIndex bone, BoneIndex parent) {
        if (bone == kNoBone || parent == kNoBone || would_carry(parents_, bone, parent)) return;
        parents_[bone] = parent;
        was_in_pieces_ = true;
    }

    BoneIndex trunk_bone_at_the_hind_legs() const {
        BoneIndex seat = kNoBone;
        double nearest = survey_.size;
        for (const BoneIndex thigh : named_) {
            if (survey_.part(thigh) != Word::UpperLeg || survey_.name(thigh).place == "front") continue;
            for (const BoneIndex bone : named_) {
                if (stations_[bone].line != Line::Trunk || survey_.distance(thigh, bone) >= nearest) continue;
                seat = bone;
                nearest = survey_.distance(thigh, bone);
            }
        }
        return seat;
    }

    /// For a shin with nothing below it: an IK control outside the body that has the foot's skin.
    BoneIndex loose_end_of(BoneIndex shin) const {
        if (survey_.part(shin) != Word::LowerLeg || parents_[shin] == kNoBone ||
            !share_a_line(parents_[shin], shin))
            return kNoBone;
        for (BoneIndex bone = 0; bone < survey_.skeleton.size(); ++bone) {
            if (parents_[bone] == shin && survey_.skeleton[bone].is_joint && !survey_.name(bone).is_tip)
                return kNoBone;
        }
        BoneIndex best = kNoBone;
        double nearest = 2 * survey_.distance(shin, parents_[shin]);
        for (BoneIndex bone = 0; bone < survey_.skeleton.size(); ++bone) {
            if (survey_.name(bone).side != survey_.name(shin).side || !survey_.skeleton[bone].is_joint ||
                survey_.at(bone).y() >= survey_.at(shin).y() || survey_.distance(shin, bone) >= nearest ||
                meet_in_the_body(shin, bone) || !survey_.leads_to_skin(bone))
                continue;
            best = bone;
            nearest = survey_.distance(shin, bone);
        }
        return best;
    }

    bool share_a_line(BoneIndex a, BoneIndex b) const {
        const BoneName& one = survey_.name(a);
        const BoneName& other = survey_.name(b);
        const bool are_digits = naming::is_named_finger(one.part) && naming::is_named_finger(other.part);
        return stations_[a].line == stations_[b].line && one.side == other.side &&
               (!are_digits || one.part == other.part);
    }

    /// An animal's legs mix the words for arms and legs.
    bool are_on_one_limb(BoneIndex a, BoneIndex b) const {
        return stations_[a].line != Line::None && stations_[b].line != Line::Trunk &&
               survey_.name(a).side == survey_.name(b).side;
    }

    /// The named bones that hang from none of their own line.
    Chain tops() const {
        Chain found;
        for (const BoneIndex bone : named_) {
            BoneIndex above = parents_[bone];
            while (above != kNoBone && !share_a_line(above, bone) && !are_on_one_limb(above, bone))
                above = parents_[above];
            if (above == kNoBone) found.push_back(bone);
        }
        return found;
    }

    /// Whether two bones meet at one that moves with the body, being at least `share` of the way up to `a`.
    bool meet_in_the_body(BoneIndex a, BoneIndex b, double share = 0.25) const {
        BoneIndex hub = a;
        while (hub != kNoBone && !would_carry(parents_, hub, b)) hub = parents_[hub];
        if (hub == kNoBone || stations_[hub].line == Line::Trunk) return hub != kNoBone;
        return survey_.facts[hub].is_body && survey_.skeleton.is_posable(hub) &&
               survey_.at(hub).y() - survey_.lowest >= share * (survey_.at(a).y() - survey_.lowest);
    }

    /// Whether `bone` goes on as far as `top` already, which is then a copy or a control.
    bool goes_on_to(BoneIndex bone, BoneIndex top) const {
        return std::ranges::any_of(named_, [&](BoneIndex other) {
            return survey_.skeleton.carries(bone, other) && share_a_line(other, top) &&
                   stations_[other].order() >= stations_[top].order();
        });
    }

    /// A spine may leave the body beside the pelvis, and an arm beside a shoulder pad.
    bool is_meant_to_be_apart(BoneIndex bone, BoneIndex top) const {
        constexpr double kNearThePelvis = 0.8;
        const bool is_trunk = stations_[bone].line == Line::Trunk;
        if (!is_trunk && stations_[bone].rank > 0) return false;
        return is_trunk && stations_[bone].rank == 0 ? meet_in_the_body(bone, top, kNearThePelvis)
                                                     : meet_in_the_body(bone, top);
    }

    /// The bone that `top` continues, if the file has parted them.
    BoneIndex bone_before(BoneIndex top) const {
        const auto fitness = [&](BoneIndex bone) {
            const Station& station = stations_[bone];
            return std::tuple(station.rank, station.line == Line::Leg ? 0 : station.number,
                              -survey_.distance(bone, top));
        };
        BoneIndex best = kNoBone;
        for (const BoneIndex bone : named_) {
            if (!share_a_line(bone, top) || stations_[bone].order() >= stations_[top].order()) continue;
            if (stations_[top].line != Line::Trunk && stations_[top].rank > stations_[bone].rank + 2)
                continue;
            const std::string& place = survey_.name(top).place;
            if (!place.empty() && !survey_.name(bone).place.empty() && survey_.name(bone).place != place)
                continue;
            if (best == kNoBone || fitness(bone) > fitness(best)) best = bone;
        }
        return best == kNoBone || goes_on_to(best, top) || is_meant_to_be_apart(best, top) ? kNoBone : best;
    }

    bool is_trunk(BoneIndex bone, Word first, Word last) const {
        return bone != kNoBone && stations_[bone].line == Line::Trunk && survey_.part(bone) >= first &&
               survey_.part(bone) <= last;
    }

    /// The bone of the back that a limb starts beside.
    BoneIndex nearest_on_back(BoneIndex top, BoneIndex base) const {
        // A collarbone starts level with the neck, and belongs below it.
        const Vec3 point = 0.9 * survey_.at(top) + 0.1 * survey_.at(base);
        BoneIndex best = base;
        double nearest = (point - survey_.at(base)).norm();
        for (const BoneIndex bone : named_) {
            if (stations_[bone].line != Line::Trunk || !would_carry(parents_, base, bone)) continue;
            for (const BoneIndex start : {parents_[bone], bone}) {
                if (!is_trunk(start, Word::Hip, Word::Chest)) continue;
                const double distance = survey_.distance_to(point, start, bone);
                if (distance < nearest) best = start;
                nearest = std::min(nearest, distance);
            }
        }
        return best;
    }

    /// The first bone of the longest trunk, and how many bones that has.
    std::pair<BoneIndex, std::ptrdiff_t> longest_trunk() const {
        std::pair<BoneIndex, std::ptrdiff_t> longest{kNoBone, 0};
        for (const BoneIndex top : tops()) {
            if (!is_trunk(top, Word::Hip, Word::Chest)) continue;
            const auto count = std::ranges::count_if(named_, [&](BoneIndex bone) {
                return stations_[bone].line == Line::Trunk && would_carry(parents_, top, bone);
            });
            if (count > longest.second) longest = {top, count};
        }
        return longest;
    }

    /// 3ds Max's Biped hangs its thighs from the first bone of the spine, and its collarbones from the neck.
    bool hangs_one_too_high(BoneIndex top, bool is_bipeds_leg) const {
        const BoneIndex parent = parents_[top];
        if (parent == kNoBone) return false;
        if (is_bipeds_leg)
            return is_trunk(parent, Word::Spine, Word::Spine) &&
                   is_trunk(parents_[parent], Word::Hip, Word::Pelvis);
        // In a capture with no collarbones the "shoulder" is the upper arm, and the "neck" is the chest.
        const auto is_arm = [&](BoneIndex bone) {
            return survey_.part(bone) == Word::UpperArm || survey_.part(bone) == Word::Arm;
        };
        return survey_.part(top) == Word::Shoulder &&
               std::ranges::any_of(survey_.skeleton.children(top), is_arm) &&
               is_trunk(parent, Word::Neck, Word::Neck) &&
               is_trunk(parents_[parent], Word::Spine, Word::Chest);
    }

    /// `kNoBone` for a limb that is well where it is.
    BoneIndex trunk_bone_for(BoneIndex top) const {
        for (BoneIndex above = parents_[top]; above != kNoBone; above = parents_[above]) {
            if (stations_[above].line == Line::Trunk) return kNoBone;
        }
        const auto [base, length] = longest_trunk();
        if (base == kNoBone || meet_in_the_body(top, base)) return kNoBone;
        if (stations_[top].line != Line::Leg || survey_.distance(top, base) > 0.25 * survey_.size)
            return nearest_on_back(top, base);
        // A toy's one torso bone must bend without its legs.
        return length > 2 || is_trunk(base, Word::Hip, Word::Pelvis) ? base : kNoBone;
    }

    const Survey& survey_;
    Parents parents_;
    std::vector<Station> stations_;
    Chain named_;
    bool was_in_pieces_ = false;
};

}  // namespace

Joining join_pieces(const Survey& survey) {
    return Joiner(survey).joined();
}

}  // namespace animspec::anatomy
