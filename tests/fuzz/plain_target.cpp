// Any bytes as a spec's text: what the reader of plain data accepts, CPython reads in the same way.
#include "fuzz/target.hpp"
#include "python/both_ways.hpp"

namespace animspec::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static python::Evaluator evaluator(1, [](std::string_view) { fail("CPython has no warning"); });
    const python::Source source{"clip.spec.py", std::string(text_of(data, size))};
    expect(test::compare_with_cpython(source, evaluator) != test::Comparison::Different,
           "the reader and CPython give the same values and findings");
    return 0;
}

}  // namespace animspec::fuzz
