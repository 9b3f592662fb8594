#include <algorithm>
#include <array>

#include "body/anatomy/steps.hpp"

namespace animspec::anatomy {
namespace {

/// The bones of each digit, thumb first.
using Digits = std::array<Chain, 5>;

Digits digits_by_name(const Survey& survey, BoneIndex hand) {
    const BoneIndex end = survey.skeleton.subtree_end(hand);
    bool biped = false;  // It numbers the digits from "Finger0", the thumb.
    for (BoneIndex bone = hand + 1; bone < end; ++bone)
        biped |= survey.part(bone) == Word::Finger && survey.name(bone).number == "0";
    Digits digits;
    for (BoneIndex bone = hand + 1; bone < end; ++bone) {
        const BoneName& name = survey.name(bone);
        int digit = naming::is_named_finger(name.part) ? naming::digit_of(name.part) : -1;
        if (biped && name.part == Word::Finger && !name.number.empty()) digit = name.number[0] - '0';
        if (digit < 0 || digit > 4) continue;
        const BoneIndex last = digits[digit].empty() ? kNoBone : digits[digit].back();
        // Old Rigify splits a knuckle's bone in two of one number.
        const bool is_a_half = last != kNoBone && name.is_deform && survey.name(last).number == name.number;
        if (last == kNoBone || (survey.skeleton.carries(last, bone) && !is_a_half))
            digits[digit].push_back(bone);
    }
    return digits;
}

/// The lines of bones that go out from a hand, or from a palm that several share.
void add_digit_lines(const Survey& survey, BoneIndex hand, std::vector<Chain>& lines) {
    const auto is_jointed = [&](BoneIndex bone) { return survey.facts[bone].main_child != kNoBone; };
    for (const BoneIndex child : survey.skeleton.children(hand)) {
        if (std::ranges::count_if(survey.skeleton.children(child), is_jointed) >= 2) {
            add_digit_lines(survey, child, lines);
        } else if (is_jointed(child) || survey.part(child) >= Word::Finger) {
            lines.push_back(survey.main_line(child));
        }
    }
}

/// The thumb is the digit that points furthest from the others, which follow in order of distance from it.
/// Numbers in names say little: they start from 0 or 1, with the thumb or without.
void add_digits_by_shape(const Survey& survey, BoneIndex hand, Digits& digits) {
    std::vector<Chain> lines;
    add_digit_lines(survey, hand, lines);
    const auto is_numbered = [&](const Chain& line) { return survey.part(line.back()) == Word::Finger; };
    const bool are_fingers = std::ranges::any_of(lines, is_numbered);
    if (lines.size() < (are_fingers ? 2 : 3) || lines.size() > 5 || (!digits[0].empty() && !are_fingers))
        return;
    Vec3 mean = Vec3::Zero();
    const auto pointing = [&](const Chain& line) {
        return direction_or(survey.at(line.back()) - survey.at(hand), mean);
    };
    for (const Chain& line : lines) mean += survey.at(line.back()) - survey.at(hand);
    const auto thumb = std::ranges::min_element(lines, {}, [&](const Chain& line) {
        return std::pair(digits[0].empty() || line.back() != digits[0].back(), pointing(line).dot(mean));
    });
    std::iter_swap(lines.begin(), thumb);
    const Vec3 thumbward = across(pointing(lines[0]), direction_or(mean, Vec3::UnitY()));
    std::stable_sort(lines.begin() + 1, lines.end(), [&](const Chain& a, const Chain& b) {
        return survey.at(a.back()).dot(thumbward) > survey.at(b.back()).dot(thumbward);
    });
    std::ranges::move(lines, digits.begin());
}

/// A hand with a thumb and an index finger may have one plain "finger" for the other three.
void add_shared_finger(const Survey& survey, BoneIndex hand, Digits& digits) {
    for (const BoneIndex child : survey.skeleton.children(hand)) {
        if (!digits[1].empty() && digits[2].empty() && survey.part(child) == Word::Finger)
            digits[2] = survey.main_line(child);
    }
}

}  // namespace

void add_finger_roles(const Survey& survey, const Limb& arm, RoleMap& roles) {
    const BoneIndex hand = arm.last();
    Digits digits = digits_by_name(survey, hand);
    add_shared_finger(survey, hand, digits);
    if (std::all_of(digits.begin() + 1, digits.end(), [](const Chain& digit) { return digit.empty(); }))
        add_digits_by_shape(survey, hand, digits);
    for (int digit = 0; digit < 5; ++digit) {
        Chain& bones = digits[digit];
        // A first bone that starts nearer the wrist than its own length lies in the palm.
        if (digit > 0 && bones.size() > 3 &&
            survey.distance(hand, bones[0]) < survey.distance(bones[0], bones[1]))
            bones.erase(bones.begin());
        for (std::size_t segment = 0; segment < std::min<std::size_t>(bones.size(), 3); ++segment)
            roles[{naming::finger_part(digit, static_cast<int>(segment)), arm.side}] = bones[segment];
    }
}

}  // namespace animspec::anatomy
