#include "body/names/vocabulary.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"

namespace animspec::naming {
namespace {

struct Spellings {
    Word word;
    std::string_view list;
};

constexpr Spellings kSpellings[] = {
    {Word::Filler,
     "mixamorig character armature skeleton rig bip biped valve cc base j c b f m bn jnt jt joint "
     "bone bind bnd skin org bend adj face center centre stretch x smplhf facial"},
    {Word::Deform, "def"},
    {Word::Helper,
     "ik fk mch ctrl ctl control pole target tweak parent share slot socket attach helper heel "
     "wgt vis pivot sec corrective"},
    {Word::Twist, "twist roll tw ulna"},
    {Word::Tip, "end nub leaf tip top site"},
    {Word::Facial,
     "forehead temple brow eyebrow lid eyelid ear nose cheek lip lips mouth jaw chin tongue teeth"},
    {Word::Body, "body"},
    {Word::Left, "l left lft lt"},
    {Word::Right, "r right rgt rt"},
    {Word::FrontLeft, "fl lf"},
    {Word::FrontRight, "fr rf"},
    {Word::BackLeft, "bl lb rl hl"},
    {Word::BackRight, "br rb rr hr"},
    {Word::Upper, "upper up upr"},
    {Word::Lower, "lower low lo lwr"},
    {Word::Fore, "fore"},
    {Word::Front, "front"},
    {Word::Mid, "mid middle"},
    {Word::Back, "back rear hind"},
    {Word::Proximal, "proximal"},
    {Word::Intermediate, "intermediate medial"},
    {Word::Distal, "distal"},
    {Word::Metacarpal, "metacarpal carpal"},
    {Word::Root, "root reference master"},
    {Word::Hip, "hip hips coxa"},
    {Word::Pelvis, "pelvis"},
    {Word::Spine, "spine abdomen waist torso"},
    {Word::Chest, "chest thorax ribcage"},
    {Word::Neck, "neck"},
    {Word::Head, "head"},
    {Word::Eye, "eye"},
    {Word::Shoulder, "shoulder clavicle clav collar collarbone scapula"},
    {Word::Arm, "arm"},
    {Word::UpperArm, "shldr humerus"},
    {Word::LowerArm, "elbow radius"},
    {Word::Hand, "hand wrist palm fist"},
    {Word::Leg, "leg"},
    {Word::UpperLeg, "thigh femur"},
    {Word::LowerLeg, "shin calf knee tibia"},
    {Word::Foot, "foot ankle paw hoof tarsus"},
    {Word::Toe, "toe toes ball"},
    {Word::Finger, "finger fingers digit"},
    {Word::Thumb, "thumb"},
    {Word::Index, "index"},
    {Word::Ring, "ring third"},
    {Word::Little, "little pinky pinkie"},
};

constexpr std::size_t kLongestCompound = 32;

Word word_spelt(std::string_view text) {
    static const auto words = [] {
        std::unordered_map<std::string_view, Word> table(256);
        for (const Spellings& row : kSpellings) {
            for (std::size_t start = 0; start < row.list.size();) {
                const std::size_t end = std::min(row.list.find(' ', start), row.list.size());
                table.emplace(row.list.substr(start, end - start), row.word);
                start = end + 1;
            }
        }
        return table;
    }();
    const auto found = words.find(text);
    return found == words.end() ? Word::Unknown : found->second;
}

/// Appends the known words that make up the whole of `text`, as in "lfemur" and "upperarm".
bool split_compound(std::string_view text, bool at_start, std::vector<Token>& tokens) {
    if (text.empty()) return true;
    for (std::size_t length = text.size(); length > 0; --length) {
        const std::string_view piece = text.substr(0, length);
        // Other short words would find a meaning in any misspelling.
        const bool side_letter =
            (piece == "l" || piece == "r" || piece == "x") && (at_start || length == text.size());
        if (length < 3 && !side_letter && piece != "up" && piece != "ik") continue;
        const Word word = word_spelt(piece);
        if (word == Word::Unknown) continue;
        tokens.push_back({std::string(piece), word, true});
        if (split_compound(text.substr(length), false, tokens)) return true;
        tokens.pop_back();
    }
    return false;
}

enum class Glyph { Separator, Digit, Capital, Small };

Glyph glyph_at(std::string_view name, std::size_t index) {
    if (index >= name.size()) return Glyph::Separator;
    const auto code = static_cast<unsigned char>(name[index]);
    if (code >= '0' && code <= '9') return Glyph::Digit;
    if (code >= 'A' && code <= 'Z') return Glyph::Capital;
    return (code >= 'a' && code <= 'z') || code >= 0x80 ? Glyph::Small : Glyph::Separator;
}

std::size_t token_end(std::string_view name, std::size_t start) {
    const Glyph first = glyph_at(name, start);
    std::size_t end = start + 1;
    const Glyph run = first == Glyph::Capital && glyph_at(name, end) == Glyph::Small ? Glyph::Small : first;
    while (glyph_at(name, end) == run) ++end;
    // The last capital of "LHip" starts the next word.
    return run == Glyph::Capital && glyph_at(name, end) == Glyph::Small ? end - 1 : end;
}

}  // namespace

std::string_view without_namespace(std::string_view name) {
    const std::size_t mark = name.find_last_of(":|");
    return mark == std::string_view::npos ? name : name.substr(mark + 1);
}

std::vector<Token> tokens_of(std::string_view written) {
    const std::string name = in_english(written);
    std::vector<Token> tokens;
    tokens.reserve(6);
    for (std::size_t start = 0; start < name.size();) {
        if (glyph_at(name, start) == Glyph::Separator) {
            ++start;
            continue;
        }
        const std::size_t end = token_end(name, start);
        std::string text = to_lower(std::string_view(name).substr(start, end - start));
        const Word word = glyph_at(name, start) == Glyph::Digit ? Word::Number : word_spelt(text);
        if (word != Word::Unknown || text.size() > kLongestCompound || !split_compound(text, true, tokens)) {
            const bool attached = start > 0 && glyph_at(name, start - 1) != Glyph::Separator;
            tokens.push_back({std::move(text), word, attached});
        }
        start = end;
    }
    return tokens;
}

}  // namespace animspec::naming
