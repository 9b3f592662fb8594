#include "platform/parallel.hpp"

#include <stdexcept>
#include <vector>

#include "support/catch.hpp"

namespace animspec::test {

TEST_CASE("parallel work visits each index once, and passes on an exception") {
    for (const unsigned jobs : {1U, 3U, 200U}) {
        std::vector<int> visits(100);
        for_each_index(visits.size(), jobs, [&visits](std::size_t i) { ++visits[i]; });
        CHECK(visits == std::vector<int>(100, 1));
        const auto fail_once = [](std::size_t i) {
            if (i == 57) throw std::runtime_error("index 57");
        };
        CHECK_THROWS_WITH(for_each_index(100, jobs, fail_once), "index 57");
    }
}

}  // namespace animspec::test
