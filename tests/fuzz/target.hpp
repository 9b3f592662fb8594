// What a libFuzzer target is given, and how it reports a broken promise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace animspec::fuzz {

inline std::string_view text_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

/// Ends the run, so that libFuzzer keeps the input.
[[noreturn]] inline void fail(const char* broken_promise) {
    std::fprintf(stderr, "expected that %s\n", broken_promise);
    std::abort();
}

inline void expect(bool holds, const char* promise) {
    if (!holds) fail(promise);
}

/// Puts `mutant` in place of an input, and returns its size. If it is empty or does not fit, libFuzzer
/// changes the input's bytes instead.
inline std::size_t replace_input(const std::string& mutant, std::uint8_t* data, std::size_t size,
                                 std::size_t room) {
    if (mutant.empty() || mutant.size() > room) return LLVMFuzzerMutate(data, size, room);
    std::copy(mutant.begin(), mutant.end(), data);
    return mutant.size();
}

}  // namespace animspec::fuzz
