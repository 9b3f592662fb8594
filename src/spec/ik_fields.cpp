#include "spec/fields.hpp"

namespace animspec::fields {

Codec<IkHints> ik_hints() {
    return record<IkHints>(
        "\"ik_hints\"",
        {
            field("feet", &IkHints::ground_contact, choice<bool>({{"ground_contact", true}, {"none", false}}),
                  "Keeps the feet on the ground."),
            unsupported_field<IkHints>("hands"),
            unsupported_field<IkHints>("mode"),
            unsupported_field<IkHints>("chains"),
            unsupported_field<IkHints>("legs"),
        });
}

Codec<ContactSpec> contact() {
    return record<ContactSpec>("a contact",
                               {
                                   field("bone", &ContactSpec::bone, text(), "The foot.").required(),
                                   field("frames", &ContactSpec::frames, frame_range(),
                                         "The first and last frame at which it is planted.")
                                       .required(),
                               });
}

}  // namespace animspec::fields
