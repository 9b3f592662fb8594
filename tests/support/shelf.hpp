#pragma once

#include <map>

#include "export/extras.hpp"
#include "export/reduce.hpp"
#include "support/baked_spec.hpp"

namespace animspec::test {

/// Clips for sources to name, each baked from a spec.
class Shelf {
public:
    /// Without a model, the clip is for the built-in humanoid, and is played as it is.
    Shelf& add(const std::string& name, const std::string& keys, const std::optional<Model>& model = {}) {
        const BakedSpec take(keys, model.value_or(builtin_model()));
        take.pose(0);
        const Skeleton& skeleton = take.rig->nodes();
        const Clip clip = take.rig->to_nodes(take.baked.clip);
        Animation animation{name, reduce(skeleton, clip, moving_channels(skeleton, clip), {0}),
                            extras_of(take.spec, take.program, take.baked)};
        clips_[name] = {model ? take.rig : nullptr, std::make_shared<const Animation>(std::move(animation))};
        return *this;
    }

    /// Adds looping clips called "10", "20" and so on, which hold the spine at that pitch.
    Shelf& add_held(std::initializer_list<int> pitches) {
        for (const int pitch : pitches)
            add(std::to_string(pitch),
                "loop=True, **keyed((0, {'Spine': dict(pitch=" + std::to_string(pitch) + ")}))");
        return *this;
    }

    BakedSpec play(const std::string& keys, const Model& model = builtin_model()) const {
        return BakedSpec(keys, model,
                         [this](const Name& name) { return std::optional(clips_.at(name.value)); });
    }

private:
    std::map<std::string, LoadedClip> clips_;
};

}  // namespace animspec::test
