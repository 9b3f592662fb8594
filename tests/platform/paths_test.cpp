#include "platform/paths.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec::test {

TEST_CASE("a path is followed through links, also to what does not exist") {
    const Scratch scratch;
    const Path top = real_path(scratch.folder());
    scratch.write("game/art/a", "");
    std::filesystem::create_symlink("../elsewhere/new", top / "game/dangling");
    std::filesystem::create_symlink(top / "game/art", top / "short");
    std::filesystem::create_symlink("loop", top / "game/loop");
    CHECK(real_path(top / "game/dangling/x.glb") == top / "elsewhere/new/x.glb");
    CHECK(real_path(top / "short/../b") == top / "game/b");
    CHECK(lies_in(top / "short/a", top / "game"));
    CHECK(lies_in(top / "game/loop", top / "game/"));
    CHECK_FALSE(lies_in(top / "game/dangling", top / "game"));
    CHECK_FALSE(lies_in(top / "game2", top / "game"));
}

}  // namespace animspec::test
