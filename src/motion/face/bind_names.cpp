#include "base/text.hpp"
#include "body/gaze.hpp"
#include "motion/binder.hpp"

namespace animspec {
namespace {

/// Each once: those that show, and if `for_any_face` the other expressions too.
std::vector<std::string> usable_morph_names(const Body& body, bool for_any_face) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (int morph = 0; morph < std::ssize(body.morphs()); ++morph) {
        const std::string& name = body.morphs()[morph].name;
        if ((for_any_face || shows(body, morph)) && seen.insert(name).second) names.push_back(name);
    }
    return names;
}

Diagnostic unseen_expression(const Morph& expression, const Origin& origin) {
    const bool is_blink = expression.name == "blink";
    return {.code = Code::UnknownMorph,
            .message = is_blink
                           ? "this rig has no morph that is known to close its eyes, so it will not blink"
                           : "this rig has no morph for the expression " + in_quotes(expression.name) +
                                 ", so it will not show",
            .help = std::string("`animspec inspect RIG` lists its morphs: name one of those") +
                    (is_blink ? ", as a blink layer's \"morph\"" : "") +
                    ", or write a .vrma for avatars that have it",
            .origin = origin,
            .severity = Severity::Warning};
}

}  // namespace

std::vector<int> Binder::morphs(const Name& name) {
    if (!morph_names_) morph_names_.emplace(body.morphs());
    std::vector<int> found = morph_names_->find(name.value);
    if (found.empty()) {
        if (!morph_glossary_) morph_glossary_.emplace(usable_morph_names(body, spec.is_for_any_face));
        diagnostics.add(Code::UnknownMorph, name.origin,
                        "there is no morph or expression " + in_quotes(name.value),
                        morph_glossary_->empty()
                            ? "this rig has no morph targets: export it with its shape keys or blend shapes"
                            : morph_glossary_->help_for(name.value, "the morphs"));
    } else if (!spec.is_for_any_face && !shows(body, found[0]) && missing_morphs_.insert(found[0]).second) {
        diagnostics.add(unseen_expression(body.morphs()[found[0]], name.origin));
    }
    return found;
}

}  // namespace animspec
