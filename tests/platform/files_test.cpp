#include "platform/files.hpp"

#include <sys/stat.h>

#include <array>

#include "base/diagnostic.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec::test {

TEST_CASE("writing makes missing folders and leaves only the file") {
    const Scratch scratch;
    const std::array<std::string_view, 2> pieces{std::string_view("a\0b", 3), "c"};
    write_file_atomically(scratch / "x/y/out.glb", pieces);
    CHECK(read_file(scratch / "x/y/out.glb", Code::InvalidRig) == std::string("a\0bc", 4));
    CHECK(std::distance(std::filesystem::directory_iterator(scratch / "x/y"), {}) == 1);
}

TEST_CASE("rewriting goes through a link and keeps the file's permissions") {
    const Scratch scratch;
    const Path file = scratch.write("file", "old");
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    std::filesystem::create_symlink(file, scratch / "link");
    write_file_atomically(scratch / "link", "new");
    CHECK(read_file(file, Code::InvalidRig) == "new");
    CHECK(std::filesystem::status(file).permissions() == std::filesystem::perms::owner_all);
}

TEST_CASE("writing goes through a link to a file that is not there yet, and refuses a loop of links") {
    const Scratch scratch;
    std::filesystem::create_symlink("out/walk.glb", scratch / "link");
    write_file_atomically(scratch / "link", "new");
    CHECK(std::filesystem::is_symlink(scratch / "link"));
    CHECK(read_file(scratch / "out/walk.glb", Code::InvalidRig) == "new");
    std::filesystem::create_symlink("loop", scratch / "loop");
    CHECK_THROWS_WITH(write_file_atomically(scratch / "loop", "new"), has_text("symbolic links"));
}

TEST_CASE("a write that fails names the file and harms nothing") {
    const Scratch scratch;
    const Path file = scratch.write("file", "old");
    CHECK_THROWS_WITH(write_file_atomically(file / "out.glb", "new"), has_text("out.glb"));
    CHECK_THROWS_AS(write_file_atomically(scratch.folder(), "new"), Failure);
    CHECK(read_file(file, Code::InvalidRig) == "old");
}

TEST_CASE("reading says why it cannot, and does not wait on a pipe") {
    const Scratch scratch;
    REQUIRE(mkfifo((scratch / "pipe").c_str(), 0600) == 0);
    CHECK_THROWS_WITH(read_file(scratch / "absent", Code::InvalidRig), has_text("no such file"));
    CHECK_THROWS_WITH(read_file(scratch.folder(), Code::InvalidRig), has_text("folder"));
    CHECK_THROWS_WITH(read_file(scratch / "pipe", Code::InvalidRig), has_text("not a regular file"));
}

}  // namespace animspec::test
