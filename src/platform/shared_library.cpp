#include "platform/shared_library.hpp"

#include <dlfcn.h>

namespace animspec {

SharedLibrary::SharedLibrary(const std::string& file, Diagnostic failure)
    : failure_(std::move(failure)), handle_(dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) fail();
}

void* SharedLibrary::address_of(const char* name) const {
    void* address = dlsym(handle_, name);
    if (address == nullptr) fail();
    return address;
}

void SharedLibrary::fail() const {
    Diagnostic diagnostic = failure_;
    if (const char* reason = dlerror()) diagnostic.message.append(": ").append(reason);
    throw Failure(std::move(diagnostic));
}

}  // namespace animspec
