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
    // The codecs are also templates, so their type must be said.
    using Codec = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const auto address = [](auto function) { return reinterpret_cast<void*>(function); };
    const std::map<std::string_view, void*> linked{
        {"animspec_simulate", address(animspec_simulate)},
        {"animspec_draco", address(animspec_draco)},
        {"meshopt_decodeVertexBuffer", address(meshopt_decodeVertexBuffer)},
        {"meshopt_decodeIndexSequence", address(static_cast<Codec>(meshopt_decodeIndexSequence))},
        {"meshopt_decodeIndexBuffer", address(static_cast<Codec>(meshopt_decodeIndexBuffer))},
        {"meshopt_decodeFilterOct", address(meshopt_decodeFilterOct)},
        {"meshopt_decodeFilterQuat", address(meshopt_decodeFilterQuat)},
        {"meshopt_decodeFilterExp", address(meshopt_decodeFilterExp)},
        {"meshopt_encodeVertexBuffer", address(meshopt_encodeVertexBuffer)},
        {"meshopt_encodeVertexBufferBound", address(meshopt_encodeVertexBufferBound)},
        {"meshopt_encodeVertexVersion", address(meshopt_encodeVertexVersion)},
    };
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
