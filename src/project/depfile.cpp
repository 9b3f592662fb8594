#include "project/depfile.hpp"

#include <algorithm>

#include "base/diagnostic.hpp"
#include "base/text.hpp"
#include "compile/spec_file.hpp"

namespace animspec {
namespace {

/// Make reads these as syntax or as wildcards, or Ninja as the end of a name, and no escape suits both.
constexpr std::string_view kUnnameable = ";|'&=*?[\"<>`^";

/// A "%" is a wildcard in a target, and "library(member)" is part of an archive.
bool can_be_named(const std::string& name, bool as_target) {
    const auto is_control = [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; };
    const auto holds = [&name](const char* part) { return name.find(part) != std::string::npos; };
    return name.find_first_of(kUnnameable) == std::string::npos && std::ranges::none_of(name, is_control) &&
           !name.starts_with('~') && name.find_last_of("\\): ") != name.size() - 1 && !holds("\\#") &&
           !holds("\\:") && !holds("\\$") && !(as_target && holds("%"));
}

/// Backslashes are plain text, except in a run that comes before an escaped character.
std::string depfile_word(const std::string& name, bool as_target) {
    if (!can_be_named(name, as_target)) {
        throw Failure(Code::WriteFailed, "a depfile cannot name " + in_quotes(name),
                      "rename it: Make or Ninja would misread a control character, any of " +
                          std::string(kUnnameable) +
                          ", a % in the output, a ~ at the start, a \\ before # : or $, or a \\ ) : or space "
                          "at the end");
    }
    std::string word;
    std::size_t backslashes = 0;
    for (const char letter : name) {
        if (letter == ' ' || letter == '#' || letter == ':') word.append(backslashes + 1, '\\');
        if (letter == '$') word.push_back('$');
        word.push_back(letter);
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return word;
}

/// What cannot be named may lie in a folder above the working directory, as in /home/o'brien.
std::string spelling_of_input(const Path& path) {
    return can_be_named(path.native(), false) ? path.native() : shortest_spelling(path).native();
}

}  // namespace

std::string depfile_text(const Path& target, const std::vector<FileRead>& files) {
    std::string rule = depfile_word(target.native(), true) + ":";
    std::string empty_rules;  // With these, Make goes on when a file has been deleted.
    for (const FileRead& file : files) {
        // A rig that is its own output would make a cycle.
        if (!file.digest || is_same_file(file.path, target)) continue;
        const std::string word = depfile_word(spelling_of_input(file.path), false);
        rule.append(" \\\n  ").append(word);
        empty_rules.append(word).append(":\n");
    }
    return rule + "\n" + empty_rules;
}

bool is_own_depfile(const Path& path) {
    const std::string text = read_file(path, Code::WriteFailed);
    return text.substr(0, text.find('\n')).ends_with(": \\") && text.ends_with(":\n") &&
           text.find('\t') == std::string::npos;
}

}  // namespace animspec
