#include "formats/fbx/file/limits.hpp"

#include "base/diagnostic.hpp"

namespace animspec::fbx {
namespace {

/// Enough for 60 bones with a few keys each, over ten minutes at 120 frames a second.
constexpr double kAllowanceOfAnyFile = 1e8;
constexpr double kAllowancePerByte = 32;

}  // namespace

void refuse_damaged(const std::string& cause) {
    throw Failure(Code::InvalidRig, cause, "the file is probably damaged: export it again");
}

Budget::Budget(std::size_t file_size)
    : left_(kAllowanceOfAnyFile + kAllowancePerByte * static_cast<double>(file_size)) {}

void Budget::spend(double numbers, const char* what) {
    left_ -= numbers;
    if (left_ >= 0) return;
    throw Failure(Code::LimitExceeded,
                  std::string("its ") + what + " are far too large for a file of its size",
                  "export it again, with only the frames and objects that you need");
}

}  // namespace animspec::fbx
