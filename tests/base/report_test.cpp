#include "base/report.hpp"

#include "base/json.hpp"
#include "platform/files.hpp"
#include "support/catch.hpp"

namespace animspec::test {
namespace {

Diagnostic finding_in(const std::string& file) {
    return {Code::UnknownBone, "100% wrong", "mend it", {}, {file, 4, 3, 2, "a bc d"}};
}

Diagnostics only(const Diagnostic& diagnostic) {
    Diagnostics diagnostics;
    diagnostics.add(diagnostic);
    return diagnostics;
}

Value sarif_of(const Diagnostic& diagnostic) {
    return to_sarif(only(diagnostic), "1.0.0", [](Code) {
        return RuleText{"Short.", "Write {}.", "Mend it."};
    });
}

}  // namespace

TEST_CASE("text has colour only when asked") {
    CHECK(to_text(finding_in("a.py")) ==
          "a.py:4:3: error[unknown-bone]: 100% wrong\n    4 | a bc d\n      |   ^^\nhelp: mend it\n");
    CHECK(to_text(finding_in("a.py"), Colour::On).find("\x1b[1;31merror[unknown-bone]\x1b[0m") !=
          std::string::npos);
}

TEST_CASE("a GitHub annotation is one line, whatever the file is called") {
    CHECK(to_github(finding_in("./a,b:c%\n.py")) ==
          "::error file=a%2Cb%3Ac%25 .py,line=4,col=3,endColumn=4,title=unknown-bone::"
          "100%25 wrong%0Ahelp: mend it\n");
    CHECK(to_github({Code::UnusedPose, "spare\n::error::forged"}) ==
          "::notice title=unused-pose::spare ::error::forged\n");
}

TEST_CASE("SARIF names a file by an encoded URI, relative where it can be") {
    const auto uri_in_log = [](const std::string& file) {
        const Value log = sarif_of(finding_in(file));
        const Value& result = log.find("runs")->list().at(0).find("results")->list().at(0);
        const Value* place = result.find("locations")->list().at(0).find("physicalLocation");
        CHECK(place->find("region")->find("endColumn")->integer() == 5);
        return place->find("artifactLocation")->find("uri")->text();
    };
    CHECK(uri_in_log("my specs/\xC3\xA9#.py") == "my%20specs/%C3%A9%23.py");
    CHECK(uri_in_log((std::filesystem::current_path() / "a/b.py").string()) == "a/b.py");
}

TEST_CASE("JSON has what a motion rule measured") {
    Diagnostic slide{Code::FootSlide, "slides"};
    CHECK(to_value(only(slide)).list().at(0).find("bone") == nullptr);
    slide.fact = MotionFact{"FootL", 2, 9, 12.5, "mm"};
    CHECK(to_json(to_value(only(slide)))
              .find(R"("bone":"FootL","first_frame":2,"last_frame":9,"size":12.5,"unit":"mm")") !=
          std::string::npos);
}

TEST_CASE("SARIF holds no placeholder or link of a user's, and describes its rules") {
    const Value run = sarif_of({Code::UnknownBone, "{0} at [0, 2], [here](x)"}).find("runs")->list().at(0);
    CHECK(run.find("results")->list().at(0).find("message")->find("text")->text() ==
          R"({{0}} at [0, 2], [here\](x))");
    const Value& rule = run.find("tool")->find("driver")->find("rules")->list().at(0);
    CHECK(rule.find("shortDescription")->find("text")->text() == "Short.");
    CHECK(rule.find("fullDescription")->find("text")->text() == "Short. Write {{}}.");
    CHECK_THAT(rule.find("help")->find("text")->text(), has_text("Mend it."));
}

}  // namespace animspec::test
