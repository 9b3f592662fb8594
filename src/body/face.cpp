#include "body/face.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "base/text.hpp"
#include "body/names/parse.hpp"

namespace animspec {
namespace {

struct Ingredient {
    std::string_view name;  ///< With "Left" and "Right" too, where ARKit has a pair.
    double weight = 1;
};

struct StandardExpression {
    std::string_view name;
    /// Targets that are the whole of it: VRM 0.x's name, then those of VRoid, Oculus's visemes and MMD.
    std::array<std::string_view, 5> synonyms;
    std::array<Ingredient, 5> arkit;  ///< The first is essential.
};

// clang-format off
constexpr std::array<StandardExpression, 18> kStandardExpressions{{
    {"happy", {"joy", "FclALLJoy", "smile"}, {{{"mouthSmile"}, {"cheekSquint", 0.5}, {"eyeSquint", 0.3}}}},
    {"angry", {"FclALLAngry", "anger", "怒り"}, {{{"browDown"}, {"noseSneer", 0.5}, {"mouthFrown", 0.4}, {"eyeSquint", 0.4}}}},
    {"sad", {"sorrow", "FclALLSorrow", "困る"}, {{{"mouthFrown"}, {"browInnerUp"}, {"mouthShrugLower", 0.3}}}},
    {"relaxed", {"fun", "FclALLFun", "なごみ"}, {{{"mouthSmile", 0.4}, {"eyeBlink", 0.2}}}},
    {"surprised", {"FclALLSurprised", "surprise", "びっくり"}, {{{"eyeWide"}, {"browInnerUp"}, {"browOuterUp"}, {"jawOpen", 0.4}}}},
    {"aa", {"a", "FclMTHA", "visemeaa", "vaa", "あ"}, {{{"jawOpen", 0.7}, {"mouthLowerDown", 0.2}}}},
    {"ih", {"i", "FclMTHI", "visemeI", "vih", "い"}, {{{"mouthStretch", 0.6}, {"jawOpen", 0.15}, {"mouthUpperUp", 0.2}}}},
    {"ou", {"u", "FclMTHU", "visemeU", "vou", "う"}, {{{"mouthPucker", 0.9}, {"mouthFunnel", 0.3}, {"jawOpen", 0.1}}}},
    {"ee", {"e", "FclMTHE", "visemeE", "ve", "え"}, {{{"jawOpen", 0.3}, {"mouthStretch", 0.5}, {"mouthSmile", 0.2}}}},
    {"oh", {"o", "FclMTHO", "visemeO", "voh", "お"}, {{{"mouthFunnel", 0.8}, {"jawOpen", 0.45}}}},
    {"blink", {"FclEYEClose", "eyesClosed", "eyeBlink", "まばたき"}, {{{"eyeBlink"}}}},
    {"blinkLeft", {"blinkL", "FclEYECloseL", "eyeBlinkLeft", "eyeBlinkL", "ウィンク２"}},
    {"blinkRight", {"blinkR", "FclEYECloseR", "eyeBlinkRight", "eyeBlinkR", "ｳｨﾝｸ２右"}},
    {"lookUp", {"eyesLookUp"}, {{{"eyeLookUp"}}}},
    {"lookDown", {"eyesLookDown"}, {{{"eyeLookDown"}}}},
    {"lookLeft", {}, {{{"eyeLookOutLeft"}, {"eyeLookInRight"}}}},
    {"lookRight", {}, {{{"eyeLookOutRight"}, {"eyeLookInLeft"}}}},
    {"neutral", {"FclALLNeutral"}},
}};
// clang-format on

/// Without what exporters put before a name, as in "blendShape1.eyeBlink_L" and "Face.M_F00_Fcl_ALL_Joy".
std::string bare_form(std::string_view name) {
    const std::size_t dot = name.find_last_of(".:");
    // Blender's "Smile.L" and "Smile.001" have no prefix.
    if (dot != std::string_view::npos && name.size() - dot > 2 &&
        name.find_first_not_of("0123456789", dot + 1) != std::string_view::npos)
        name.remove_prefix(dot + 1);
    if (const std::size_t mark = name.find("Fcl_"); mark != std::string_view::npos) name.remove_prefix(mark);
    return loose_form(name);
}

class TargetIndex {
public:
    explicit TargetIndex(const Morphs& morphs) {
        for (int morph = 0; morph < std::ssize(morphs); ++morph) {
            if (!morphs[morph].is_expression()) by_name_.emplace(bare_form(morphs[morph].name), morph);
        }
    }

    std::vector<Morph::Bind> binds_for(const StandardExpression& expression) const {
        std::vector<Morph::Bind> binds;
        if (add(loose_form(expression.name), 1, binds)) return binds;
        for (const std::string_view synonym : expression.synonyms) {
            if (add(loose_form(synonym), 1, binds)) return binds;
        }
        if (add_both_sides({expression.name}, binds)) return binds;
        for (const Ingredient& ingredient : expression.arkit) {
            if (!add_both_sides(ingredient, binds) && binds.empty()) break;
        }
        return binds;
    }

private:
    bool add(const std::string& name, double weight, std::vector<Morph::Bind>& binds) const {
        const auto [first, last] = by_name_.equal_range(name);
        for (auto found = first; found != last && !name.empty(); ++found)
            binds.push_back({found->second, weight});
        return first != last && !name.empty();
    }

    bool add_both_sides(const Ingredient& ingredient, std::vector<Morph::Bind>& binds) const {
        const std::size_t before = binds.size();
        const std::string name = loose_form(ingredient.name);
        if (name.empty() || add(name, ingredient.weight, binds)) return !name.empty();
        for (const char* side : {"left", "right", "l", "r"}) add(name + side, ingredient.weight, binds);
        return binds.size() > before;
    }

    std::multimap<std::string, int> by_name_;
};

template <class Test>
std::vector<int> morphs_where(const Morphs& morphs, Test passes) {
    std::vector<int> found;
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        if (passes(morphs[morph])) found.push_back(morph);
    }
    // An expression stands for its targets, which may share its name.
    if (!found.empty() && morphs[found.back()].is_expression()) return {found.back()};
    return found;
}

}  // namespace

bool is_standard_expression(std::string_view name) {
    return std::any_of(kStandardExpressions.begin(), kStandardExpressions.end(),
                       [name](const StandardExpression& standard) { return standard.name == name; });
}

void add_standard_expressions(Morphs& morphs) {
    const TargetIndex targets(morphs);
    for (const StandardExpression& standard : kStandardExpressions) {
        auto own = std::find_if(morphs.begin(), morphs.end(), [&standard](const Morph& morph) {
            return morph.is_expression() && morph.name == standard.name;
        });
        if (own == morphs.end()) own = morphs.insert(own, {std::string(standard.name)});
        if (own->binds.empty()) own->binds = targets.binds_for(standard);
    }
}

std::vector<int> find_morphs(const Morphs& morphs, std::string_view name) {
    std::vector<int> found = morphs_where(morphs, [name](const Morph& morph) {
        return morph.name == name || (!name.empty() && morph.other_name == name);
    });
    if (!found.empty()) return found;
    const std::string wanted = bare_form(name);
    if (wanted.empty()) return {};
    return morphs_where(morphs, [&wanted](const Morph& morph) {
        return bare_form(morph.name) == wanted || bare_form(morph.other_name) == wanted;
    });
}

std::optional<Morph::Bind> expression_of(const Morphs& morphs, int target) {
    const auto is_namesake = [&](const Morph::Bind& bind) {
        return morphs[bind.morph].name == morphs[target].name;
    };
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        const std::vector<Morph::Bind>& binds = morphs[morph].binds;
        if (!binds.empty() && binds[0].weight > 0 && std::all_of(binds.begin(), binds.end(), is_namesake))
            return Morph::Bind{morph, binds[0].weight};
    }
    return std::nullopt;
}

std::vector<std::vector<Morph::Bind>> pair_morphs(const Morphs& from, const Morphs& onto) {
    std::vector<std::vector<Morph::Bind>> pairs(from.size());
    for (int morph = 0; morph < std::ssize(from); ++morph) {
        const auto pair_by_name = [&](const std::string& name, double share) {
            for (const int other : find_morphs(onto, name)) pairs[morph].push_back({other, share});
        };
        pair_by_name(from[morph].name, 1);
        if (!pairs[morph].empty() || from[morph].is_expression()) continue;
        if (const auto expression = expression_of(from, morph))
            pair_by_name(from[expression->morph].name, 1 / expression->weight);
    }
    return pairs;
}

std::vector<int> morph_twins(const Morphs& morphs) {
    std::vector<int> twins(morphs.size());
    std::iota(twins.begin(), twins.end(), 0);
    std::map<std::pair<BoneIndex, std::string>, std::pair<int, Side>> waiting;
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        const naming::BoneName name = naming::parse_name(morphs[morph].name);
        if (name.side == Side::Centre) continue;
        const auto [first, is_new] = waiting.try_emplace({morphs[morph].holder, name.stem}, morph, name.side);
        const auto [other, side] = first->second;
        if (side != name.side && twins[other] == other) std::swap(twins[other], twins[morph]);
    }
    return twins;
}

}  // namespace animspec
