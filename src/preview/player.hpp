#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "preview/subject.hpp"

namespace animspec::preview {

/// What a recompile gave: a subject unless it failed, and its findings as text.
struct Revision {
    std::optional<Subject> subject;
    std::string findings;
};

struct ServeOptions {
    int port = 0;  ///< 0 for any that is free.
    std::function<void(const std::string& url)> on_listening;
    /// Asked first and then a few times a second. If so, `revise` is called, which may fork.
    std::function<bool()> has_changed;
    std::function<Revision()> revise;
};

/// Serves a player that follows each revision, on loopback alone, until the process is interrupted.
void serve_player(const ServeOptions& options);

/// The subject as page/subject.js reads it: its notes as JSON and its GLB, each in base64, with a full stop
/// between them. So nothing that a user wrote can be taken for markup.
std::string encode_subject(const Subject& subject);

/// One HTML file that plays the subject. Given nothing, the page asks the server that it came from.
std::string page_holding(std::string_view encoded_subject);

}  // namespace animspec::preview
