#include "export/reduce/track_chooser.hpp"

namespace animspec::reduction {

FreeFit TrackChooser::smallest_fit(const Goal& goal, const std::vector<KeyFormat>& formats) const {
    for (const KeyFormat format : formats) {
        if (format.interpolation != Interpolation::Linear) continue;
        if (std::optional<FreeFit> fit = fit_one_key(goal, format)) return std::move(*fit);
    }
    FreeFit best = exact_keys_at(goal, formats.front().channel, keyable_);
    for (const KeyFormat format : formats) try_format(goal, format, best);
    return best;
}

int TrackChooser::bytes_of(const FreeFit& fit) const {
    const int time_bytes = paid_.contains(fit.instants()) ? 0 : kTimeBytes;
    return static_cast<int>(fit.keys.size()) * (fit.format.value_bytes() + time_bytes);
}

void TrackChooser::try_format(const Goal& goal, KeyFormat format, FreeFit& best) const {
    // It keeps the time linear in the number of tracks.
    constexpr int kMostSharedTries = 24;
    const auto most_keys = [&] { return (bytes_of(best) - 1) / format.value_bytes(); };
    std::optional<FreeFit> own = fit_few_keys(goal, format, keyable_, most_keys());
    if (!own) return;
    // Fewer keys than its own are unlikely to do.
    auto shared = paid_.lower_bound(Instants(own->keys.size()));
    if (bytes_of(*own) < bytes_of(best)) best = std::move(*own);
    const std::size_t most = most_keys();
    for (int tries = 0; tries < kMostSharedTries && shared != paid_.end() && shared->size() <= most;
         ++tries) {
        if (std::optional<FreeFit> fit = fit_keys_at(goal, format, *shared++)) {
            best = std::move(*fit);
            return;
        }
    }
}

}  // namespace animspec::reduction
