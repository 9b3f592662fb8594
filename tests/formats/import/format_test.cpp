#include "formats/import/import.hpp"
#include "support/catch.hpp"

namespace animspec::importing {
namespace {

TEST_CASE("a file's content tells its format before its name does") {
    CHECK(format_of("\xEF\xBB\xBFHIERARCHY", "take.txt") == Format::Bvh);
    CHECK(format_of("Kaydara FBX Binary", "rig.glb") == Format::Fbx);
    CHECK(format_of("", "RIG.FBX") == Format::Fbx);
    CHECK_FALSE(format_of("glTF", "rig.fbx"));
}

}  // namespace
}  // namespace animspec::importing
