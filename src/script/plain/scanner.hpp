#pragma once

#include <string>
#include <string_view>

#include "base/value.hpp"
#include "script/plain/obstacle.hpp"

namespace animspec::script {

bool is_keyword(std::string_view name);

/// Takes the words of plain data from a text. Unlike `tokenize` it checks all that it passes, and it throws
/// an `Obstacle` at whatever CPython might refuse, warn about or read in another way.
class Scanner {
public:
    /// `text` must outlive it. The NUL that ends a `std::string` spares each loop a test for the end.
    explicit Scanner(const std::string& text) : text_(text), next_(text.c_str()) {}

    char peek() const { return *next_; }
    bool at_end() const { return offset() == text_.size(); }
    std::size_t offset() const { return static_cast<std::size_t>(next_ - text_.data()); }
    void go_back_to(std::size_t offset) { next_ = text_.data() + offset; }

    /// How many brackets are open.
    int depth() const { return depth_; }

    /// Passes empty lines and comments. False at the end of the text.
    bool find_statement();

    // Each of the rest also passes the spaces and comments that follow, and line ends within brackets.

    bool take(char symbol);
    bool take(std::string_view symbol);
    void expect(char symbol);
    void open_bracket();
    void close_bracket(char bracket);

    /// Empty if no name starts here.
    std::string_view take_name();

    bool at_number() const;
    Value take_number();

    bool at_string() const;
    /// Appends to `text` all the strings that stand side by side.
    void take_strings(std::string& text);

private:
    void advance(std::size_t bytes);
    void skip_blanks();
    void skip_comment();
    void skip_character();
    void skip_digits();
    void skip_escape();
    void append_string(std::string& text);
    [[noreturn]] void stop(Obstacle::Kind kind, const char* place, std::string_view what = {}) const;

    std::string_view text_;
    const char* next_;
    int depth_ = 0;
    int tokens_ = 0;
};

}  // namespace animspec::script
