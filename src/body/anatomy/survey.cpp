#include "body/anatomy/survey.hpp"

#include <algorithm>
#include <set>

namespace animspec::anatomy {
namespace {

/// Fewer bones than this that share a habit of naming are a coincidence.
constexpr int kFewestForHabit = 3;

/// Sketchfab ends each joint's name with an underscore and a serial number, which says nothing about it.
bool has_serial_numbers(const Skeleton& skeleton) {
    std::set<std::string_view> serials;
    std::size_t joints = 0;
    for (const Bone& bone : skeleton.bones()) {
        if (!bone.is_joint) continue;
        ++joints;
        const std::size_t mark = bone.name.find_last_not_of("0123456789");
        if (mark != std::string::npos && bone.name[mark] == '_')
            serials.insert(std::string_view(bone.name).substr(mark));
    }
    return serials.size() > 10 && 10 * serials.size() >= 9 * joints;
}

/// Joints are bones, and so are plain nodes above or below one. With no skin, every node may be.
void mark_body_bones(Survey& survey) {
    const Skeleton& skeleton = survey.skeleton;
    std::vector<char> above_joint(skeleton.size(), 0);
    std::vector<char> below_joint(skeleton.size(), 0);
    for (BoneIndex bone = skeleton.size() - 1; bone >= 0; --bone) {
        const BoneIndex parent = skeleton.parent(bone);
        if (parent != kNoBone && (skeleton[bone].is_joint || above_joint[bone] != 0)) above_joint[parent] = 1;
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton.parent(bone);
        if (parent != kNoBone && (skeleton[parent].is_joint || below_joint[parent] != 0))
            below_joint[bone] = 1;
        const BoneName& name = survey.name(bone);
        const bool named_leaf =
            below_joint[bone] != 0 && !skeleton[bone].has_mesh && name.part != Word::Unknown;
        const bool bone_like = skeleton.is_posable(bone) || above_joint[bone] != 0 || named_leaf;
        survey.facts[bone].is_body = bone_like && !name.is_helper;
    }
}

/// A full Rigify export has three bones for each part, and only the "DEF-" one moves the mesh.
void prefer_deform_bones(Survey& survey) {
    const auto deforms_limb = [](const BoneFacts& bone) {
        return bone.is_body && bone.name.is_deform && bone.name.part >= Word::Shoulder;
    };
    if (std::count_if(survey.facts.begin(), survey.facts.end(), deforms_limb) < kFewestForHabit) return;
    const auto holds_deforming_bone = [&](BoneIndex bone) {
        return std::any_of(survey.facts.begin() + bone,
                           survey.facts.begin() + survey.skeleton.subtree_end(bone),
                           [](const BoneFacts& below) { return below.name.is_deform; });
    };
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        const BoneName& name = survey.name(bone);
        const bool is_copy = name.stem.starts_with("org") || name.part > Word::Pelvis ||
                             (name.part > Word::Root && !holds_deforming_bone(bone));
        if (is_copy && !name.is_deform) survey.facts[bone].is_body = false;
    }
}

/// An unknown word on every bone is the character's name. One more than that, as in "ArmPad", is not.
void distrust_strange_names(Survey& survey) {
    std::map<int, int> counts;
    for (const BoneFacts& bone : survey.facts) {
        if (bone.is_body && bone.name.part > Word::Root) ++counts[bone.name.strange_words];
    }
    const auto habit = std::find_if(counts.begin(), counts.end(),
                                    [](const auto& entry) { return entry.second >= kFewestForHabit; });
    const int usual = habit == counts.end() ? 0 : habit->first;
    for (BoneFacts& bone : survey.facts) {
        if (!bone.is_body || bone.name.strange_words > usual) bone.name.part = Word::Unknown;
    }
}

void rename_stated_bones(Survey& survey) {
    for (const auto& [role, bone] : survey.stated) {
        BoneFacts& facts = survey.facts[bone];
        facts.name = naming::name_of_role(role);
        facts.is_body = facts.is_stated = true;
    }
}

/// Auto-Rig Pro's "root" is the pelvis. A true root lies low, or has no skin.
void rename_fleshy_roots(Survey& survey) {
    const auto names_hips = [](const BoneFacts& bone) {
        return bone.name.side == Side::Centre &&
               (bone.name.part == Word::Hip || bone.name.part == Word::Pelvis);
    };
    if (std::ranges::any_of(survey.facts, names_hips)) return;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        if (survey.part(bone) == Word::Root && !survey.facts[bone].is_stated &&
            survey.skeleton[bone].is_joint && survey.at(bone).y() > survey.lowest + survey.size / 3 &&
            survey.has_skin(bone))
            survey.facts[bone].name.part = Word::Pelvis;
    }
}

void measure_lines(Survey& survey) {
    for (BoneIndex bone = survey.skeleton.size() - 1; bone >= 0; --bone) {
        BoneFacts& facts = survey.facts[bone];
        if (facts.is_body) facts.far_end = bone;
        for (const BoneIndex child : survey.skeleton.children(bone)) {
            if (!survey.leads_to_body(child)) continue;
            const double reach = survey.facts[child].reach + survey.distance(bone, child);
            if (facts.main_child != kNoBone && reach <= facts.reach) continue;
            facts.main_child = child;
            facts.far_end = survey.facts[child].far_end;
            facts.reach = reach;
        }
    }
}

void measure_extent(Survey& survey) {
    Eigen::AlignedBox3d box;
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        if (survey.skeleton.is_posable(bone)) box.extend(survey.at(bone));
    }
    if (box.isEmpty()) return;
    survey.lowest = box.min().y();
    survey.highest = box.max().y();
    survey.size = box.sizes().maxCoeff();
}

}  // namespace

Chain Survey::main_line(BoneIndex bone) const {
    Chain line;
    for (; bone != kNoBone; bone = facts[bone].main_child) {
        if (facts[bone].is_body) line.push_back(bone);
    }
    return line;
}

Chain Survey::line_between(BoneIndex first, BoneIndex last) const {
    Chain line;
    for (BoneIndex bone = last; bone != kNoBone && bone >= first; bone = skeleton.parent(bone))
        line.insert(line.begin(), bone);
    return line;
}

double Survey::lowest_below(BoneIndex bone) const {
    double height = at(bone).y();
    for (BoneIndex below = bone; below < skeleton.subtree_end(bone); ++below) {
        height = std::min(height, at(below).y());
        if (const auto& tail = skeleton[below].tail)
            height = std::min(height, skeleton.rest_world()[below].point_to_world(*tail).y());
    }
    return height;
}

bool Survey::is_called(BoneIndex bone, std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(words, [&](std::string_view word) {
        const auto is_word = [word](const naming::Token& token) { return token.text == word; };
        // The first test is quick, and nearly always settles it.
        return name(bone).stem.find(word) != std::string::npos &&
               std::ranges::any_of(naming::tokens_of(naming::without_namespace(skeleton[bone].name)),
                                   is_word);
    });
}

bool Survey::has_skin(BoneIndex bone) const {
    return !model.carried_vertices(bone).empty();
}

bool Survey::leads_to_skin(BoneIndex bone) const {
    for (BoneIndex below = bone; below < skeleton.subtree_end(bone); ++below) {
        if (has_skin(below)) return true;
    }
    return false;
}

double Survey::share_along(const Vec3& point, BoneIndex start, BoneIndex end) const {
    const Vec3 line = at(end) - at(start);
    return line.isZero(0) ? 0 : std::clamp((point - at(start)).dot(line) / line.squaredNorm(), 0.0, 1.0);
}

double Survey::distance_to(const Vec3& point, BoneIndex start, BoneIndex end) const {
    return (at(start) + share_along(point, start, end) * (at(end) - at(start)) - point).norm();
}

Survey survey_model(const Model& model, RoleMap stated) {
    Survey survey{model, model.skeleton, std::move(stated)};
    take_stock(survey);
    return survey;
}

void take_stock(Survey& survey) {
    survey.facts.assign(survey.skeleton.size(), {});
    const bool is_numbered = has_serial_numbers(survey.skeleton);
    for (BoneIndex bone = 0; bone < survey.skeleton.size(); ++bone) {
        std::string_view name = survey.skeleton[bone].name;
        if (is_numbered && survey.skeleton[bone].is_joint) name = name.substr(0, name.rfind('_'));
        survey.facts[bone].name = naming::parse_name(name);
    }
    mark_body_bones(survey);
    prefer_deform_bones(survey);
    distrust_strange_names(survey);
    rename_stated_bones(survey);
    measure_lines(survey);
    measure_extent(survey);
    rename_fleshy_roots(survey);
}

BoneIndex bone_with(const RoleMap& roles, Part part, Side side) {
    const auto found = roles.find({part, side});
    return found == roles.end() ? kNoBone : found->second;
}

void force_role(RoleMap& roles, Role role, BoneIndex bone) {
    std::erase_if(roles, [&](const auto& entry) { return entry.second == bone; });
    roles[role] = bone;
}

}  // namespace animspec::anatomy
