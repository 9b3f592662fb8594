#include "motion/ik/targets.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// The keys of one curve, with where each was written.
template <std::size_t N>
struct KeyList {
    using Entry = std::pair<typename KeyCurve<N>::Key, Origin>;
    std::vector<Entry> entries;

    void add(int frame, const std::array<double, N>& value, const TimingCurve& curve,
             const Origin& origin = {}) {
        entries.push_back({{frame, value, curve}, origin});
    }

    /// Lets the last key of a loop lead on to the first. Returns whether the keys then span just one lap.
    bool wrap_around(int lap) {
        const auto shifted = [](Entry entry, int frames) {
            entry.first.frame += frames;
            return entry;
        };
        const int first = entries.front().first.frame;
        const int last = entries.back().first.frame;
        if (first <= 0 && last < lap) entries.push_back(shifted(entries.front(), lap - first));
        if (first <= 0) return first == 0 && last <= lap;
        // Whole laps before and after, so that a spline has the same neighbours on both sides of the seam.
        std::vector<Entry> laps;
        for (const int shift : {-2 * lap, -lap, 0, lap, 2 * lap}) {
            for (const Entry& entry : entries) {
                if (entry.first.frame < first + lap) laps.push_back(shifted(entry, shift));
            }
        }
        entries = std::move(laps);
        return false;
    }

    KeyCurve<N> finish(const Program& program) {
        std::stable_sort(entries.begin(), entries.end(),
                         [](const Entry& a, const Entry& b) { return a.first.frame < b.first.frame; });
        // Adjacent phases often both key the frame that they share, and a spline should not stop there.
        const auto repeats = [](const Entry& a, const Entry& b) {
            return a.first.frame == b.first.frame && a.first.value == b.first.value;
        };
        entries.erase(entries.begin(), std::unique(entries.rbegin(), entries.rend(), repeats).base());
        const bool cyclic = program.loop && entries.size() > 1 && wrap_around(program.last_frame);
        std::vector<typename KeyCurve<N>::Key> keys;
        keys.reserve(entries.size());
        for (const Entry& entry : entries) keys.push_back(entry.first);
        return KeyCurve<N>(std::move(keys), cyclic);
    }
};

double radians_or_zero(const std::optional<Located<double>>& angle) {
    return angle ? radians(angle->value) : 0;
}

std::string help_for_unclaimed(const std::string& name, const std::set<std::string>& known) {
    const auto hint = [&name](std::string_view part) { return name.find(part) != std::string::npos; };
    const std::vector<std::string> names(known.begin(), known.end());
    const auto has_kin = [&](std::string_view part) {
        return std::any_of(names.begin(), names.end(), [part](const std::string& other) {
            return other.find(part) != std::string::npos;
        });
    };
    for (const auto& [part, preset] : {std::pair{"foot_front", "quadruped_legs"},
                                       {"foot_back", "quadruped_legs"},
                                       {"ik_leg_", "spider_legs"},
                                       {"ik_foot", "humanoid_legs"},
                                       {"ik_hand", "humanoid_arms"},
                                       {"ik_spine", "basic_spine"},
                                       {"look", "head_look"}}) {
        if (hint(part) && !has_kin(part))
            return std::string(R"(turn on its preset: "rig_setup": {"presets": {")") + preset + "\": True}}";
    }
    return names.empty() ? "add a preset or a chain to \"rig_setup\"" : suggest(name, names, "the names");
}

}  // namespace

TargetTable::TargetTable(Binder& binder) : binder_(binder) {
    for (const PhaseSpec& phase : binder.spec.phases) {
        for (const auto& [name, target] : phase.targets) {
            for (const TargetKeySpec& key : target.keys)
                keys_[name.value].push_back({&key, target.interpolation.value_or(phase.curve), &target});
        }
    }
}

std::vector<Target::Path> TargetTable::paths_of(const std::vector<WrittenKey>& written) {
    using Space = std::pair<BoneIndex, bool>;  // An anchor, and whether locations are from rest.
    std::map<const TargetSpec*, Space> space_of;
    std::map<Space, Origin> spaces;
    for (const WrittenKey& entry : written) {
        if (!entry.key->location || space_of.contains(entry.target)) continue;
        const std::optional<Name>& name = entry.target->relative_to;
        const Space space{name ? binder_.bone(*name).value_or(BoundBone{}).bone : kNoBone,
                          entry.target->from_rest};
        space_of[entry.target] = space;
        spaces.emplace(space, name ? name->origin : Origin());
    }
    std::vector<Target::Path> paths;
    for (const auto& [space, origin] : spaces) {
        KeyList<3> points;
        KeyList<1> share;
        for (const WrittenKey& entry : written) {
            if (!entry.key->location) continue;
            const bool is_own = space_of[entry.target] == space;
            const Vec3 point = binder_.world_vector(*entry.key->location);
            if (is_own) points.add(entry.key->frame, {point.x(), point.y(), point.z()}, entry.curve);
            share.add(entry.key->frame, {is_own ? 1.0 : 0.0}, entry.curve);
        }
        paths.push_back({space.first, origin, points.finish(binder_.program), share.finish(binder_.program),
                         space.second});
    }
    return paths;
}

std::optional<Target> TargetTable::claim(const std::string& name) {
    claimed_.insert(name);
    const auto found = keys_.find(name);
    if (found == keys_.end()) return std::nullopt;
    KeyList<Target::kControlCount> controls;
    KeyList<3> rotation;
    for (const auto& [key, curve, written_in] : found->second) {
        controls.add(key->frame,
                     {key->ikfk * key->influence, radians_or_zero(key->roll), radians_or_zero(key->bank),
                      key->rotation ? 1.0 : 0.0},
                     curve, key->origin);
        if (!key->rotation) continue;
        const Vec3 angles = to_radians(key->rotation->value);
        rotation.add(key->frame, {angles.x(), angles.y(), angles.z()}, curve);
    }
    Target target{name, paths_of(found->second), controls.finish(binder_.program),
                  rotation.finish(binder_.program)};
    for (const auto& entry : controls.entries) target.origins.push_back(entry.second);
    return target;
}

KeyCurve<1> TargetTable::claim_blend(const std::string& chain_name, const std::string& target_name) {
    claimed_blends_.insert({chain_name, target_name});
    KeyList<1> blend;
    for (const PhaseSpec& phase : binder_.spec.phases) {
        for (const auto& [name, keys] : phase.ikfk_blend) {
            if (name.value != chain_name && name.value != target_name) continue;
            for (const ValueKeySpec& key : keys) blend.add(key.frame, {key.value}, phase.curve);
        }
    }
    return blend.finish(binder_.program);
}

void TargetTable::note_unused_controls(const std::string& name, bool has_foot, bool has_end) {
    const auto found = keys_.find(name);
    if (found == keys_.end()) return;
    for (const WrittenKey& entry : found->second) {
        const TargetKeySpec& key = *entry.key;
        const auto& rock = radians_or_zero(key.roll) != 0 ? key.roll : key.bank;
        if (!has_foot && radians_or_zero(rock) != 0) {
            binder_.diagnostics.add(Code::KeyNotUsed, rock->origin.key(),
                                    in_quotes(name) + " moves no foot, so its roll and bank are not used");
            return;
        }
        if (!has_end && key.rotation) {
            binder_.diagnostics.add(Code::KeyNotUsed, key.rotation->origin.key(),
                                    in_quotes(name) + " moves no hand or foot, so its rotation is not used");
            return;
        }
    }
}

void TargetTable::report_unclaimed() {
    for (const PhaseSpec& phase : binder_.spec.phases) {
        for (const auto& [name, target] : phase.targets) {
            if (claimed_.contains(name.value)) continue;
            binder_.diagnostics.add(Code::UnknownTarget, name.origin,
                                    "no chain or aim follows the target " + in_quotes(name.value),
                                    help_for_unclaimed(name.value, claimed_));
        }
        for (const auto& [name, keys] : phase.ikfk_blend) {
            if (claimed_blends_.contains(name.value)) continue;
            binder_.diagnostics.add(Code::UnknownTarget, name.origin,
                                    "there is no chain " + in_quotes(name.value),
                                    help_for_unclaimed(name.value, claimed_blends_));
        }
    }
}

Target fixed_target(const Vec3& point, BoneIndex anchor, const Origin& origin) {
    const Target::Path path{anchor, origin, KeyCurve<3>::constant({point.x(), point.y(), point.z()}),
                            KeyCurve<1>::constant({1})};
    return {.paths = {path},
            .controls = KeyCurve<Target::kControlCount>::constant({1, 0, 0, 0}),
            .origins = {origin}};
}

}  // namespace animspec
