#pragma once

#include "authoring/sheet.hpp"

namespace animspec {

/// What a decompiled spec says beside its poses.
struct SpecHeading {
    std::string remark;
    std::optional<std::string> rig;
    std::vector<Event> events;
    Contacts contacts;
    bool was_a_loop = false;
    bool plants_feet = false;  ///< If not, the contacts are written as a remark.
};

/// Plain data, with a bone's entry on each line.
std::string spec_text_of(const CompiledClip& clip, const Sheet& sheet, const SpecHeading& heading);

}  // namespace animspec
