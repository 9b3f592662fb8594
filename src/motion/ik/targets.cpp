#include "motion/ik/targets.hpp"

#include <algorithm>

#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// The keys of one curve, with the key of the target that each comes from.
template <std::size_t N>
struct KeyList {
    using Entry = std::pair<typename KeyCurve<N>::Key, const TargetKey*>;
    std::vector<Entry> entries;

    void add(int frame, const std::array<double, N>& value, const TimingCurve& curve,
             const TargetKey* key = nullptr) {
        entries.push_back({{frame, value, curve}, key});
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
            return a.first.frame == b.first.frame && a.first.value == b.first.value &&
                   (a.second == nullptr || a.second->hold == b.second->hold);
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

std::vector<Target::Path> paths_of(const Program& program, const std::vector<TargetKey>& keys) {
    using Space = std::pair<BoneIndex, bool>;  // An anchor, and whether locations are from rest.
    std::map<Space, Origin> spaces;
    for (const TargetKey& key : keys) {
        if (key.spot) spaces.emplace(Space{key.spot->anchor, key.spot->from_rest}, key.spot->anchor_origin);
    }
    std::vector<Target::Path> paths;
    for (const auto& [space, origin] : spaces) {
        KeyList<3> points;
        KeyList<1> share;
        for (const TargetKey& key : keys) {
            if (!key.spot) continue;
            const bool is_own = Space{key.spot->anchor, key.spot->from_rest} == space;
            const Vec3& point = key.spot->point;
            if (is_own) points.add(key.frame(), {point.x(), point.y(), point.z()}, key.curve);
            share.add(key.frame(), {is_own ? 1.0 : 0.0}, key.curve);
        }
        paths.push_back({space.first, origin, points.finish(program), share.finish(program), space.second});
    }
    return paths;
}

}  // namespace

Target make_target(const Program& program, const std::string& name, const std::vector<TargetKey>& keys) {
    KeyList<Target::kControlCount> controls;
    KeyList<3> rotation;
    for (const TargetKey& key : keys) {
        const TargetKeySpec& written = *key.written;
        const bool turns = key.angles || key.hold != Target::kNoHold;
        controls.add(key.frame(),
                     {written.ikfk * written.influence, radians_or_zero(written.roll),
                      radians_or_zero(written.bank), turns ? 1.0 : 0.0, written.acts() ? 1.0 : 0.0},
                     key.curve, &key);
        const Vec3 angles = key.angles.value_or(Vec3::Zero());
        if (turns) rotation.add(key.frame(), {angles.x(), angles.y(), angles.z()}, key.curve);
    }
    Target target{name, paths_of(program, keys), controls.finish(program), rotation.finish(program)};
    for (const auto& entry : controls.entries) {
        target.origins.push_back(entry.second->written->origin);
        target.hold_of_key.push_back(entry.second->hold);
    }
    return target;
}

TargetTable::TargetTable(Binder& binder) : binder_(binder) {
    for (const PhaseSpec& phase : binder.spec.phases) {
        for (const auto& [name, target] : phase.targets) {
            for (const TargetKeySpec& key : target.keys)
                keys_[name.value].push_back({&key, target.interpolation.value_or(phase.curve), &target});
        }
    }
}

std::vector<TargetKey> TargetTable::bound_keys(const std::vector<WrittenKey>& written) {
    std::map<const TargetSpec*, BoneIndex> anchors;
    std::vector<TargetKey> keys;
    for (const auto& [key, curve, target] : written) {
        TargetKey& bound = keys.emplace_back(TargetKey{key, curve});
        if (key->rotation) bound.angles = to_radians(key->rotation->value);
        if (!key->location || key->touch || key->grab) continue;
        const std::optional<Name>& name = target->relative_to;
        const auto [anchor, is_new] = anchors.emplace(target, kNoBone);
        if (is_new && name) anchor->second = binder_.bone(*name).value_or(BoundBone{}).bone;
        bound.spot = {anchor->second, target->from_rest, name ? name->origin : Origin(),
                      binder_.world_vector(*key->location)};
    }
    std::ranges::stable_sort(keys, {}, &TargetKey::frame);
    return keys;
}

std::optional<Target> TargetTable::claim(const std::string& name) {
    claimed_.insert(name);
    const auto found = keys_.find(name);
    if (found == keys_.end()) return std::nullopt;
    return make_target(binder_.program, name, bound_[name] = bound_keys(found->second));
}

std::vector<TargetKey> TargetTable::claim_as_a_hand(const std::string& name) {
    hands_.insert(name);
    return bound_[name];
}

void TargetTable::report_handless_keys() {
    for (const auto& [name, keys] : bound_) {
        const auto acting =
            std::ranges::find_if(keys, [](const TargetKey& key) { return key.written->acts(); });
        if (acting == keys.end() || hands_.contains(name)) continue;
        binder_.diagnostics.add(
            Code::InvalidValue, acting->written->origin,
            in_quotes(name) + " moves no hand, so it cannot touch, grab or release",
            R"(key "ik_hand_L" or "ik_hand_R"; `animspec inspect` shows the arms that were found)");
    }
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
    report_handless_keys();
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
