#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace animspec::gltf {

/// Each item is read, and so checked, by the first thread that asks for it.
template <class T>
class LazyList {
public:
    void open(std::size_t count, std::function<T(std::size_t)> read) {
        items_.resize(count);
        read_ = std::move(read);
    }

    std::size_t size() const { return items_.size(); }
    const T& operator[](std::size_t index) const { return item(index); }
    T& operator[](std::size_t index) { return item(index); }

private:
    T& item(std::size_t index) const {
        const std::lock_guard lock(mutex_);
        if (!items_[index]) items_[index] = std::make_unique<T>(read_(index));
        return *items_[index];
    }

    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<T>> items_;
    std::function<T(std::size_t)> read_;
};

}  // namespace animspec::gltf
