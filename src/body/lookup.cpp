#include "body/lookup.hpp"

#include <algorithm>
#include <charconv>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "body/names/parse.hpp"

namespace animspec {
namespace {

using naming::Word;
using NameForm = std::string (*)(std::string_view);

constexpr std::size_t kMostAlternatives = 8;

BoneMatch found_match(BoneIndex bone) {
    BoneMatch match;
    match.kind = BoneMatch::Kind::Found;
    match.bone = bone;
    return match;
}

BoneMatch unknown_match(std::string message, std::string help) {
    BoneMatch match;
    match.message = std::move(message);
    match.help = std::move(help);
    return match;
}

BoneMatch ambiguous_match(const Skeleton& skeleton, std::string_view name,
                          const std::vector<BoneIndex>& bones) {
    std::vector<std::string> choices;
    for (std::size_t i = 0; i < std::min(bones.size(), kMostAlternatives); ++i) {
        const BoneIndex parent = skeleton.parent(bones[i]);
        std::string choice = "\"#";
        choice.append(std::to_string(skeleton[bones[i]].node)).append("\" (");
        choice.append(in_quotes(skeleton[bones[i]].name));
        if (parent != kNoBone) choice.append(" under ").append(in_quotes(skeleton.label(parent)));
        choices.push_back(choice.append(")"));
    }
    BoneMatch match = unknown_match(in_quotes(name) + " could be any of " + count_of(bones.size(), "node"),
                                    "name one by its number: " + join(choices, " or "));
    match.kind = BoneMatch::Kind::Ambiguous;
    return match;
}

/// The one bone whose name passes a test. A joint beats a plain node, which beats a mesh.
template <typename Test>
std::optional<BoneMatch> match_where(const Skeleton& skeleton, std::string_view name, Test passes) {
    std::vector<BoneIndex> best;
    int best_rank = 0;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].name.empty() || !passes(skeleton[bone].name)) continue;
        const int rank = skeleton[bone].is_joint ? 2 : static_cast<int>(!skeleton[bone].has_mesh);
        if (rank > best_rank) best.clear();
        if (rank >= best_rank) best.push_back(bone);
        best_rank = std::max(best_rank, rank);
    }
    if (best.empty()) return std::nullopt;
    return best.size() == 1 ? found_match(best[0]) : ambiguous_match(skeleton, name, best);
}

std::optional<BoneMatch> match_node_number(const Skeleton& skeleton, std::string_view name) {
    if (name.size() < 2 || name[0] != '#' ||
        name.find_first_not_of("0123456789", 1) != std::string_view::npos)
        return std::nullopt;
    int node = -1;
    std::from_chars(name.data() + 1, name.data() + name.size(), node);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (skeleton[bone].node == node) return found_match(bone);
    }
    return unknown_match("the rig has no node " + in_quotes(name),
                         "it has " + count_of(skeleton.size(), "node") + ", numbered from 0");
}

std::optional<BoneMatch> match_exactly(const Skeleton& skeleton, std::string_view name) {
    const auto exact = match_where(skeleton, name, [&](const std::string& other) { return other == name; });
    return exact ? exact : match_node_number(skeleton, name);
}

/// The words of a name after any exporter's prefix, such as "mixamorig1_" or "DEF-".
std::string unprefixed_form(std::string_view name) {
    std::string form;
    for (const naming::Token& token : naming::tokens_of(naming::without_namespace(name))) {
        const bool prefix =
            token.word == Word::Filler || token.word == Word::Deform || token.word == Word::Number;
        if (!form.empty() || !prefix) form += token.text;
    }
    return form;
}

std::optional<BoneMatch> match_loosely(const Skeleton& skeleton, std::string_view name) {
    const NameForm without_namespace = [](std::string_view text) {
        return loose_form(naming::without_namespace(text));
    };
    for (const NameForm form : {NameForm{loose_form}, without_namespace, NameForm{unprefixed_form}}) {
        const std::string wanted = form(name);
        if (wanted.empty()) continue;
        auto match =
            match_where(skeleton, name, [&](const std::string& other) { return form(other) == wanted; });
        if (match) return match;
    }
    return std::nullopt;
}

/// A preset's name for part of a creature's leg, such as "leg_front_upper_L".
std::optional<BoneMatch> match_leg_by_place(const Body& body, const naming::BoneName& name) {
    if (name.place.empty() || name.side == Side::Centre || name.is_helper || name.strange_words > 0 ||
        !name.number.empty())
        return std::nullopt;
    const std::string wanted = name.place + (name.side == Side::Left ? "_L" : "_R");
    for (const Leg& leg : body.legs) {
        if (leg.name != wanted) continue;
        BoneIndex bone = kNoBone;
        if (name.part == Word::UpperLeg) bone = leg.upper;
        if (name.part == Word::LowerLeg) bone = leg.lower;
        if (name.part == Word::Foot) bone = leg.end != kNoBone || leg.folds.empty() ? leg.end : leg.tip_bone;
        if (name.part == Word::Toe) bone = leg.toe;
        if (bone != kNoBone) return found_match(bone);
    }
    return std::nullopt;
}

BoneMatch missing_role_match(const Body& body, Role role) {
    BoneMatch match =
        unknown_match("the rig has no " + standard_name(role) + " bone",
                      R"(if it has one, name it: "bone_map": {")" + standard_name(role) + R"(": "..."})");
    match.kind = BoneMatch::Kind::MissingRole;
    match.role = role;
    if (!is_torso(role.part)) return match;
    for (int part = static_cast<int>(role.part) - 1; part >= static_cast<int>(Part::Hips); --part) {
        if (match.bone == kNoBone) match.bone = body.bone(static_cast<Part>(part));
    }
    return match;
}

/// Joints come first, since the first few are listed when none is near.
std::vector<std::string> node_names(const Skeleton& skeleton) {
    std::vector<std::string> names;
    for (const bool joints : {true, false}) {
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (skeleton[bone].is_joint == joints) names.push_back(skeleton.label(bone));
        }
    }
    return names;
}

/// A name's words in alphabetical order, so that "leg_uper_L" is near "UpperLegL".
std::string sorted_form(std::string_view name) {
    std::vector<std::string> words;
    for (const naming::Token& token : naming::tokens_of(naming::without_namespace(name)))
        words.push_back(token.text);
    std::sort(words.begin(), words.end());
    return join(words, "");
}

BoneMatch no_such_name(std::string_view name, const std::vector<std::string>& names) {
    std::string message = "the rig has no bone named " + in_quotes(name);
    for (const NameForm form : {NameForm{unprefixed_form}, NameForm{sorted_form}}) {
        std::vector<std::string> forms;
        forms.reserve(names.size());
        for (const std::string& other : names) forms.push_back(form(other));
        const std::optional<std::string> nearest = nearest_word(form(name), forms);
        if (!nearest) continue;
        const std::string& meant = names[std::find(forms.begin(), forms.end(), *nearest) - forms.begin()];
        return unknown_match(std::move(message), "did you mean " + in_quotes(meant) + "?");
    }
    return unknown_match(std::move(message), suggest(name, names, "its bones"));
}

std::optional<BoneMatch> match_by_meaning(const Body& body, std::string_view name) {
    const naming::BoneName parsed = naming::parse_name(name);
    const std::optional<Role> role = role_named(name);
    if (!role) {
        if (auto leg = match_leg_by_place(body, parsed)) return leg;
        const auto appendage = find_appendage(body, name);
        if (appendage && appendage->kind == BoneMatch::Kind::Found) return appendage;
        const auto loose = match_loosely(body.skeleton(), name);
        return loose ? loose : appendage;
    }
    const BoneIndex bone = body.bone(role->part, role->side);
    // A long spine has more bones than roles, so there a bone of nearly the same name is the better match.
    const bool high_spine =
        parsed.part == Word::Spine && !parsed.number.empty() && parsed.number.back() > '2';
    if (bone == kNoBone || high_spine) {
        auto loose = match_loosely(body.skeleton(), name);
        const bool found = loose && loose->kind == BoneMatch::Kind::Found;
        if (found && (high_spine || !body.skeleton()[loose->bone].has_mesh)) return loose;
    }
    BoneMatch match = bone == kNoBone ? missing_role_match(body, *role) : found_match(bone);
    match.role = role;
    return match;
}

}  // namespace

BoneMatch find_node(const Skeleton& skeleton, std::string_view name) {
    if (auto match = match_exactly(skeleton, name)) return *match;
    return no_such_name(name, node_names(skeleton));
}

bool has_misleading_names(const Body& body) {
    return std::ranges::any_of(body.skeleton().bones(), [&body](const Bone& bone) {
        const std::optional<Role> role = role_with_standard_name(bone.name);
        return role && body.bones_by_role.contains(*role) &&
               body.skeleton()[body.bones_by_role.at(*role)].name != bone.name;
    });
}

std::string name_to_paste(const Body& body, BoneIndex bone) {
    const Skeleton& skeleton = body.skeleton();
    const std::string label = skeleton.label(bone);
    const bool is_plain = find_node(skeleton, label).bone == bone && printable(label) == label &&
                          label.find_first_of("\"\\") == std::string::npos;
    return is_plain ? label : "#" + std::to_string(skeleton[bone].node);
}

std::optional<Diagnostic> doubts_about(const Body& body) {
    if (body.doubtful_roles.empty()) return std::nullopt;
    std::vector<std::string> roles;
    std::vector<std::string> entries;
    for (const Role role : body.doubtful_roles) {
        roles.push_back(standard_name(role));
        entries.push_back('"' + roles.back() + "\": \"" + name_to_paste(body, body.bones_by_role.at(role)) +
                          '"');
    }
    return Diagnostic{Code::GuessedRole,
                      "the rig's names do not show its " + list_names(roles) + ", so its shape was used",
                      R"(check this, and state it to be sure: "bone_map": {)" + join(entries, ", ") + "}"};
}

BoneMatch find_bone(const Body& body, std::string_view name) {
    auto match = match_exactly(body.skeleton(), name);
    if (!match) match = match_by_meaning(body, name);
    if (match) {
        if (match->kind == BoneMatch::Kind::Found && !match->role) match->role = body.roles[match->bone];
        return *match;
    }
    std::vector<std::string> names;
    for (const auto& entry : body.bones_by_role) names.push_back(standard_name(entry.first));
    for (std::string& other : node_names(body.skeleton())) names.push_back(std::move(other));
    return no_such_name(name, names);
}

}  // namespace animspec
