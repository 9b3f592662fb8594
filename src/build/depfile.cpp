#include "animspec/build/depfile.hpp"

#include "animspec/base/diagnostic.hpp"
#include "animspec/base/text.hpp"

namespace animspec {
namespace {

/// Backslashes are plain text, except in a run that comes before an escaped character.
std::string depfile_word(const Path& path) {
    const std::string& name = path.native();
    if (name.find_first_of("\n\r\t") != std::string::npos || name.ends_with('\\')) {
        throw Failure(Code::WriteFailed, "a depfile cannot name " + in_quotes(name),
                      "rename it: Make and Ninja read no name with a newline or a tab in it, or a backslash "
                      "at its end");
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

}  // namespace

std::string depfile_text(const Path& target, const std::vector<FileRead>& files) {
    std::string rule = depfile_word(target) + ":";
    std::string empty_rules;  // With these, Make goes on when a file has been deleted.
    for (const FileRead& file : files) {
        // A rig that is its own output would make a cycle.
        if (!file.digest || is_same_file(file.path, target)) continue;
        const std::string word = depfile_word(file.path);
        rule.append(" \\\n  ").append(word);
        empty_rules.append(word).append(":\n");
    }
    return rule + "\n" + empty_rules;
}

}  // namespace animspec
