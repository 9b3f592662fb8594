#include "anim/skeleton.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "anim/kinematics.hpp"

namespace animspec {

Skeleton::Skeleton(std::vector<Bone> bones)
    : bones_(std::move(bones)), children_(bones_.size()), subtree_ends_(bones_.size()) {
    rest_pose_.reserve(bones_.size());
    for (BoneIndex bone = 0; bone < size(); ++bone) {
        rest_pose_.push_back(bones_[bone].rest);
        has_skin_ = has_skin_ || bones_[bone].is_joint;
        if (parent(bone) != kNoBone) children_[parent(bone)].push_back(bone);
    }
    for (BoneIndex bone = size() - 1; bone >= 0; --bone) {
        subtree_ends_[bone] = children_[bone].empty() ? bone + 1 : subtree_ends_[children_[bone].back()];
    }
    rest_world_ = world_pose(*this, rest_pose_);
}

BoneIndex Skeleton::common_ancestor(BoneIndex a, BoneIndex b) const {
    while (a != kNoBone && !carries(a, b)) a = parent(a);
    return a;
}

std::string Skeleton::label(BoneIndex bone) const {
    return bones_[bone].name.empty() ? "#" + std::to_string(bones_[bone].node) : bones_[bone].name;
}

std::vector<BoneIndex> pair_bones(const Skeleton& from, const Skeleton& to) {
    std::map<std::string_view, std::map<int, BoneIndex>> by_name_and_node;
    for (BoneIndex bone = 0; bone < to.size(); ++bone) by_name_and_node[to[bone].name][to[bone].node] = bone;
    std::map<std::string_view, int> uses;
    for (const Bone& bone : from.bones()) ++uses[bone.name];

    std::vector<BoneIndex> partners;
    for (const Bone& bone : from.bones()) {
        const std::map<int, BoneIndex>& namesakes = by_name_and_node[bone.name];
        const bool name_decides = !bone.name.empty() && uses[bone.name] == 1 && namesakes.size() == 1;
        const auto partner = name_decides ? namesakes.begin() : namesakes.find(bone.node);
        partners.push_back(partner == namesakes.end() ? kNoBone : partner->second);
    }
    return partners;
}

std::vector<int> depth_first_order(const std::vector<int>& parents) {
    std::vector<std::vector<int>> children(parents.size());
    std::vector<int> pending;
    for (int item = static_cast<int>(parents.size()) - 1; item >= 0; --item) {
        (parents[item] < 0 ? pending : children[parents[item]]).push_back(item);
    }
    std::vector<int> order;
    while (!pending.empty()) {
        order.push_back(pending.back());
        pending.pop_back();
        pending.insert(pending.end(), children[order.back()].begin(), children[order.back()].end());
    }
    return order;
}

}  // namespace animspec
