#include "motion/contacts/samples.hpp"

namespace animspec {

Samples::Samples(const Clip& clip, bool is_cyclic)
    : moments(clip.moments()), cyclic(is_cyclic), last_frame(clip.last_frame()), fps(clip.fps) {
    if (cyclic) moments.pop_back();
}

std::vector<Run> Samples::runs(const std::vector<bool>& flags, bool wanted) const {
    std::vector<Run> found;
    for (int i = 0; i < size(); ++i) {
        if (flags[i] != wanted) continue;
        if (found.empty() || found.back().last() != i - 1) found.push_back({i, 0});
        ++found.back().count;
    }
    if (cyclic && found.size() > 1 && found.front().first == 0 && found.back().last() == size() - 1) {
        found.back().count += found.front().count;
        found.erase(found.begin());
    }
    return found;
}

void Samples::fill(std::vector<bool>& flags, const Run& run, bool value) const {
    for (int i = run.first; i <= run.last(); ++i) flags[wrap(i)] = value;
}

}  // namespace animspec
