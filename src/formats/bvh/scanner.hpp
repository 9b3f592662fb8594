#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/paths.hpp"

namespace animspec::bvh {

/// Walks through the words of a file, and knows its place for an error. Words match in either case.
class Scanner {
public:
    /// `bytes` must outlive it. They are UTF-8, UTF-16 with its mark, Shift-JIS or Latin-1.
    Scanner(std::string_view bytes, Path path);
    Scanner(const Scanner&) = delete;
    Scanner& operator=(const Scanner&) = delete;

    /// Each passes over the space before it.
    bool at_end();
    bool at_line_end();

    /// Passes over `start` if the next word begins with it.
    bool take(std::string_view start);
    void expect(std::string_view start);
    std::string_view word();
    double number();

    /// What stands before the next opening brace, which is passed too.
    std::string name_and_brace();

    std::size_t place() const { return at_; }
    [[noreturn]] void fail_at(std::size_t place, const std::string& cause,
                              const std::string& help = {}) const;

    /// Says that `wanted` belongs where the next word is.
    [[noreturn]] void fail_for_lack_of(const std::string& wanted);

private:
    Path path_;
    std::string converted_;
    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace animspec::bvh
