#include "base/diagnostic.hpp"

#include <algorithm>

namespace animspec {

void Diagnostics::add(Code code, const Origin& origin, std::string message, std::string help) {
    add({code, std::move(message), std::move(help), origin});
}

void Diagnostics::append(const Diagnostics& others) {
    items_.insert(items_.end(), others.items_.begin(), others.items_.end());
}

std::size_t Diagnostics::count(Severity severity) const {
    return std::ranges::count_if(items_,
                                 [severity](const Diagnostic& item) { return item.severity == severity; });
}

bool Diagnostics::has(Code code) const {
    return std::ranges::any_of(items_, [code](const Diagnostic& item) { return item.code == code; });
}

Failure::Failure(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.message), diagnostic_(std::move(diagnostic)) {}

Failure::Failure(Code code, std::string message, std::string help)
    : Failure(Diagnostic{code, std::move(message), std::move(help)}) {}

}  // namespace animspec
