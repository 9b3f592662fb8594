#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/code.hpp"
#include "base/origin.hpp"

namespace animspec {

/// A stretch of one line of a file. Lines and columns count from 1, in characters; 0 is unknown.
struct SourceSpan {
    std::string file;
    int line = 0;
    int column = 0;
    int length = 0;
    std::string excerpt;     ///< The line or, of a long one, the part around `column`.
    int excerpt_column = 1;  ///< Where that part starts.
};

/// What a motion rule measured.
struct MotionFact {
    std::string bone;
    int first_frame = 0;
    int last_frame = 0;
    double size = 0;
    std::string unit;        ///< "mm", "degrees" or "degrees a second".
    std::string other_bone;  ///< What it collides with.
};

/// One finding. `message` says what is wrong and `help` how to mend it; both start in lower case.
struct Diagnostic {
    Code code = Code::InvalidValue;
    std::string message;
    std::string help;
    Origin origin;  ///< Turned into `span` by whoever knows the spec's file.
    SourceSpan span;
    Severity severity = default_severity(code);
    std::optional<MotionFact> fact;
};

/// Collects findings, so that one run reports every independent mistake.
class Diagnostics {
public:
    void add(Diagnostic diagnostic) { items_.push_back(std::move(diagnostic)); }
    void add(Code code, const Origin& origin, std::string message, std::string help = {});
    void append(const Diagnostics& others);

    std::size_t count(Severity severity) const;
    bool has_errors() const { return count(Severity::Error) > 0; }
    bool has(Code code) const;

    const std::vector<Diagnostic>& items() const { return items_; }
    std::vector<Diagnostic>& items() { return items_; }

private:
    std::vector<Diagnostic> items_;
};

/// Thrown for a finding after which the work in hand cannot go on, such as a damaged file.
class Failure : public std::runtime_error {
public:
    explicit Failure(Diagnostic diagnostic);
    Failure(Code code, std::string message, std::string help = {});

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

}  // namespace animspec
