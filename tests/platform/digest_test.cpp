#include "platform/digest.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec::test {

TEST_CASE("a digest is XXH3") {
    CHECK(digest_of("") == Digest{0x99aa06d3014798d8, 0x6001c324468d497f});
}

TEST_CASE("a path's digest is of a file's bytes, or of a folder's names") {
    const Scratch scratch;
    const std::string bytes(200'001, 'x');
    CHECK(digest_of_path(scratch.write("a", bytes)) == digest_of(bytes));
    CHECK_FALSE(digest_of_path(scratch / "b"));
    const std::optional<Digest> listing = digest_of_path(scratch.folder());
    scratch.write("a", "other");
    CHECK(digest_of_path(scratch.folder()) == listing);
    scratch.write("b", "");
    CHECK(digest_of_path(scratch.folder()) != listing);
}

}  // namespace animspec::test
