#include "spec/fields.hpp"

namespace animspec::fields {
namespace {

Codec<double> fade() {
    return number("frames", Range::from(0));
}

template <class T>
Codec<std::vector<T>> as_list_of_one(const Codec<T>& item) {
    return convert<std::vector<T>>(item, [](const Cursor& /*cursor*/, T one, std::vector<T>& out) {
        out.push_back(std::move(one));
        return true;
    });
}

template <class T>
Codec<std::vector<T>> one_or_more(const Codec<T>& item) {
    return either(is_list, list(item), as_list_of_one(item));
}

Codec<TransitionSpec> condition() {
    const auto comparison = choice<Relation>({{"<", Relation::Less},
                                              {"<=", Relation::AtMost},
                                              {"==", Relation::Equal},
                                              {"!=", Relation::Unequal},
                                              {">=", Relation::AtLeast},
                                              {">", Relation::Greater}});
    const Codec<TransitionSpec> test{
        share({.kind = Shape::Kind::List, .length = 3, .members = {any().shape}}),
        [comparison, name = into(&TransitionSpec::parameter, text()), value = setting()](
            const Cursor& cursor, TransitionSpec& out) {
            if (cursor.value.list().size() != 3)
                return cursor.reject("[parameter, comparison, value]", R"(for example ["speed", ">", 1.5])");
            ParameterSpec::Setting read;
            const bool usable = name.read(cursor.at(0), out) &&
                                comparison.read(cursor.at(1), out.comparison) &&
                                value.read(cursor.at(2), read);
            out.value = read.number;
            return usable;
        }};
    return either(is_list, test,
                  convert<TransitionSpec>(
                      choice<bool>({{"finished", true}}),
                      [](const Cursor& /*cursor*/, bool known, TransitionSpec& /*out*/) { return known; }));
}

Codec<TransitionSpec> transition() {
    return record<TransitionSpec>(
        "a transition",
        {
            field("from", &TransitionSpec::from, text(), "The state that it leaves, or \"*\" for any.")
                .required(),
            field("to", &TransitionSpec::to, text(), "The state that it enters.").required(),
            field("when", condition(), "[parameter, comparison, value], or \"finished\".").required(),
            field("fade_frames", &TransitionSpec::fade_frames, fade(),
                  "How long the two states are blended."),
        });
}

bool store_trim(const Cursor& cursor, const std::array<double, 2>& ends, Interval& out) {
    out = {ends[0], ends[1]};
    return out.low <= out.high || cursor.reject("[first, last]");
}

bool check_source_kind(const Cursor& cursor, const SourceSpec& source) {
    std::vector<std::string> kinds;
    for (const char* kind : {"clip", "blend", "sequence", "states"}) {
        const Value* value = cursor.value.find(kind);
        if (value == nullptr) continue;
        kinds.emplace_back(kind);
        const Cursor given{*value, cursor.origin / kind, cursor.diagnostics};
        if (lists_nothing(*value) || *value == Value(Value::Dict{}))
            return given.reject("one source or more");
        if (kinds.back() == "states" && value->is_dict() && source.states.empty())
            return given.reject("one source or more",
                                "None is no state, and a name that starts with _ is a remark");
    }
    if (kinds.size() != 1)
        return cursor.reject(R"(a dict with one of "clip", "blend", "sequence" and "states")",
                             kinds.empty() ? "" : "put one inside the other");
    for (const auto& [key, owner] :
         {std::pair{"by", "blend"}, {"initial", "states"}, {"transitions", "states"}}) {
        if (cursor.value.find(key) == nullptr || kinds[0] == owner) continue;
        cursor.diagnostics.add(Code::UnknownKey, (cursor.origin / key).key(),
                               join({in_quotes(key), "belongs to a source with", in_quotes(owner)}, " "));
    }
    return true;
}

Codec<SourceSpec> source_table(const Codec<SourceSpec>& nested) {
    const auto entry = record<BlendEntrySpec>(
        "a blend's entry", {
                               field("source", &BlendEntrySpec::source, nested, "Its motion.").required(),
                               field("at", &BlendEntrySpec::at, one_or_more(number()),
                                     "The value of the parameter, or of both, at which it plays alone.")
                                   .required(),
                           });
    const auto strip = record<StripSpec>(
        "a strip",
        {
            field("source", &StripSpec::source, nested, "Its motion.").required(),
            field("frames", &StripSpec::frames, frame_range(), "When it plays.").required(),
            field("loop", &StripSpec::loop, flag(),
                  "Whether a short clip repeats, or holds its last frame. Default: the clip's own flag."),
            field("fade_frames", &StripSpec::fade_frames, fade(),
                  "Fades it in, and out into a gap. Default: its overlap with the strip before."),
        });
    const auto reference =
        checked(into(&SourceSpec::reference, text()), [](const Cursor& cursor, SourceSpec& out) {
            out.origin = cursor.origin;
            return true;
        });
    return either(
        is_text, reference,
        checked(record<SourceSpec>(
                    "a source",
                    {
                        field("clip", &SourceSpec::clip, as_list_of_one(nested),
                              "Another source, to cut, retime or mirror."),
                        field("trim", &SourceSpec::trim, convert<Interval>(tuple<2>(fade()), store_trim),
                              "The first and last frame to keep, at this spec's fps."),
                        field("speed", &SourceSpec::speed, number({}, Range{0.001, 1000}), "Default: 1."),
                        field("cycle", &SourceSpec::finds_cycle, choice<bool>({{"auto", true}}),
                              "Keeps the best whole cycle of a take, as a straight loop."),
                        field("reverse", &SourceSpec::reverse, flag(), "Plays it backward."),
                        field("time", &SourceSpec::time, number_keys("a time's key", fade()),
                              "Which of the source's frames shows at each of ours."),
                        field("mirror", &SourceSpec::mirror, flag(), "Swaps left and right."),
                        field("events", &SourceSpec::events, flag(),
                              "False leaves out the source's events and morph weights."),
                        field("blend", &SourceSpec::blend, list(entry),
                              "Sources to blend, with their cycles in step."),
                        field("by", &SourceSpec::by, one_or_more(located(text())),
                              "The parameter that drives a blend, or two."),
                        field("sequence", &SourceSpec::sequence, list(strip),
                              "Sources on a timeline. A gap is the neutral pose."),
                        field("states", &SourceSpec::states, map(nested),
                              "The sources of a state machine, by name."),
                        field("initial", &SourceSpec::initial, text(),
                              "The state to start in. Default: the first."),
                        field("transitions", &SourceSpec::transitions, list(transition()),
                              "Tried in order at each frame."),
                    }),
                check_source_kind));
}

/// The table refers to itself, so its shape is filled in once the table has been made.
struct SourceCodec {
    std::shared_ptr<Shape> shape = std::make_shared<Shape>();
    Codec<SourceSpec> outer{
        shape, [this](const Cursor& cursor, SourceSpec& out) { return table.read(cursor, out); }};
    Codec<SourceSpec> table = source_table(outer);

    SourceCodec() { *shape = *table.shape; }
    ~SourceCodec() { *shape = {}; }
    SourceCodec(const SourceCodec&) = delete;
    SourceCodec& operator=(const SourceCodec&) = delete;
};

}  // namespace

Codec<SourceSpec> source() {
    static const SourceCodec codec;
    return codec.outer;
}

}  // namespace animspec::fields
