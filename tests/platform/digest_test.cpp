#include "platform/digest.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec::test {

TEST_CASE("a digest is XXH3, and survives as text") {
    CHECK(digest_of("").hex() == "99aa06d3014798d86001c324468d497f");
    CHECK(Digest::from_hex(digest_of("a").hex()) == digest_of("a"));
    CHECK_FALSE(Digest::from_hex(std::string(31, '0') + "g"));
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
