#pragma once

namespace animspec::cli {

/// Sets the allocator up for a short run in which page faults would cost as much as the work. It changes the
/// whole process, so it is for the program and never for the library.
void prepare_heap();

}  // namespace animspec::cli
