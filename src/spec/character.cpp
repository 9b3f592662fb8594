#include "spec/character.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/codec.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"

namespace animspec {
namespace {

/// Every bone adds to the mannequin, whose vertices name their bones in 16 bits.
constexpr std::size_t kMostCharacterBones = 4096;
constexpr double kShortestCharacterBone = 1e-6;

struct CharacterBone {
    Origin origin;
    Located<std::string> name;
    std::optional<Located<std::string>> parent;
    std::optional<Located<std::string>> mirror;
    std::optional<codec::Triple> head;
    std::optional<codec::Triple> tail;
};

struct CharacterSpec {
    std::string name = "character";
    Located<std::vector<CharacterBone>> skeleton;
};

Codec<CharacterBone> character_bone_codec() {
    using namespace codec;
    using B = CharacterBone;
    const Codec<Triple> point = tuple<3>(number("metres"));
    return record<B>("a bone",
                     {
                         field("bone", &B::name, text(), "the bone's name").alias("name").required(),
                         field("parent", &B::parent, text(), "the bone that it hangs from"),
                         field("head", &B::head, point, "its joint, as [right, forward, up]"),
                         field("tail", &B::tail, point, "its far end, as [right, forward, up]"),
                         field("mirror", &B::mirror, text(), "the bone on the other side that it copies"),
                     },
                     OtherKeys::Skip);
}

Codec<CharacterSpec> character_file_codec() {
    using namespace codec;
    using C = CharacterSpec;
    Codec<C> character = record<C>(
        "a character",
        {
            field("name", &C::name, text(), "the character's name"),
            field("skeleton", &C::skeleton, list(character_bone_codec()), "a list of its bones").required(),
        },
        OtherKeys::Skip);
    return record<C>("SPEC",
                     {field("character", std::move(character), "a dict with a \"skeleton\"").required()},
                     OtherKeys::Skip);
}

/// The names that `name` may have on the other side: each has one of its side markers swapped.
std::vector<std::string> other_side_names(const std::string& name) {
    constexpr std::array<std::array<std::string_view, 2>, 5> kMarkers{
        {{"Left", "Right"}, {"left", "right"}, {"LEFT", "RIGHT"}, {"L", "R"}, {"l", "r"}}};
    const auto is_lower = [&name](std::size_t at) {
        return at < name.size() && std::islower(static_cast<unsigned char>(name[at])) != 0;
    };
    std::vector<std::string> names;
    for (const auto& pair : kMarkers) {
        for (const std::size_t side : {0U, 1U}) {
            const std::string_view marker = pair[side];
            for (auto at = name.find(marker); at != std::string::npos; at = name.find(marker, at + 1)) {
                const bool inside_word = is_lower(at + marker.size()) || (is_lower(at) && is_lower(at - 1));
                if (marker.size() == 1 && inside_word) continue;
                names.push_back(std::string(name).replace(at, marker.size(), pair[1 - side]));
            }
        }
    }
    return names;
}

/// Turns entries that name each other into bones with indices and positions.
class CharacterLinker {
public:
    CharacterLinker(const std::vector<CharacterBone>& entries, Diagnostics& diagnostics)
        : entries_(entries),
          diagnostics_(diagnostics),
          bones_(entries.size()),
          sources_(entries.size(), -1) {}

    /// The result is usable only when nothing was reported.
    std::vector<BoneLayout> link() && {
        index_names();
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            if (const auto& mirror = entries_[i].mirror) sources_[i] = look_up(*mirror, "to mirror");
        }
        // With the bone that it mirrors taken as its parent, each bone comes after its source.
        for (const int bone : depth_first_order(sources_)) place(bone);
        report_cycle(sources_, &CharacterBone::mirror, "mirrors");
        std::vector<int> parents;
        parents.reserve(bones_.size());
        for (const BoneLayout& bone : bones_) parents.push_back(bone.parent);
        report_cycle(parents, &CharacterBone::parent, "hangs from");
        return std::move(bones_);
    }

private:
    using Link = std::optional<Located<std::string>> CharacterBone::*;

    void index_names() {
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const Located<std::string>& name = entries_[i].name;
            if (name.value.empty()) {
                diagnostics_.add(Code::InvalidValue, name.origin, "a bone's name is empty", "give it a name");
            } else if (!indices_.emplace(name.value, static_cast<int>(i)).second) {
                diagnostics_.add(Code::InvalidValue, name.origin,
                                 "two bones are named " + in_quotes(name.value),
                                 "rename or remove one of them");
            }
        }
    }

    int look_up(const Located<std::string>& name, const std::string& purpose) {
        if (const auto found = indices_.find(name.value); found != indices_.end()) return found->second;
        std::vector<std::string> known;
        known.reserve(entries_.size());
        for (const CharacterBone& entry : entries_) known.push_back(entry.name.value);
        diagnostics_.add(Code::UnknownBone, name.origin,
                         "there is no bone " + in_quotes(name.value) + " " + purpose,
                         suggest(name.value, known, "the bones"));
        return -1;
    }

    /// The bone that is paired with `bone` by `mirror` or by name; else `bone` itself.
    int twin_of(int bone) const {
        if (bone < 0) return bone;
        if (sources_[bone] >= 0) return sources_[bone];
        const auto copy = std::find(sources_.begin(), sources_.end(), bone);
        if (copy != sources_.end()) return static_cast<int>(copy - sources_.begin());
        for (const std::string& name : other_side_names(entries_[bone].name.value)) {
            if (const auto found = indices_.find(name); found != indices_.end()) return found->second;
        }
        return bone;
    }

    /// What an entry states wins over what it mirrors.
    void place(int index) {
        const CharacterBone& entry = entries_[index];
        BoneLayout& bone = bones_[index];
        bone.name = entry.name.value;
        if (sources_[index] >= 0) {
            const BoneLayout& source = bones_[sources_[index]];
            const Vec3 flip(-1, 1, 1);
            bone.head = source.head.cwiseProduct(flip);
            bone.tail = source.tail.cwiseProduct(flip);
            bone.parent = twin_of(source.parent);
        }
        if (entry.parent)
            bone.parent = entry.parent->value.empty() ? -1 : look_up(*entry.parent, "to hang from");
        const auto to_world = [](const codec::Triple& at) { return Vec3(at[0], at[2], -at[1]); };
        if (entry.head) bone.head = to_world(*entry.head);
        if (entry.tail) bone.tail = to_world(*entry.tail);
        check_ends(entry, bone);
    }

    void check_ends(const CharacterBone& entry, const BoneLayout& bone) {
        if (!entry.mirror && !(entry.head && entry.tail)) {
            diagnostics_.add(
                Code::InvalidValue, entry.origin,
                "bone " + in_quotes(bone.name) + " needs " + in_quotes(entry.head ? "tail" : "head"),
                R"(give "head" and "tail" as [right, forward, up], or "mirror" another bone)");
        } else if ((entry.head || entry.tail) && (bone.tail - bone.head).norm() < kShortestCharacterBone) {
            diagnostics_.add(Code::InvalidValue, entry.origin / (entry.tail ? "tail" : "head"),
                             "bone " + in_quotes(bone.name) + " has no length",
                             R"(move its "tail" away from its "head")");
        }
    }

    /// Reports one cycle of `links`, if there is any, at the key `link` of a bone on it.
    void report_cycle(const std::vector<int>& links, Link link, const std::string& verb) {
        std::vector<char> rooted(links.size());
        for (const int bone : depth_first_order(links)) rooted[bone] = 1;
        int start = static_cast<int>(std::find(rooted.begin(), rooted.end(), 0) - rooted.begin());
        if (start == static_cast<int>(links.size())) return;
        // That bone may only lead to the cycle. After this many steps it is on it.
        for (std::size_t step = 0; step < links.size(); ++step) start = links[start];
        const CharacterBone& entry = entries_[start];
        std::vector<std::string> names{in_quotes(entry.name.value)};
        for (int bone = links[start]; bone != start; bone = links[bone])
            names.push_back(in_quotes(entries_[bone].name.value));
        names.push_back(names.front());
        const auto& key = entry.*link;
        diagnostics_.add(Code::InvalidValue, key ? key->origin : entry.origin,
                         "bone " + names.front() + " " + verb + " itself: " + join(names, " -> "),
                         "change one of these bones to break the cycle");
    }

    const std::vector<CharacterBone>& entries_;
    Diagnostics& diagnostics_;
    std::vector<BoneLayout> bones_;
    std::vector<int> sources_;  ///< The entry that each one mirrors, or -1.
    std::map<std::string, int> indices_;
};

bool check_bone_count(const Located<std::vector<CharacterBone>>& skeleton, Diagnostics& diagnostics) {
    const std::size_t count = skeleton.value.size();
    if (count == 0) {
        diagnostics.add(Code::InvalidValue, skeleton.origin, "the skeleton has no bones",
                        R"(add one, such as {"bone": "body", "head": [0, 0, 0], "tail": [0, 0, 1]})");
    } else if (count > kMostCharacterBones) {
        diagnostics.add(Code::LimitExceeded, skeleton.origin, "the skeleton has " + count_of(count, "bone"),
                        "a character spec may have up to " + std::to_string(kMostCharacterBones));
    }
    return count > 0 && count <= kMostCharacterBones;
}

void report_missing_character(const Value& globals, Diagnostics& diagnostics) {
    std::vector<std::string> variables;
    if (globals.is_dict()) {
        for (const Value::Entry& entry : globals.dict()) {
            if (!entry.second.is_none()) variables.push_back(entry.first);
        }
    }
    const std::optional<std::string> near = nearest_word("SPEC", variables);
    diagnostics.add(Code::InvalidRig, near ? (Origin() / *near).key() : Origin(),
                    "the character spec does not set SPEC",
                    near ? "rename " + in_quotes(*near) + " to SPEC"
                         : R"(write SPEC = {"character": {"skeleton": [...]}})");
}

}  // namespace

std::optional<Mannequin> decode_character(const Value& globals, Diagnostics& diagnostics) {
    const Value* value = globals.find("SPEC");
    if (value == nullptr) {
        report_missing_character(globals, diagnostics);
        return std::nullopt;
    }
    const std::size_t earlier_errors = diagnostics.count(Severity::Error);
    const auto failed = [&] { return diagnostics.count(Severity::Error) > earlier_errors; };
    CharacterSpec spec;
    character_file_codec().read({*value, Origin() / "SPEC", diagnostics}, spec);
    if (failed() || !check_bone_count(spec.skeleton, diagnostics)) return std::nullopt;
    const std::vector<BoneLayout> bones = CharacterLinker(spec.skeleton.value, diagnostics).link();
    if (failed()) return std::nullopt;
    return dress_skeleton(std::move(spec.name), lay_out_skeleton(bones), -Vec3::UnitZ());
}

}  // namespace animspec
