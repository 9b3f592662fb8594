#include "project/depfile.hpp"

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a depfile escapes names, leaves out absent files, and refuses a newline") {
    CHECK(depfile_text("my out.glb",
                       {{"/a b/#1$", Digest{}}, {"/gone", std::nullopt}, {"/c\\ d\\e", Digest{}}}) ==
          R"(my\ out.glb: \
  /a\ b/\#1$$ \
  /c\\\ d\e
/a\ b/\#1$$:
/c\\\ d\e:
)");
    CHECK_THROWS_WITH(depfile_text("out.glb", {{"/a\nb", Digest{}}}), has_text("a depfile cannot name"));
}

TEST_CASE("a depfile holds no name that Make or Ninja would read as more than a name") {
    for (const char* name :
         {"/a;b", "/a|b", "/a'b", "/a&b", "/a=b", "/a*", "/a[1]", "/lib(member)", "/a ", "/a:", "/a\\#b"})
        CHECK_THROWS_WITH(depfile_text("out.glb", {{name, Digest{}}}), has_text("a depfile cannot name"));
    CHECK_THROWS_WITH(depfile_text("%.glb", {}), has_text("a depfile cannot name"));
    CHECK_THAT(depfile_text("out.glb", {{"/a%20 (1).glb", Digest{}}}), has_text("/a%20\\ (1).glb"));
}

}  // namespace animspec::test
