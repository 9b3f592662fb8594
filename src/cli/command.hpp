// How a command describes itself. Only parse.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "base/lists.hpp"

namespace animspec::cli {

constexpr int kSuccess = 0;
constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

/// Thrown by a command whose arguments make no sense together.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An option, or a positional argument if its name has no dashes.
struct Option {
    struct Number {
        std::function<void(double)> store;
        double low = 0;
        double high = 1e9;
        bool whole = false;
    };
    struct Text {
        std::function<void(const std::string&)> store;
        std::vector<std::string> choices;
    };
    struct Texts {
        std::vector<std::string>* store;
    };
    struct Flag {
        std::function<void()> store;
    };

    std::string names;       ///< "-o,--output"
    std::string value_name;  ///< Also decides what a shell completes: see help/syntax.cpp.
    std::string help;
    std::variant<Flag, Text, Texts, Number> value;
    bool required = false;
};

using Options = std::vector<Option>;

// These store what is given in `place`, which must outlive them.

template <class T>
Option::Flag setting(T& place, T value = true) {
    return {[&place, value] { place = value; }};
}

Option::Text text_into(auto& place, std::vector<std::string> choices = {}) {
    return {[&place](const std::string& word) { place = word; }, std::move(choices)};
}

Option::Number number_into(auto& place, double low = 0, double high = 1e9, bool whole = false) {
    return {[&place](double number) { place = number; }, low, high, whole};
}

/// `names` are the first few of `Enum`, in its order.
template <class Enum>
Option::Text choice_into(auto& place, const std::vector<std::string>& names) {
    return {[&place, names](const std::string& word) { place = static_cast<Enum>(position_in(names, word)); },
            names};
}

struct Command {
    std::string name;
    std::string summary;
    std::string examples;
    Options options;
    std::function<int()> run;  ///< Called once the options are stored. Returns the exit status.

    /// The same, with further groups of options.
    Command with(std::initializer_list<Options> groups) && {
        for (const Options& group : groups) options.insert(options.end(), group.begin(), group.end());
        return std::move(*this);
    }
};

/// Stores the options of the command that the line names, and runs it.
int parse_and_run(int argc, const char* const* argv);

/// The one table, which the parser, the manual page and the completions all read.
std::vector<Command> all_commands();

// One for each row of the table in parse.cpp.
Command compile_command();
Command validate_command();
Command preview_command();
Command build_command();
Command diff_command();
Command inspect_command();
Command sample_command();
Command decompile_command();
Command guide_command();
Command new_command();
Command explain_command();
Command schema_command();
Command completions_command();
Command man_command();

}  // namespace animspec::cli
