// A spec that has been baked, and put through every rule.
#pragma once

#include "export/reduce.hpp"
#include "lint/lint.hpp"
#include "support/ik.hpp"

namespace animspec::test {

struct Judged : BakedSpec {
    explicit Judged(const std::string& keys, const Model& model = builtin_model(),
                    const lint::Thresholds& thresholds = {})
        : BakedSpec(keys, model) {
        pose(0);
        lint::check_spec(spec, diagnostics);
        lint::check_motion(spec, program, baked, thresholds, diagnostics);
    }

    const Diagnostic& finding(Code code) const {
        const auto& items = diagnostics.items();
        const auto found = std::find_if(items.begin(), items.end(),
                                        [code](const Diagnostic& item) { return item.code == code; });
        if (found == items.end()) FAIL("not found among: " << all_said(diagnostics));
        return *found;
    }

    std::string warnings() const {
        return diagnostics.count(Severity::Warning) == 0 ? "" : all_said(diagnostics);
    }

    /// The findings about the clip as a file would hold it.
    Diagnostics as_file(const Value::Dict& extras, const std::string& name = "clip") const {
        Diagnostics found;
        lint::check_clip(
            *rig,
            {name, reduce(rig->skeleton(), baked.clip, moving_channels(rig->skeleton(), baked.clip), {}),
             extras},
            {}, found);
        return found;
    }
};

inline const std::string kPlanted = "ik_hints=dict(feet='ground_contact'), ";

}  // namespace animspec::test
