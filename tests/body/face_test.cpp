#include "body/face.hpp"

#include "body/morph_names.hpp"
#include "support/catch.hpp"

namespace animspec {
namespace {

Morphs face_with(const std::vector<std::string>& names) {
    Morphs morphs;
    for (const std::string& name : names) morphs.push_back({name, 0});
    add_standard_expressions(morphs);
    return morphs;
}

/// The names of the targets that a spec's name ends up moving, with spaces between.
std::string moved_by(const Morphs& morphs, std::string_view name) {
    std::string moved;
    for (const int found : MorphNames(morphs).find(name)) {
        if (!morphs[found].is_expression()) moved += " " + morphs[found].name;
        for (const Morph::Bind& bind : morphs[found].binds) moved += " " + morphs[bind.morph].name;
    }
    return moved.erase(0, 1);
}

TEST_CASE("standard expressions find the targets of each naming scheme") {
    const Morphs arkit =
        face_with({"bs.eyeBlink_L", "bs.eyeBlink_R", "bs.mouthSmile_L", "bs.mouthSmile_R", "bs.jawOpen"});
    CHECK(moved_by(arkit, "blink") == "bs.eyeBlink_L bs.eyeBlink_R");
    CHECK(moved_by(arkit, "blinkRight") == "bs.eyeBlink_R");
    CHECK(moved_by(arkit, "happy") == "bs.mouthSmile_L bs.mouthSmile_R");
    CHECK(moved_by(arkit, "aa") == "bs.jawOpen");
    CHECK(moved_by(arkit, "surprised").empty());
    const Morphs vroid =
        face_with({"Face.M_F00_000_Fcl_ALL_Joy", "Fcl_EYE_Close", "Fcl_EYE_Close_L", "Fcl_MTH_A"});
    CHECK(moved_by(vroid, "happy") == "Face.M_F00_000_Fcl_ALL_Joy");
    CHECK(moved_by(vroid, "blink") == "Fcl_EYE_Close");
    CHECK(moved_by(vroid, "blinkLeft") == "Fcl_EYE_Close_L");
    CHECK(moved_by(vroid, "aa") == "Fcl_MTH_A");
    CHECK(moved_by(face_with({"まばたき", "あ"}), "aa") == "あ");
    CHECK(moved_by(face_with({"vrc.blink_left", "vrc.blink_right"}), "blink") ==
          "vrc.blink_left vrc.blink_right");
}

TEST_CASE("an exact name comes first, and a shared ending is no match") {
    const Morphs morphs = face_with({"Smile", "smile", "mouth.open", "Brow.L", "Brow.001"});
    CHECK(moved_by(morphs, "smile") == "smile");
    CHECK(moved_by(morphs, "browLeft") == "Brow.L");
    CHECK(moved_by(morphs, "eyes.open").empty());
    CHECK(moved_by(morphs, "001").empty());
    CHECK(moved_by(morphs, "").empty());
}

TEST_CASE("morphs pair with those of the other side, and sounds have no side") {
    const std::vector<int> twins =
        morph_twins(face_with({"eyeLookInLeft", "eyeLookOutRight", "eyeLookInRight", "Eye_L_Look_R",
                               "Eye_R_Look_L", "L", "R", "Lips", "Rips"}));
    CHECK(std::vector(twins.begin(), twins.begin() + 9) == std::vector{2, 1, 0, 4, 3, 5, 6, 7, 8});
}

}  // namespace
}  // namespace animspec
