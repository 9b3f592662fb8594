#include "spec/fields.hpp"

namespace animspec::fields {

Codec<AnatomySpec> anatomy() {
    const auto has_two_names = [](const Cursor& cursor, const std::vector<Name>& names) {
        return names.size() == 2 || cursor.reject("a list of two names: the first bone and the last");
    };
    const auto run = located(checked(list(located(text())), has_two_names));
    return record<AnatomySpec>(
        "\"anatomy\"",
        {
            field("legs", &AnatomySpec::legs, map(run),
                  "Every leg's first and last bone, under a name such as L, front_R or mid_back_L."),
            field("tails", &AnatomySpec::tails, list(run), "Every tail's first and last bone."),
            field("wings", &AnatomySpec::wings, map(run),
                  "Every wing's first and last bone, under L, R or a name that ends as back_L does."),
            field("jaw", &AnatomySpec::jaw, text(), "The bone that opens the mouth."),
        });
}

}  // namespace animspec::fields
