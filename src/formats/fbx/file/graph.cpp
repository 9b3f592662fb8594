#include "formats/fbx/file/graph.hpp"

#include "base/diagnostic.hpp"
#include "base/text.hpp"

namespace animspec::fbx {
namespace {

/// After a property's name, two names of its type, and its flags.
constexpr std::size_t kFirstValue = 4;

constexpr std::size_t kLongestName = 1024;

Tree parse_file(std::string_view bytes) {
    if (bytes.empty()) refuse_damaged("it is empty");
    Tree tree = bytes.starts_with(kBinaryMagic) ? parse_binary(bytes) : parse_text(bytes);
    if (tree.version > 0 && tree.version < 7000) {
        throw Failure(Code::InvalidRig,
                      "it is FBX " + format_number(tree.version / 1000.0) + ", and only FBX 7 can be read",
                      "export it as FBX 2011 or later, or convert it with Autodesk's FBX Converter");
    }
    for (const char* section : {"Objects", "Connections"}) {
        if (tree.root[section].children.empty())
            refuse_damaged(std::string("it has no ") + section + ", so it is empty, cut short or no FBX");
    }
    return tree;
}

/// A text file has "Model::Hips", and a binary one has "Hips", a 0, a 1 and "Model".
std::string name_of(const Record& record, bool is_text) {
    const std::string_view stated = cut_to(record.text(1), kLongestName);
    const std::size_t class_after = stated.find(std::string_view("\0\1", 2));
    if (class_after != std::string_view::npos) return std::string(stated.substr(0, class_after));
    const std::size_t class_before = stated.find("::");
    std::string name(class_before == std::string_view::npos ? stated : stated.substr(class_before + 2));
    constexpr std::string_view kQuote = "&quot;";
    for (std::size_t at = 0; is_text && (at = name.find(kQuote, at)) != std::string::npos;)
        name.replace(at, kQuote.size(), "\"");
    return name;
}

}  // namespace

Properties::Properties(const Record& owner, const Properties* defaults) : defaults_(defaults) {
    for (const Record& property : owner["Properties70"].children) own_[property.text()] = &property;
}

const Record& Properties::find(std::string_view name) const {
    static const Record none;
    if (const auto found = own_.find(name); found != own_.end()) return *found->second;
    return defaults_ != nullptr ? defaults_->find(name) : none;
}

double Properties::number(std::string_view name, double fallback) const {
    return find(name).number(kFirstValue, fallback);
}

Vec3 Properties::vector(std::string_view name, const Vec3& fallback) const {
    const Record& property = find(name);
    return {property.number(kFirstValue, fallback.x()), property.number(kFirstValue + 1, fallback.y()),
            property.number(kFirstValue + 2, fallback.z())};
}

std::string_view Properties::text(std::string_view name) const {
    return find(name).text(kFirstValue);
}

Graph::Graph(std::string_view bytes) : tree_(parse_file(bytes)), budget_(bytes.size()) {
    for (const Record& type : tree_.root["Definitions"].children)
        templates_.try_emplace(type.text(), type["PropertyTemplate"]);
    read_objects();
    connect();
}

void Graph::read_objects() {
    for (const Record& record : tree_.root["Objects"].children) {
        if (record.fields.empty() || !by_id_.try_emplace(record.fields[0].whole, objects_.size()).second)
            continue;
        objects_.push_back({record, name_of(record, tree_.is_text), record.text(2),
                            Properties(record, &templates_[record.name])});
    }
}

void Graph::connect() {
    for (const Record& connection : tree_.root["Connections"].children) {
        const std::string_view ends = connection.text();
        if ((ends != "OO" && ends != "OP") || connection.fields.size() < 3) continue;
        const auto from = by_id_.find(connection.fields[1].whole);
        const auto to = by_id_.find(connection.fields[2].whole);
        if (from == by_id_.end() || to == by_id_.end()) continue;
        const std::string_view property = connection.text(3).substr(0, kLongestName);
        objects_[to->second].sources.push_back({&objects_[from->second], property});
        objects_[from->second].destinations.push_back({&objects_[to->second], property});
    }
}

std::vector<const Object*> Graph::all(std::string_view type) const {
    std::vector<const Object*> found;
    for (const Object& object : objects_) {
        if (object.is(type)) found.push_back(&object);
    }
    return found;
}

const Object* Graph::named_by(const Record& record) const {
    const auto found = record.fields.empty() ? by_id_.end() : by_id_.find(record.fields[0].whole);
    return found == by_id_.end() ? nullptr : &objects_[found->second];
}

std::vector<Link> Graph::sources(const Object& object, std::string_view type, std::string_view kind) const {
    constexpr std::size_t kCostOfUse = 50;
    std::vector<Link> found;
    std::size_t cost = object.sources.size();
    for (const Link& link : object.sources) {
        if (!link.object->is(type) || (!kind.empty() && link.object->kind != kind)) continue;
        cost += kCostOfUse + link.object->record.children.size();
        found.push_back(link);
    }
    budget_.spend(static_cast<double>(cost), "connections");
    return found;
}

const Object* Graph::source(const Object& object, std::string_view type, std::string_view kind) const {
    const std::vector<Link> found = sources(object, type, kind);
    return found.empty() ? nullptr : found.front().object;
}

std::optional<Affine> Graph::matrix(const Record& record) const {
    const std::vector<double> columns = numbers(record);
    if (columns.size() != 16) return std::nullopt;
    Affine affine = Affine::Identity();
    affine.affine() = Eigen::Matrix4d(columns.data()).topRows<3>();
    return can_invert(affine) ? std::optional(affine) : std::nullopt;
}

}  // namespace animspec::fbx
