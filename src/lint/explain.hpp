// A page for each diagnostic code.
#pragma once

#include <string>
#include <string_view>

#include "base/code.hpp"

namespace animspec::lint {

struct Explanation {
    Code code;
    std::string_view summary;  ///< One sentence.
    std::string_view cause;    ///< When it is raised, and when it is not.
    std::string_view fix;
    std::string_view example;                                         ///< The whole of example.spec.py.
    std::string_view commands = "animspec validate example.spec.py";  ///< One a line. The last raises it.
};

const Explanation& explanation_of(Code code);

/// For a terminal: one code's page, and a line for each code.
std::string explanation_page(Code code);
std::string explanation_list();

/// In Markdown: one code's section, and the manual's page with all of them.
std::string explanation_section(Code code);
std::string explanation_manual();

}  // namespace animspec::lint
