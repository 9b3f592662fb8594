#pragma once

#include <string>

#include "base/diagnostic.hpp"

namespace animspec {

/// A library that is opened only when it is needed, since linking it would slow every start. It stays open.
class SharedLibrary {
public:
    /// If the library or one of its functions is missing, `failure` is thrown with the reason added.
    SharedLibrary(const std::string& file, Diagnostic failure);

    template <class Function>
    void find(const char* name, Function*& function) const {
        function = reinterpret_cast<Function*>(address_of(name));
    }

private:
    void* address_of(const char* name) const;
    [[noreturn]] void fail() const;

    Diagnostic failure_;
    void* handle_;
};

}  // namespace animspec
