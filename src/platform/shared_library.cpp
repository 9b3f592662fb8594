#include "platform/shared_library.hpp"

#include <dlfcn.h>

#include "platform/program.hpp"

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

/// A plugin lies beside the program in a build folder, and among the libraries once installed.
SharedLibrary open_plugin(const std::string& name, const std::string& need, const std::string& package) {
    const std::string file_name = name + ".so";
    Path file = program_folder() / file_name;
    // Tidied, since the library may be shipped without the program's folder.
    if (!is_file(file)) file = (program_folder() / ANIMSPEC_PLUGIN_FOLDER / file_name).lexically_normal();
    return {file.string(),
            {Code::InvalidValue, need + ", which cannot be loaded",
             "install it (" + package + " on Debian), and keep " + file_name + " with the program"}};
}

}  // namespace animspec
