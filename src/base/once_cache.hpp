#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>
#include <utility>

namespace animspec {

/// Values that are made once for each type and key, and then shared among threads.
class OnceCache {
public:
    /// The first caller runs `make`, while others with that key wait. What it throws, all of them get.
    /// `make` may ask for other keys.
    template <class T, class Make>
    std::shared_ptr<const T> get(const std::string& key, Make make) {
        Entry& entry = entry_for(typeid(T), key);
        const std::lock_guard lock(entry.mutex);
        if (!entry.value && !entry.failure) {
            try {
                entry.value = std::make_shared<const T>(make());
            } catch (...) {
                entry.failure = std::current_exception();
            }
        }
        if (entry.failure) std::rethrow_exception(entry.failure);
        return std::static_pointer_cast<const T>(entry.value);
    }

private:
    struct Entry {
        std::mutex mutex;
        std::shared_ptr<const void> value;
        std::exception_ptr failure;
    };

    Entry& entry_for(std::type_index type, const std::string& key) {
        const std::lock_guard lock(mutex_);
        return entries_[{type, key}];
    }

    std::mutex mutex_;
    std::map<std::pair<std::type_index, std::string>, Entry> entries_;
};

}  // namespace animspec
