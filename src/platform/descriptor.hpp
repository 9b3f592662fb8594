#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace animspec {

/// Owns a file descriptor. A method that returns false leaves the cause in `errno`.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor() { close(); }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    int get() const { return number_; }
    bool is_open() const { return number_ >= 0; }
    /// Up to `most` bytes from a file's start, and no more than its size. Nothing if that fails.
    std::optional<std::string> read_start(std::size_t most = SIZE_MAX) const;

    bool write_all(std::string_view bytes) const;
    bool close();

private:
    int number_ = -1;
};

}  // namespace animspec
