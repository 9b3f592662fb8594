// Compares the reader of plain data with CPython, for the unit tests and the fuzzer.
#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "script/evaluate.hpp"
#include "script/plain/reader.hpp"

namespace animspec::test {

enum class Comparison { Declined, Same, Different };

/// Text that differs for any two values, even 0.0 and -0.0.
inline std::string exact_text(const Value& value) {
    const auto sized = [](const std::string& text) { return std::to_string(text.size()) + "'" + text; };
    if (value.is_text()) return sized(value.text());
    if (value.is_number() && !value.is_integer())
        return "f" + std::to_string(std::bit_cast<std::uint64_t>(value.number()));
    if (!value.is_list() && !value.is_dict()) return value.describe();
    std::string text = value.is_list() ? "[" : "{";
    if (value.is_list()) {
        for (const Value& item : value.list()) text.append(exact_text(item)).append(",");
    } else {
        for (const auto& [key, item] : value.dict())
            text.append(sized(key)).append(exact_text(item)).append(",");
    }
    return text + "]";
}

/// All that a job tells of a source: its findings, and its variables or its failure.
inline std::string outcome_of(const script::Source& source, script::Limits::Exec exec,
                              script::Evaluator& evaluator) {
    script::Job job(source, {.timeout_seconds = 60, .exec = exec}, nullptr, &evaluator);
    Diagnostics found;
    job.check_source(found);
    std::string text;
    try {
        text = exact_text(job.finish());
    } catch (const Failure& failure) {
        found.add(failure.diagnostic());
    }
    for (const Diagnostic& item : found.items())
        text += exact_text(Value::List{item.message, item.help, item.span.line, item.span.column});
    return text;
}

/// CPython sees only what the reader accepts, so no code runs.
inline Comparison compare_with_cpython(const script::Source& source, script::Evaluator& evaluator) {
    using Exec = script::Limits::Exec;
    const std::string plain = outcome_of(source, Exec::Never, evaluator);  // This words any refusal, too.
    if (std::holds_alternative<script::Obstacle>(script::read_plain_data(source.text)))
        return Comparison::Declined;
    return plain == outcome_of(source, Exec::Always, evaluator) ? Comparison::Same : Comparison::Different;
}

}  // namespace animspec::test
