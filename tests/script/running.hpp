#pragma once

#include <string>

#include "script/evaluate.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec::test {

inline script::Source read_source(const Path& path) {
    ReadLog unused;
    return script::read_source(path, unused);
}

inline Value globals_of(const Scratch& folder, const std::string& text, const script::Limits& limits = {}) {
    return script::Job(read_source(folder.write("clip.spec.py", text)), limits).finish();
}

/// Limits that send even plain data to CPython.
inline const script::Limits kInCPython{.exec = script::Limits::Exec::Always};

inline Value animation_of(const std::string& text, const Scratch& folder = {}) {
    const Value globals = globals_of(folder, text);
    REQUIRE(globals.find("ANIMATION") != nullptr);
    return *globals.find("ANIMATION");
}

template <class Action>
Diagnostic failure_from(Action action) {
    try {
        action();
    } catch (const Failure& failure) {
        return failure.diagnostic();
    }
    throw std::logic_error("a failure was expected");
}

inline Diagnostic failure_of(const std::string& text, const script::Limits& limits = {},
                             const Scratch& folder = {}) {
    return failure_from([&] { globals_of(folder, text, limits); });
}

/// The characters that a span underlines, in a line of ASCII.
inline std::string underlined(const SourceSpan& span) {
    return span.excerpt.substr(span.column - 1, span.length);
}

}  // namespace animspec::test
