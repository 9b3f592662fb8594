#pragma once

#include <functional>
#include <optional>
#include <string>

#include "preview/subject.hpp"

namespace animspec::preview {

/// One HTML file that plays the subject.
std::string player_page(const Subject& subject);

/// What a recompile gave: a subject unless it failed, and its findings as text.
struct Revision {
    std::optional<Subject> subject;
    std::string findings;
};

struct ServeOptions {
    int port = 0;  ///< 0 for any that is free.
    std::function<void(const std::string& url)> on_listening;
    /// Called first and then a few times a second. Nothing when no file has changed. It may fork.
    std::function<std::optional<Revision>()> poll;
};

/// Serves a player that follows each revision, on loopback alone, until the process is interrupted.
void serve_player(const ServeOptions& options);

}  // namespace animspec::preview
