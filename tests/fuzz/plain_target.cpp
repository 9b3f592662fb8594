// Any bytes as a spec's text: what the reader of plain data accepts, CPython reads in the same way.
#include "fuzz/target.hpp"
#include "script/both_ways.hpp"

namespace animspec::fuzz {
namespace {

script::Evaluator& shared_evaluator() {
    static script::Evaluator evaluator(1, [](std::string_view) { fail("CPython has no warning"); });
    return evaluator;
}

}  // namespace

/// Forks before libFuzzer starts its thread, or a child may inherit a held lock of the sanitizer's heap.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    shared_evaluator();
    return 0;
}

/// Most changes break the grammar and never reach CPython, so this tries a few to find one that does.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    const std::string original(text_of(data, size));
    for (unsigned retries = seed % 16;; --retries) {
        const std::size_t new_size = LLVMFuzzerMutate(data, size, room);
        const std::string mutant(text_of(data, new_size));
        if (retries == 0 || std::holds_alternative<script::PlainData>(script::read_plain_data(mutant)))
            return new_size;
        std::copy(original.begin(), original.end(), data);
    }
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const script::Source source{"clip.spec.py", std::string(text_of(data, size))};
    expect(test::compare_with_cpython(source, shared_evaluator()) != test::Comparison::Different,
           "the reader and CPython give the same values and findings");
    return 0;
}

}  // namespace animspec::fuzz
