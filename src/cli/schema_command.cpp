#include <memory>

#include "cli/command.hpp"
#include "cli/print.hpp"
#include "spec/decode.hpp"
#include "spec/reference.hpp"

namespace animspec::cli {

Command schema_command() {
    const auto markdown = std::make_shared<bool>(false);
    const auto store_format = [markdown](const std::string& name) { *markdown = name == "markdown"; };
    const auto print_schema = [markdown] {
        if (*markdown) {
            print_output(key_reference(spec_shape()));
        } else {
            print_json(json_schema(spec_shape()));
        }
        return kSuccess;
    };
    return {"schema",
            "Print the JSON Schema of a spec, or a reference of its keys",
            "  animspec schema > spec.schema.json\n"
            "  animspec schema --format markdown",
            {{"--format", "FORMAT", "json for the schema, markdown for the reference",
              Option::Text{store_format, {"json", "markdown"}}}},
            print_schema};
}

}  // namespace animspec::cli
