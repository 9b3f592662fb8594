#include "spec/timeline.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// Deeper than any real chain of poses, and far from overflowing the stack.
constexpr std::size_t kDeepestPoseChain = 500;

class PoseReferences {
public:
    PoseReferences(Spec& spec, Diagnostics& diagnostics)
        : spec_(spec), diagnostics_(diagnostics), names_(Glossary::of(spec.poses)) {
        for (Named<PoseSpec>& pose : spec.poses) poses_[pose.name.value].pose = &pose.value;
    }

    /// Checks a reference and those that it leads to, and clears any that cannot be followed.
    void follow(std::optional<Name>& reference) {
        if (!reference) return;
        const auto found = poses_.find(reference->value);
        if (found == poses_.end()) {
            report_unknown(*reference);
            reference.reset();
        } else if (leads_nowhere(*reference)) {
            reference.reset();
        } else if (!found->second.used) {
            found->second.used = true;
            chain_.push_back(reference->value);
            follow(found->second.pose->base);
            follow(found->second.pose->mirror);
            chain_.pop_back();
        }
    }

    /// Call after every phase has been followed.
    void follow_unused() {
        for (const Named<PoseSpec>& pose : spec_.poses) {
            const std::string& name = pose.name.value;
            if (poses_[name].used || codec::is_remark(name) || suggested_.contains(name)) continue;
            diagnostics_.add(Code::UnusedPose, pose.name.origin, "no phase uses the pose " + in_quotes(name),
                             "name it in a phase, or remove it");
        }
        for (const Named<PoseSpec>& pose : spec_.poses) {
            std::optional<Name> reference = pose.name;
            follow(reference);
        }
    }

    const PoseSpec& pose(const std::string& name) { return *poses_[name].pose; }

private:
    struct Entry {
        PoseSpec* pose = nullptr;
        bool used = false;
    };

    void report_unknown(const Name& name) {
        if (const auto meant = names_.nearest(name.value)) suggested_.insert(*meant);
        diagnostics_.add(
            Code::UnknownPose, name.origin, "there is no pose " + in_quotes(name.value),
            names_.empty() ? "define it under \"poses\"" : names_.help_for(name.value, "the poses"));
    }

    bool leads_nowhere(const Name& name) {
        if (chain_.size() > kDeepestPoseChain) {
            diagnostics_.add(
                Code::LimitExceeded, name.origin,
                "poses build on each other more than " + std::to_string(kDeepestPoseChain) + " deep");
            return true;
        }
        std::vector<std::string> cycle(std::find(chain_.begin(), chain_.end(), name.value), chain_.end());
        if (cycle.empty()) return false;
        cycle.push_back(name.value);
        std::transform(cycle.begin(), cycle.end(), cycle.begin(), in_quotes);
        diagnostics_.add(Code::InvalidValue, name.origin, "a pose builds on itself: " + join(cycle, " -> "),
                         "remove one \"base\" or \"mirror\"");
        return true;
    }

    Spec& spec_;
    Diagnostics& diagnostics_;
    Glossary names_;
    std::map<std::string, Entry> poses_;
    std::vector<std::string> chain_;
    std::set<std::string> suggested_;  ///< Their phases misspell them, so they are not also called unused.
};

void add_phases_for_framed_poses(Spec& spec) {
    for (const Named<PoseSpec>& pose : spec.poses) {
        if (pose.value.frame) spec.phases.push_back({.pose = pose.name});
    }
}

/// A phase that is only a pose's name keys it at that pose's frame.
void take_frames_from_pose(PhaseSpec& phase, const PoseSpec& pose, Diagnostics& diagnostics) {
    if (!pose.frame) {
        diagnostics.add(Code::InvalidValue, phase.pose->origin,
                        "the pose " + in_quotes(phase.pose->value) + " has no \"frame\" to be keyed at",
                        "write the phase as {\"frames\": [first, last], \"pose\": ...}");
        return;
    }
    phase.origin = phase.pose->origin;
    phase.name = phase.pose->value;
    phase.frames = {{pose.frame->value, pose.frame->value}, pose.frame->origin};
}

}  // namespace

void settle_timeline(Spec& spec, Diagnostics& diagnostics) {
    if (spec.phases.empty()) add_phases_for_framed_poses(spec);
    PoseReferences references(spec, diagnostics);
    for (PhaseSpec& phase : spec.phases) {
        references.follow(phase.pose);
        if (!phase.pose) continue;
        const PoseSpec& pose = references.pose(phase.pose->value);
        if (!phase.frames) {
            take_frames_from_pose(phase, pose, diagnostics);
        } else if (pose.frame &&
                   pose.frame->value !=
                       (spec.conventions.pose_at == PoseAt::End ? phase.last() : phase.first())) {
            diagnostics.add(Code::KeyNotUsed, pose.frame->origin.key(),
                            "this pose is keyed at its phase's frames, and not at its own \"frame\"");
        }
    }
    for (ConstraintSpec& constraint : spec.rig_setup.constraints) references.follow(constraint.rest_pose);
    if (spec.additive) references.follow(spec.additive->reference);
    references.follow_unused();
    std::erase_if(spec.phases, [](const PhaseSpec& phase) { return !phase.frames; });
    std::stable_sort(spec.phases.begin(), spec.phases.end(), [](const PhaseSpec& a, const PhaseSpec& b) {
        return a.first() < b.first() ||
               (a.first() == b.first() && a.last() == a.first() && b.last() > b.first());
    });
}

}  // namespace animspec
