#include "body/morph_names.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>

#include "base/text.hpp"

namespace animspec {
namespace {

// They stand for the sides in a key.
constexpr char kLeftMark = '\1';
constexpr char kRightMark = '\2';

/// In lower case. They end at separators and before capitals: "LEye_open" has three.
std::vector<std::string> words_of_morph(std::string_view name) {
    const auto is = [name](int (*test)(int), std::size_t at) {
        return at < name.size() && is_ascii(name.substr(at, 1)) && test(name[at]) != 0;
    };
    std::vector<std::string> words(1);
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool separates = std::string_view(" -._").find(name[at]) != std::string_view::npos;
        const bool starts_word =
            is(std::isupper, at) && (!is(std::isupper, at - 1) || is(std::islower, at + 1));
        if ((separates || starts_word) && !words.back().empty()) words.emplace_back();
        if (!separates) words.back() += to_lower(name.substr(at, 1));
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

/// The same for "eyeBlink_L", "EyeBlinkLeft" and "eyeblinkleft".
std::string key_of_morph(std::string_view name) {
    constexpr auto kSides = std::to_array<std::pair<std::string_view, char>>(
        {{"left", kLeftMark}, {"right", kRightMark}, {"左", kLeftMark}, {"右", kRightMark}});
    const std::vector<std::string> words = words_of_morph(name);
    std::string key;
    for (const std::string& word : words) {
        // Alone, such a letter is a sound.
        const bool is_side = words.size() > 1 && (word == "l" || word == "r");
        key += is_side ? std::string(1, word == "l" ? kLeftMark : kRightMark) : word;
    }
    for (const auto& [word, mark] : kSides) {
        for (std::size_t at = key.find(word); at != std::string::npos; at = key.find(word, at))
            key.replace(at, word.size(), 1, mark);
    }
    return key;
}

/// Exporters write "blendShape1.eyeBlink_L" and "Face.M_F00_Fcl_ALL_Joy".
std::string key_without_prefix(std::string_view name) {
    if (const std::size_t mark = name.find("Fcl_"); mark != std::string_view::npos)
        return key_of_morph(name.substr(mark));
    const std::size_t dot = name.find_first_of(".:");
    const std::string key = key_of_morph(name.substr(dot == std::string_view::npos ? 0 : dot + 1));
    // Blender's "Smile.L" and "Smile.001" have no prefix.
    const bool is_ending = key.size() < 2 || key.find_first_not_of("0123456789") == std::string::npos;
    return is_ending ? key_of_morph(name) : key;
}

std::string with_sides_swapped(std::string key) {
    for (char& letter : key) {
        if (letter == kLeftMark || letter == kRightMark)
            letter = letter == kLeftMark ? kRightMark : kLeftMark;
    }
    return key;
}

}  // namespace

MorphNames::MorphNames(const Morphs& morphs) : morphs_(morphs) {
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        for (const std::string* name : {&morphs[morph].name, &morphs[morph].other_name}) {
            if (name->empty()) continue;
            exact_.emplace(*name, morph);
            loose_.emplace(key_of_morph(*name), morph);
            without_prefix_.emplace(key_without_prefix(*name), morph);
        }
    }
}

std::vector<int> MorphNames::find(std::string_view name) const {
    std::vector<int> found = look_up(exact_, std::string(name));
    if (found.empty()) found = look_up(loose_, key_of_morph(name));
    if (found.empty()) found = look_up(without_prefix_, key_of_morph(name));
    if (found.empty()) found = look_up(loose_, key_without_prefix(name));
    return found;
}

std::vector<int> MorphNames::look_up(const Index& index, const std::string& key) const {
    std::vector<int> targets;
    const auto [first, last] = index.equal_range(key);
    for (auto entry = first; entry != last; ++entry) {
        const Morph& morph = morphs_[entry->second];
        // A file's own expression stands for its targets, which may share its name.
        if (morph.is_expression() && (targets.empty() || !morph.is_inferred)) return {entry->second};
        if (!morph.is_expression()) targets.push_back(entry->second);
    }
    return targets;
}

std::vector<int> morph_twins(const Morphs& morphs) {
    std::vector<int> twins(morphs.size());
    std::iota(twins.begin(), twins.end(), 0);
    const auto pair_up = [&twins](int one, int other) {
        if (twins[one] == one && twins[other] == other) std::swap(twins[one], twins[other]);
    };
    std::map<std::pair<BoneIndex, std::string>, int> seen;
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        const std::string key = key_of_morph(morphs[morph].name);
        const auto other = seen.find({morphs[morph].holder, with_sides_swapped(key)});
        if (other != seen.end() && other->first.second != key) pair_up(other->second, morph);
        seen.try_emplace({morphs[morph].holder, key}, morph);
    }
    // Targets whose names tell no side may still be worked by a pair of expressions.
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        const auto& own = morphs[morph].binds;
        const auto& other = morphs[twins[morph]].binds;
        for (std::size_t i = 0; i < own.size() && own.size() == other.size(); ++i)
            pair_up(own[i].morph, other[i].morph);
    }
    return twins;
}

}  // namespace animspec
