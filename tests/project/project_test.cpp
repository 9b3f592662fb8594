#include "project/project.hpp"

#include <array>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace animspec {
namespace {

using SpecNames = std::vector<std::string>;

struct ProjectFolder : test::Scratch {
    Diagnostics diagnostics;

    explicit ProjectFolder(const SpecNames& files = {"a.spec.py"}) {
        for (const std::string& name : files) write(name, "");
    }

    std::optional<Project> load(const std::string& toml) {
        write("animspec.toml", toml);
        diagnostics = {};
        return load_project(folder(), diagnostics);
    }

    SpecNames matching(const std::string& patterns) {
        const Project project = load("[build]\nspecs = [" + patterns + "]\n").value();
        SpecNames names;
        for (const Path& spec : project.specs) names.push_back(spec.lexically_relative(folder()).string());
        return names;
    }

    /// "LINE:COLUMN message; help" of the first finding in a file that must be refused.
    std::string refusal(const std::string& toml) {
        REQUIRE_FALSE(load(toml));
        const Diagnostic& item = diagnostics.items().at(0);
        return std::to_string(item.span.line) + ":" + std::to_string(item.span.column) + " " + item.message +
               "; " + item.help;
    }
};

TEST_CASE("every table of a project file is read, from a file saved on Windows") {
    ProjectFolder folder({"specs/a.spec.py", "assets/hero.glb"});
    const Project project =
        folder
            .load(
                "\xEF\xBB\xBF[build]\r\nspecs = 'specs\\*.spec.py'\r\nout = 'clips/'\r\n"
                "rig = 'assets\\hero.glb'\r\nstrict = true\r\naxes = 'local'\r\ntolerance = 2\r\nmesh = "
                "false\r\n"
                "[lint]\r\nfoot-slide = { level = 'error', max_mm = 7 }\r\npose-pop = 'off'\r\n"
                "[rigs.'assets/hero.glb']\r\nforward = '-Z'\r\nbone_map = { Hips = 'root' }\r\n"
                "[[bundle]]\r\nspecs = ['specs']\r\nrig = 'humanoid'\r\nout = 'all.glb'\r\n")
            .value();
    CHECK(folder.diagnostics.items().empty());
    CHECK(project.specs == std::vector{folder / "specs/a.spec.py"});
    CHECK(project.out == folder / "clips");
    CHECK(project.bundles.at(0).specs == project.specs);
    CHECK(project.bundles.at(0).rig == "builtin:humanoid");
    const CompileOptions options = options_for(project, {});
    CHECK(options.default_rig == (folder / "assets/hero.glb").string());
    CHECK((options.default_strict && !options.mesh && options.default_axes == Axes::Local));
    CHECK(options.default_tolerance_mm == 2);
    CHECK(options.levels == Levels{{Code::FootSlide, Severity::Error}, {Code::PosePop, std::nullopt}});
    CHECK(options.thresholds.at(Code::FootSlide) == 7);
    CHECK(options.rigs.at(0).forward == Triple{0, 0, -1});
    CHECK(options.rigs.at(0).bone_map.at(0).span.excerpt == "bone_map = { Hips = 'root' }");
}

TEST_CASE("mistakes in a project file have their places and a remedy") {
    const std::vector<std::array<std::string, 3>> cases{
        {"[build]\n\nstrcit = true", "3:1", "did you mean \"strict\""},
        {"strict = true", "1:1", "below a [build] line"},
        {"[build]\nstrict = 3", "2:10", "true or false"},
        {"[build]\nstrict = True", "2:", "lower case"},
        {"[build]\nout = \"a\\specs\"", "2:", "forward slashes"},
        {"[build]\nrig = \"a\\rig.glb\"", "2:7", "forward slashes"},
        {"[build]\noptimize = 3", "2:12", "true or false"},
        {"[lint]\nfoot_slide = 'off'", "2:1", "did you mean \"foot-slide\""},
        {"[lint]\nunknown-bone = 'off'", "2:16", "stays one"},
        {"[lint]\npose-pop = { max_mm = 1 }", "2:14", "measures no length"},
        {"[bundle]\nout = 'a.glb'", "1:", "[[bundle]]"},
        {"[[bundle]]\nspecs = ['*.py']", "1:", "needs \"out\""},
        {"[[bundle]]\nspecs = ['*.py']\nout = 'a.spec.py'", "3:7", ".glb"},
        {"[[bundle]]\nspecs = []\nout = 'a.glb'", "2:1", "no specs"},
        {"[build]\n[=", "2:", "not valid TOML"},
        {"[\n", "1:", "not valid TOML"},
        {"[build]\nspecs = [}", "2:", "not valid TOML"},
        {std::string("[\0b\0", 4), "0:0", "UTF-8"},
    };
    ProjectFolder folder;
    for (const auto& row : cases) {
        const std::string refusal = folder.refusal(row[0]);
        INFO(refusal);
        CHECK(refusal.starts_with(row[1]));
        CHECK(refusal.find(row[2]) != std::string::npos);
    }
    std::string deep;
    for (int i = 0; i < 100000; ++i) deep += "a.";
    CHECK(folder.refusal(deep + "a = 1").find("too deeply") != std::string::npos);
}

TEST_CASE("patterns match as a shell's do") {
    ProjectFolder folder({"s/a.spec.py", "s/é.spec.py", "s/util.py", "s/.b.spec.py", "s/x/y/c.spec.py",
                          "s/.old/d.spec.py", "s/[v2]/e.spec.py"});
    const SpecNames all{"s/[v2]/e.spec.py", "s/a.spec.py", "s/x/y/c.spec.py", "s/é.spec.py"};
    CHECK(folder.matching("'**/*.spec.py', './s/a.spec.py'") == all);
    CHECK(folder.matching("'s/'") == all);
    CHECK(folder.matching("'s/?.spec.py'") == SpecNames{"s/a.spec.py", "s/é.spec.py"});
    CHECK(folder.matching("'s/*/*/[a-c].*'") == SpecNames{"s/x/y/c.spec.py"});
    CHECK(folder.matching("'s/[v2]/*'") == SpecNames{"s/[v2]/e.spec.py"});
    CHECK(folder.matching("'s/.old/**'") == SpecNames{"s/.old/d.spec.py"});
    CHECK(folder.matching("'" + (folder / "s/a*").string() + "'") == SpecNames{"s/a.spec.py"});
    CHECK(folder.matching("'!s/x', 's', 's/.old', '!**/[de].spec.py'") ==
          SpecNames{"s/a.spec.py", "s/é.spec.py"});
    CHECK(folder.diagnostics.items().empty());

    CHECK(folder.matching("'s/a*', 'typo/*'").size() == 1);
    CHECK(folder.diagnostics.count(Severity::Warning) == 1);
    CHECK(folder.diagnostics.items().at(0).span.column == 18);
}

TEST_CASE("linked folders are searched once, and loops not at all") {
    ProjectFolder folder({"s/x/a.spec.py", "common/b.spec.py", "other/c.spec.py"});
    std::filesystem::create_directory_symlink("x", folder / "s/again");
    std::filesystem::create_directory_symlink("../common", folder / "s/common");
    std::filesystem::create_directory_symlink("..", folder / "s/up");
    std::filesystem::create_directory_symlink("..", folder / "s/x/up");
    CHECK(folder.matching("'s/**/*.spec.py'") == SpecNames{"s/common/b.spec.py", "s/x/a.spec.py"});
}

TEST_CASE("without patterns, a project has every spec that no bundle takes") {
    ProjectFolder folder({"a.spec.py", "hero/b.spec.py"});
    CHECK(folder.load("").value().specs.size() == 2);
    CHECK(folder.load("").value().out == folder / "generated");
    CHECK(folder.load("[[bundle]]\nspecs = 'hero'\nout = 'h.glb'").value().specs ==
          std::vector{folder / "a.spec.py"});
}

TEST_CASE("the .studio layout needs no file, and an empty folder is no project") {
    ProjectFolder folder({".studio/specs/animations/a.spec.py", ".studio/specs/sounds/b.spec.py"});
    const Project project = load_project(folder.folder(), folder.diagnostics).value();
    CHECK(project.specs == std::vector{folder / ".studio/specs/animations/a.spec.py"});
    CHECK(project.out == folder / "generated/animations");
    CHECK_FALSE(find_project_for(project.specs.front(), folder.diagnostics));
    CHECK(folder.diagnostics.items().empty());
    CHECK(folder.load("[build]\nstrict = true").value().specs == project.specs);
    CHECK(load_project(folder / ".studio/specs", folder.diagnostics).value().root == folder.folder());

    CHECK_FALSE(load_project(folder / "typo", folder.diagnostics));
    CHECK_FALSE(load_project(test::Scratch().folder(), folder.diagnostics));
    CHECK(folder.diagnostics.count(Severity::Error) == 2);
}

TEST_CASE("a project's settings change with its options, and not with its layout or patterns") {
    ProjectFolder folder;
    const std::string settings = folder.load("[build]\nmesh = false\ntolerance = 1").value().settings;
    CHECK(folder.load("# Hi\n[build]\ntolerance=1\nspecs='a*'\nmesh=false").value().settings == settings);
    CHECK(folder.load("[build]\nmesh = false\ntolerance = 2").value().settings != settings);
    CHECK(folder.load("[build]\nmesh = false\ntolerance = 1\n[lint]\npose-pop = 'off'").value().settings !=
          settings);
}

TEST_CASE("a project's target gives way to the command line") {
    const test::Scratch scratch;
    scratch.write("animspec.toml", "[build]\ntarget = \"bevy\"\n");
    Diagnostics diagnostics;
    const Project project = find_project_for(scratch.write("x.spec.py", ""), diagnostics).value();
    CHECK(options_for(project, {}).target == Engine::Bevy);
    CHECK(options_for(project, {.target = Engine::Godot}).target == Engine::Godot);
}

}  // namespace
}  // namespace animspec
