// What the native program opens at run time is linked into this one.
#include <meshoptimizer.h>

#include <map>

#include "formats/gltf/draco/plugin.hpp"
#include "physics/plugin.hpp"
#include "platform/shared_library.hpp"

extern "C" const animspec::gltf::DracoPlugin* animspec_draco();

namespace animspec {

SharedLibrary::SharedLibrary(const std::string& /*file*/, Diagnostic failure)
    : failure_(std::move(failure)), handle_(nullptr) {}

void* SharedLibrary::address_of(const char* name) const {
#define LINKED(function) \
    { #function, reinterpret_cast < void*>(function) }
    static const std::map<std::string_view, void*> linked{
        LINKED(animspec_simulate),          LINKED(animspec_draco),
        LINKED(meshopt_decodeVertexBuffer), LINKED(meshopt_decodeIndexSequence),
        LINKED(meshopt_decodeIndexBuffer),  LINKED(meshopt_decodeFilterOct),
        LINKED(meshopt_decodeFilterQuat),   LINKED(meshopt_decodeFilterExp),
        LINKED(meshopt_encodeVertexBuffer), LINKED(meshopt_encodeVertexBufferBound),
        LINKED(meshopt_encodeVertexVersion)};
#undef LINKED
    if (!linked.contains(name)) fail();
    return linked.at(name);
}

void SharedLibrary::fail() const {
    throw Failure(failure_);
}

SharedLibrary open_plugin(const std::string& name, const std::string& need, const std::string& /*package*/) {
    return {name,
            {Code::InvalidValue, need + ", which the npm package does not have",
             "write the player to a file with -o, or use the playground"}};
}

}  // namespace animspec
