#include "platform/shared_library.hpp"

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("a library's function is found, and what is missing is named") {
    const Diagnostic failure{Code::InvalidRig, "this needs a library"};
    const SharedLibrary mathematics("libm.so.6", failure);
    double (*function)(double) = nullptr;
    mathematics.find("cbrt", function);
    CHECK_THAT(function(8), near(2, 1e-12));

    CHECK_THROWS_WITH(mathematics.find("no_such_function", function), has_text("no_such_function"));
    CHECK_THROWS_WITH(SharedLibrary("libabsent.so.1", failure),
                      has_text("this needs a library: libabsent.so.1"));
}

}  // namespace animspec::test
