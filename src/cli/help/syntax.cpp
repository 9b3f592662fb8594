#include "cli/help/syntax.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "base/code.hpp"
#include "compile/rig_address.hpp"

namespace animspec::cli {
namespace {

/// A value's name says what it is. One with any of these in its name is a file.
constexpr std::array<std::string_view, 6> kNamesOfFiles{"FILE", "PATH", "SPEC", "RIG", "OUT", ".glb"};

}  // namespace

bool is_positional(const Option& option) {
    return !option.names.starts_with('-');
}

bool is_flag(const Option& option) {
    return std::holds_alternative<Option::Flag>(option.value);
}

bool is_repeatable(const Option& option) {
    return std::holds_alternative<Option::Texts>(option.value);
}

std::vector<std::string> spellings_of(const Option& option) {
    std::vector<std::string> spellings;
    std::istringstream names(option.names);
    for (std::string name; std::getline(names, name, ',');) spellings.push_back(name);
    return spellings;
}

std::vector<std::string> choices_of(const Option& option) {
    const auto* text = std::get_if<Option::Text>(&option.value);
    return text == nullptr ? std::vector<std::string>() : text->choices;
}

Offer offer_for(const Option& option) {
    Offer offer{choices_of(option)};
    if (!offer.words.empty()) return offer;
    const auto mentions = [&option](std::string_view word) {
        return option.value_name.find(word) != std::string::npos;
    };
    if (std::ranges::any_of(kNamesOfFiles, mentions)) offer.paths = Offer::Paths::Files;
    if (mentions("DIR")) offer.paths = Offer::Paths::Folders;
    if (option.value_name == "RIG") {
        offer.words = builtin_labels();
    } else if (option.value_name == "CODE") {
        for (const Code code : all_codes()) offer.words.emplace_back(name_of(code));
    }
    return offer;
}

Option help_option() {
    return {"-h,--help", "", "Print the options, and examples", Option::Flag{}};
}

Option version_option() {
    return {"--version", "", "Print the version", Option::Flag{}};
}

Options named_options(const Command& command) {
    Options options = command.options;
    std::erase_if(options, is_positional);
    options.push_back(help_option());
    return options;
}

Offer offer_for_arguments(const Command& command) {
    const auto found = std::ranges::find_if(command.options, is_positional);
    return found == command.options.end() ? Offer() : offer_for(*found);
}

std::string with_replacements(std::string_view text, const std::map<char, std::string_view>& replacements) {
    std::string result;
    for (const char& letter : text) {
        const auto found = replacements.find(letter);
        result += found == replacements.end() ? std::string_view(&letter, 1) : found->second;
    }
    return result;
}

}  // namespace animspec::cli
