#include "lint/carried.hpp"

#include "base/text.hpp"

namespace animspec::lint {

std::vector<Carried> carried_props(const Motion& motion) {
    std::vector<Carried> found;
    for (std::size_t index = 0; motion.author && index < motion.author->baked.props.size(); ++index) {
        const Baked& baked = motion.author->baked;
        const Prop& prop = motion.author->program.props[index];
        for (const Prop::Carry& carry : prop.carries) {
            if (prop.is_held_throughout() || carry.only_helps || carry.first > motion.last_acted_frame())
                continue;
            const Transform place = baked.props[index].local(0, {carry.first});
            const Placement hand = placement_of({motion.skeleton(), baked.clip, {carry.first}}, carry.bone);
            if (std::optional<Volume> volume =
                    volume_in_hand(motion.body, prop, carry.bone,
                                   hand.inverse() * Placement{place.rotation, place.translation}))
                found.push_back({prop, carry, std::move(*volume)});
        }
    }
    return found;
}

std::string goes_in_words(const Volume& part) {
    return part.prop.empty() ? "goes" : "holds " + in_quotes(part.prop) + ", which goes";
}

}  // namespace animspec::lint
