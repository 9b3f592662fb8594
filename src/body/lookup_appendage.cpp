// The names of tails, wings and jaws, which have no fixed number of bones.
#include <charconv>

#include "base/text.hpp"
#include "body/lookup.hpp"
#include "body/names/vocabulary.hpp"

namespace animspec {
namespace {

struct AppendageName {
    std::string kind;
    Side side = Side::Centre;
    std::optional<std::size_t> number;  ///< From 1.
};

std::optional<AppendageName> read_appendage_name(std::string_view name) {
    AppendageName read;
    for (const naming::Token& token : naming::tokens_of(name)) {
        const bool is_side = token.word == naming::Word::Left || token.word == naming::Word::Right;
        if (is_side && read.side == Side::Centre) {
            read.side = token.word == naming::Word::Left ? Side::Left : Side::Right;
        } else if (token.word == naming::Word::Number && !read.number) {
            std::from_chars(token.text.data(), token.text.data() + token.text.size(), read.number.emplace());
        } else if (read.kind.empty()) {
            read.kind = token.text;
        } else {
            return std::nullopt;
        }
    }
    const bool is_central = read.kind == "tail" || (read.kind == "jaw" && !read.number);
    if (read.number == 0 || !(read.side == Side::Centre ? is_central : read.kind == "wing"))
        return std::nullopt;
    return read;
}

BoneMatch missing_appendage(const std::string& what, const char* block) {
    return {.kind = BoneMatch::Kind::MissingRole,
            .message = "the rig has no " + what,
            .help = std::string(R"(if it has one, name it: "anatomy": {)") + block + "}"};
}

}  // namespace

std::optional<BoneMatch> find_appendage(const Body& body, std::string_view name) {
    const std::optional<AppendageName> read = read_appendage_name(name);
    if (!read) return std::nullopt;
    if (read->kind == "jaw") {
        if (body.jaw == kNoBone) return missing_appendage("jaw", R"("jaw": "...")");
        return BoneMatch{BoneMatch::Kind::Found, body.jaw};
    }
    const bool is_tail = read->kind == "tail";
    BoneMatch match{BoneMatch::Kind::Found};
    for (const Appendage& part : is_tail ? body.tails : body.wings) {
        if (part.side == read->side) match.chains.push_back(part.bones);
    }
    const std::string what =
        is_tail ? "tail" : std::string(read->side == Side::Left ? "left" : "right") + " wing";
    if (match.chains.empty())
        return missing_appendage(what, is_tail ? R"("tails": [["FIRST", "LAST"]])"
                                               : R"("wings": {"L": ["FIRST", "LAST"], "R": [...]})");
    const std::vector<BoneIndex> bones = match.chains[0];
    if (read->number > bones.size()) {
        return BoneMatch{.kind = BoneMatch::Kind::MissingRole,
                         .message = "the rig's " + what + " has only " + count_of(bones.size(), "bone") +
                                    ", so no " + in_quotes(name),
                         .help = "with no number, an angle is shared among however many there are"};
    }
    match.bone = bones[read->number.value_or(1) - 1];
    if (read->number) match.chains.clear();
    return match;
}

}  // namespace animspec
