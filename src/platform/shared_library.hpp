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

/// One of animspec's own plugins, each of which links a library that would slow every start. `need` says what
/// needs which library, and `package` is Debian's name for that.
SharedLibrary open_plugin(const std::string& name, const std::string& need, const std::string& package);

}  // namespace animspec
