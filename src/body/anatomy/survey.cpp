#include "body/anatomy/survey.hpp"

#include <algorithm>

namespace animspec::anatomy {
namespace {

/// Fewer bones than this that share a habit of naming are a coincidence.
constexpr int kFewestForHabit = 3;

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
    for (BoneFacts& bone : survey.facts) {
        const bool copy = bone.name.stem.starts_with("org") || bone.name.part > Word::Pelvis;
        if (!bone.name.is_deform && copy) bone.is_body = false;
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

Survey survey_model(const Model& model, RoleMap stated) {
    const Skeleton& skeleton = model.skeleton;
    Survey survey{model, skeleton, std::move(stated), std::vector<BoneFacts>(skeleton.size())};
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone)
        survey.facts[bone].name = naming::parse_name(skeleton[bone].name);
    mark_body_bones(survey);
    prefer_deform_bones(survey);
    distrust_strange_names(survey);
    rename_stated_bones(survey);
    measure_lines(survey);
    measure_extent(survey);
    return survey;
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
