#pragma once

#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "platform/files.hpp"

namespace animspec::test {

/// A temporary folder that lives as long as this object.
class Scratch {
public:
    Scratch() {
        std::string name = (std::filesystem::temp_directory_path() / "animspec-test-XXXXXX").string();
        if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("no temporary folder");
        folder_ = name;
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const Path& folder() const { return folder_; }
    Path operator/(const Path& name) const { return folder_ / name; }

    Path write(const Path& name, std::string_view bytes) const {
        write_file_atomically(folder_ / name, bytes);
        return folder_ / name;
    }

private:
    Path folder_;
};

}  // namespace animspec::test
