#include "body/face.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/lists.hpp"
#include "body/morph_names.hpp"

namespace animspec {
namespace {

/// As far as eyes commonly turn, for a rig that does not say.
constexpr double kUsualSight = radians(35);

struct Ingredient {
    std::string_view name;  ///< With "Left" and "Right" too, where ARKit has a pair.
    double weight = 1;
};

struct StandardExpression {
    std::string_view name;
    /// Targets that are the whole of it: VRM 0.x's name, then those of VRoid, Oculus's visemes and MMD.
    std::array<std::string_view, 6> synonyms;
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
    {"blink", {"FclEYEClose", "eyesClosed", "eyesClose", "eyeClosed", "eyeClose", "まばたき"}, {{{"eyeBlink"}}}},
    {"blinkLeft", {"FclEYECloseL", "eyeBlinkL", "eyeClosedL", "eyeCloseL", "winkL", "ウィンク２"}},
    {"blinkRight", {"FclEYECloseR", "eyeBlinkR", "eyeClosedR", "eyeCloseR", "winkR", "ｳｨﾝｸ２右"}},
    {"lookUp", {"eyesLookUp"}, {{{"eyeLookUp"}}}},
    {"lookDown", {"eyesLookDown"}, {{{"eyeLookDown"}}}},
    {"lookLeft", {"eyesLookLeft"}, {{{"eyeLookOutLeft"}, {"eyeLookInRight"}}}},
    {"lookRight", {"eyesLookRight"}, {{{"eyeLookOutRight"}, {"eyeLookInLeft"}}}},
    {"neutral", {"FclALLNeutral"}},
}};
// clang-format on

/// Adds the targets of a name or, failing that, of its two sides. Returns whether there were any.
bool add_ingredient(const MorphNames& targets, const Ingredient& ingredient,
                    std::vector<Morph::Bind>& binds) {
    if (ingredient.name.empty()) return false;
    const std::size_t before = binds.size();
    for (const std::string_view side : {"", "Left", "Right"}) {
        for (const int target : targets.find(std::string(ingredient.name).append(side)))
            binds.push_back({target, ingredient.weight});
        if (side.empty() && binds.size() > before) break;
    }
    return binds.size() > before;
}

std::vector<Morph::Bind> infer_binds(const MorphNames& targets, const StandardExpression& expression) {
    std::vector<Morph::Bind> binds;
    if (add_ingredient(targets, {expression.name}, binds)) return binds;
    for (const std::string_view synonym : expression.synonyms) {
        if (add_ingredient(targets, {synonym}, binds)) return binds;
    }
    for (const Ingredient& ingredient : expression.arkit) {
        if (!add_ingredient(targets, ingredient, binds) && binds.empty()) break;
    }
    return binds;
}

/// A target by its mesh and name.
std::pair<std::string, std::string> address_of_target(const Body& body, const Morph& target) {
    return {body.nodes().label(target.holder), target.name};
}

}  // namespace

bool is_standard_expression(std::string_view name) {
    return std::ranges::count(kStandardExpressions, name, &StandardExpression::name) > 0;
}

void add_standard_expressions(Morphs& morphs) {
    const Morphs targets(morphs.begin(), std::ranges::find_if(morphs, &Morph::is_expression));
    const MorphNames names(targets);
    for (const StandardExpression& standard : kStandardExpressions) {
        const std::optional<int> stated = expression_named(morphs, standard.name);
        Morph& own = stated ? morphs[*stated] : morphs.emplace_back(Morph{std::string(standard.name)});
        if (own.sight == 0 && contains(kLookNames, own.name)) {
            own.sight = kUsualSight;
            own.eye_turns = {kUsualSight, kUsualSight};
        }
        if (!own.binds.empty() || targets.empty()) continue;
        own.binds = infer_binds(names, standard);
        own.is_inferred = true;
    }
}

std::optional<int> expression_named(const Morphs& morphs, std::string_view name) {
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        if (morphs[morph].is_expression() && morphs[morph].name == name) return morph;
    }
    return std::nullopt;
}

std::optional<Morph::Bind> expression_of(const Morphs& morphs, int target) {
    const auto is_namesake = [&](const Morph::Bind& bind) {
        return morphs[bind.morph].name == morphs[target].name;
    };
    for (int morph = 0; morph < std::ssize(morphs); ++morph) {
        const std::vector<Morph::Bind>& binds = morphs[morph].binds;
        if (!binds.empty() && binds[0].weight > 0 && std::ranges::all_of(binds, is_namesake))
            return Morph::Bind{morph, binds[0].weight};
    }
    return std::nullopt;
}

std::vector<std::vector<Morph::Bind>> pair_morphs(const Body& from, const std::vector<int>& chosen,
                                                  const Body& onto) {
    const MorphNames names(onto.morphs());
    std::set<std::pair<std::string, std::string>> addresses;
    for (const Morph& morph : from.morphs()) {
        if (!morph.is_expression()) addresses.insert(address_of_target(from, morph));
    }
    // Where both files have several meshes with one name for a target, each keeps its own motion.
    const auto belongs_to_another = [&](const Morph& own, const Morph& other) {
        if (own.is_expression() || other.is_expression()) return false;
        const auto address = address_of_target(onto, other);
        return address != address_of_target(from, own) && addresses.contains(address);
    };
    const auto namesakes = [&](const Morph& own, double share) {
        std::vector<Morph::Bind> binds;
        for (const int found : names.find(own.name)) {
            const Morph& other = onto.morphs()[found];
            if (belongs_to_another(own, other)) continue;
            binds.push_back(
                {found, own.sight > 0 && other.sight > 0 ? share * own.sight / other.sight : share});
        }
        return binds;
    };
    return collect<std::vector<Morph::Bind>>(chosen, [&](int morph) {
        const std::vector<Morph::Bind> binds = namesakes(from.morphs()[morph], 1);
        const auto expression = binds.empty() && !from.morphs()[morph].is_expression()
                                    ? expression_of(from.morphs(), morph)
                                    : std::nullopt;
        return expression ? namesakes(from.morphs()[expression->morph], 1 / expression->weight) : binds;
    });
}

}  // namespace animspec
