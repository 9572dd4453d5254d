// Reading shaderd.json and other tools' settings.
#include "server/project/settings/settings.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "protocol/json.h"
#include "server/platform/file_io.h"
#include "server/project/hosts/host_tables.h"
#include "server/project/project.h"
#include "server/project/settings/compile_commands.h"
#include "server/project/settings/foreign_settings.h"
#include "server/project/settings/settings_edit.h"
#include "tests/support/files.h"

namespace shaderd::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Settings settingsIn(std::string_view json, const std::string& path = "/game/a.frag") {
  Settings settings;
  applySettings(parseSettings(json), "/game", path, settings);
  return settings;
}

/// Each as "LINE: MESSAGE".
std::vector<std::string> problemsIn(std::string_view json) {
  std::vector<std::string> problems;
  const auto layer = parseSettings(json);
  for (const SettingsProblem& problem : layer->problems) {
    problems.push_back(std::to_string(1 + std::ranges::count(json.substr(0, problem.range.begin), '\n')) + ": " +
                       problem.message);
  }
  return problems;
}

std::string definesOf(const Settings& settings) {
  std::string text;
  for (const Define& define : settings.arguments.defines) {
    text += define.name + "=" + define.value + " ";
  }
  return text;
}

}  // namespace

TEST(Settings, EveryKeyOfTheFirstReleaseStillApplies) {
  const std::string json = test::readFile(SHADERD_TESTS_DIR "/server/project/settings/release_0_1.json");
  EXPECT_THAT(problemsIn(json), IsEmpty());
  Settings settings = settingsIn(json, "/game/post/blur.hlsl");
  EXPECT_EQ(settings.preset, "none");
  EXPECT_EQ(settings.arguments.language, Language::Hlsl);
  EXPECT_EQ(settings.arguments.stage, Stage::Compute);
  EXPECT_EQ(settings.arguments.target->name, "vulkan1.3");
  EXPECT_EQ(settings.arguments.defaultVersion, (GlslVersion{300, Profile::Es}));
  EXPECT_EQ(settings.arguments.entryPoint, "blur");
  EXPECT_TRUE(settings.arguments.hlsl.packsRowMajor);
  EXPECT_EQ(definesOf(settings), "QUALITY=2 FOG=1 NAME=sky ");
  EXPECT_THAT(settings.arguments.includePaths, ElementsAre("/game/include"));
  EXPECT_THAT(settings.includeSuffixes, ElementsAre(".glsl"));
  EXPECT_EQ(settings.pathMappings.at(0).folder, "/game/plugins/$1");
  EXPECT_EQ(settings.preambles[Stage::Vertex], "int a;\nint b;\n");
  EXPECT_EQ(settings.severities.at("undeclared-name"), Severity::Warning);
  EXPECT_TRUE(settingsIn(json, "/game/old/a.frag").isExcluded);
  settings.variants.at(1).apply(settings);
  EXPECT_EQ(definesOf(settings), "FOG=1 NAME=sky QUALITY=0 ");
}

TEST(Settings, RulesApplyInOrderToTheFilesThatMatch) {
  const std::string_view json =
      R"({"rules": [{"files": "*.frag", "defines": ["A=1"]}, {"files": ["fx/**"], "defines": ["A=2"]}], "defines": ["A=0"]})";
  EXPECT_EQ(definesOf(settingsIn(json, "/game/a.vert")), "A=0 ");
  EXPECT_EQ(definesOf(settingsIn(json, "/game/sky/a.frag")), "A=1 ");
  EXPECT_EQ(definesOf(settingsIn(json, "/game/fx/a.frag")), "A=2 ");
}

TEST(Settings, AMisplacedPatternAndAnImpossibleMacroAreMistakes) {
  const auto layer = parseSettings(R"json({"files": "*.frag", "defines": {"B C": 1, "TWICE(x)": "2 * x"}})json");
  ASSERT_EQ(layer->problems.size(), 2);
  EXPECT_THAT(layer->problems[0].message, testing::HasSubstr("'rules'"));
  EXPECT_THAT(layer->problems[1].message, testing::HasSubstr("'B C'"));
}

TEST(Settings, OfTwoMembersWithOneKeyTheLastIsFound) {
  EXPECT_EQ(parseSettings(R"({"stage": "vert", "stage": "frag"})")->root.find("stage")->text, "frag");
}

TEST(Settings, EachMistakeIsReportedOnItsLineAndTheRestApplies) {
  const std::string_view json = R"({
    "includePath": ["lib"],
    "stage": "frag"
    "args": ["-DA", "--fast"],
    "target": vulkan,
    "includePaths": ["lib",
    "rules": [{"files": "*.vert", "stage": 3}],
    "defines": {"B": 2},
  })";
  EXPECT_THAT(problemsIn(json),
              ElementsAre("2: unknown setting 'includePath' (did you mean 'includePaths'?)", "3: expected ','",
                          HasSubstr("4: unknown option '--fast'"), HasSubstr("5: unexpected 'vulkan'"),
                          "6: expected ']'", "7: expected a string"));
  EXPECT_EQ(definesOf(settingsIn(json)), "B=2 A=1 ");
  EXPECT_EQ(settingsIn(json).arguments.stage, Stage::Fragment);
}

TEST(Settings, OneTypoIsOneProblemAndLosesNoLaterSetting) {
  for (const std::string faulty : {R"("target": "opengl";)",
                                   R"("target": "opengl",,)",
                                   R"("target": "opengl":)",
                                   R"("target":: "opengl",)",
                                   R"("target" "opengl",)",
                                   R"("target":)",
                                   R"("target": ,)",
                                   R"("target": ],)",
                                   R"("target")",
                                   R"(target: "opengl",)",
                                   R"(,)",
                                   R"(])",
                                   R"({)",
                                   R"({"stage": "vert"},)",
                                   R"(# comment)",
                                   R"("includePaths": ["a"]],)",
                                   R"("includePaths": ["a"},)",
                                   R"("includePaths": ["a";"b"],)",
                                   R"("previousStage": C:\a.vert,)",
                                   R"("diagnostics": {"undeclared-name": "off";},)",
                                   R"("diagnostics": {"undeclared-name": "off"}},)",
                                   R"("diagnostics": {{"undeclared-name": "off"},)",
                                   R"("diagnostics": {"undeclared-name": "off"],)",
                                   R"("rules": [{"files": "*.vert"],)",
                                   R"("rules": [{"files": "*.vert"},, {"files": "*.comp"}],)",
                                   R"("rules": [{"files": "*.vert"}}, {"files": "*.comp"}],)",
                                   R"("rules": [{"files": ["*.vert"]], "args": ["-DVERTEX"]}],)"}) {
    const std::string json = "{\n" + faulty + "\n\"defines\": {\"K\": 1},\n\"stage\": \"frag\"\n}";
    EXPECT_THAT(problemsIn(json), ElementsAre(testing::StartsWith("2: "))) << faulty;
    EXPECT_EQ(definesOf(settingsIn(json)), "K=1 ") << faulty;
    EXPECT_EQ(settingsIn(json).arguments.stage, Stage::Fragment) << faulty;
    EXPECT_EQ(withIncludePath(json, "lib"), std::nullopt) << faulty;
  }
}

TEST(Settings, WhatCanBeReadOfAFaultyMemberApplies) {
  EXPECT_EQ(definesOf(settingsIn("{defines: {A: 1; \"B\" 2, \"C\":\nD: 4}}")), "A=1 B=2 D=4 ");
  EXPECT_THAT(problemsIn("{\"target\":\n\"stage\": \"frag\"}"), ElementsAre("1: expected a value"));
}

TEST(Settings, AnyPrefixAndAnyDepthIsSurvived) {
  const std::string json = test::readFile(SHADERD_TESTS_DIR "/server/project/settings/release_0_1.json");
  for (std::size_t length = json.find('{') + 1; length <= json.rfind('}'); ++length) {
    EXPECT_FALSE(problemsIn(json.substr(0, length)).empty()) << length;
  }
  EXPECT_FALSE(problemsIn(std::string(100'000, '[')).empty());
}

TEST(Settings, ThePublishedSchemaHasEveryKeyAndPreset) {
  std::vector<SettingsProblem> problems;
  const JsonNode schema = parseJsonc(test::readFile(SHADERD_TESTS_DIR "/../docs/shaderd.schema.json"), problems);
  const JsonNode& properties = *schema.find("definitions")->find("settings")->find("properties");
  for (const std::string_view key : settingsKeys()) {
    EXPECT_NE(properties.find(key), nullptr) << key;
  }
  for (const std::string_view name : presetNames()) {
    EXPECT_EQ(std::ranges::count(properties.find("preset")->find("enum")->children, name, &JsonNode::text), 1) << name;
  }
}

TEST(Settings, AMemberIsRemovedWithItsCommaWhateverLiesBetween) {
  const auto without = [](const std::string& key, const std::string& text) {
    return withMember(text, std::vector<std::string>{key}, std::nullopt);
  };
  EXPECT_EQ(without("a", R"({"a": 1 /* one, */, "b": 2})"), R"({ /* one, */ "b": 2})");
  EXPECT_EQ(without("b", R"({"a": 1 /* one, */, "b": 2})"), R"({"a": 1 /* one, */ })");
  EXPECT_EQ(without("a", "{\n  \"a\": 1,\n  \"b\": 2\n}"), "{\n  \"b\": 2\n}");
  EXPECT_EQ(without("b", "{\n  \"a\": 1,\n  \"b\": 2\n}"), "{\n  \"a\": 1\n}");
}

TEST(Settings, AnIncludePathIsAddedWithoutDisturbingTheRest) {
  EXPECT_EQ(withIncludePath(R"({"includePaths": ["a", /* b */]} // c)", "lib"),
            R"({"includePaths": ["a", "lib", /* b */]} // c)");
  EXPECT_EQ(withIncludePath("/* never closed", "lib"), std::nullopt);
  EXPECT_EQ(withIncludePath(R"({"includePaths": "a"})", "lib"), R"({"includePaths": ["a", "lib"]})");
  EXPECT_EQ(withIncludePath("{\n  \"args\": []\n}", "lib"), "{\n  \"includePaths\": [\"lib\"],\n  \"args\": []\n}");
  EXPECT_EQ(withIncludePath(R"({"args": )", "lib"), std::nullopt);
}

class ForeignSettings : public testing::Test {
 protected:
  SystemDisk disk;

  Settings settingsFor(std::string_view name) { return Project(disk, {}).settingsFor((folder.path() / name).string()); }

  Settings settingsFrom(std::string_view command, std::string_view name = "a.frag") {
    const protocol::Json entry = {{"directory", "."}, {"file", name}, {"command", command}};
    Settings settings;
    const auto read = [](const std::string& path) {
      return path == "/Demo/flags.rsp" ? std::optional<std::string>("-DLISTED\n-T ps_6_0") : std::nullopt;
    };
    CompileCommands(protocol::Json::array({entry}).dump(), "/Demo", read).apply("/Demo/" + std::string(name), settings);
    return settings;
  }

  test::TemporaryFolder folder;
};

TEST_F(ForeignSettings, ShaderToolsConfigsAccumulateUpToTheirRoot) {
  folder.write("shadertoolsconfig.json", R"({"hlsl.preprocessorDefinitions": {"OUTSIDE": 1}})");
  folder.write("a/shadertoolsconfig.json", R"({"root": true, "hlsl.preprocessorDefinitions": {"A": "1", "B": 1}})");
  folder.write("a/b/shadertoolsconfig.json",
               R"({"hlsl.preprocessorDefinitions": {"B": 2}, "hlsl.additionalIncludeDirectories": ["."]})");
  const Settings settings = settingsFor("a/b/c.hlsl");
  EXPECT_EQ(definesOf(settings), "A=1 B=2 ");
  EXPECT_THAT(settings.arguments.includePaths, ElementsAre((folder.path() / "a/b").string()));
}

TEST_F(ForeignSettings, CompileCommandsAreReadAndSeveralForOneFileAreVariants) {
  folder.write("build/compile_commands.json", R"([
    {"directory": ".", "file": "../a.glsl", "command": "/usr/bin/glslc -fshader-stage=vertex -O \"-DA=1 + 1\" ../a.glsl -o a.spv"},
    {"directory": ".", "file": "../b.glsl", "arguments": ["glslangValidator", "--target-env", "vulkan1.2", "-V", "-S", "comp"]},
    {"directory": ".", "file": "../c.hlsl", "output": "vs.spv", "command": "dxc.exe -spirv -T vs_6_0 -E vs"},
    {"directory": ".", "file": "../c.hlsl", "output": "ps.cso", "command": "dxc.exe /T ps_6_0 /E ps"},
    {"directory": ".", "file": "../d.glsl", "command": "g++ -DCPP"}, 7
  ])");
  EXPECT_EQ(settingsFor("a.glsl").arguments.stage, Stage::Vertex);
  EXPECT_EQ(definesOf(settingsFor("a.glsl")), "A=1 + 1 ");
  EXPECT_EQ(settingsFor("b.glsl").arguments.target->name, "vulkan1.2");
  EXPECT_EQ(definesOf(settingsFor("d.glsl")), "");

  Settings settings = settingsFor("c.hlsl");
  ASSERT_EQ(settings.variants.size(), 2U);
  EXPECT_EQ(settings.variants[1].name, "ps.cso");
  settings.variants[1].apply(settings);
  EXPECT_EQ(settings.arguments.entryPoint, "ps");
  EXPECT_EQ(settings.arguments.target->name, "d3d");
}

TEST_F(ForeignSettings, GlslangsTargetIsReadInEachSpelling) {
  const auto targetOf = [this](const std::string& options) {
    return settingsFrom("glslang " + options + " a.frag").arguments.target->name;
  };
  EXPECT_EQ(targetOf(""), "opengl");
  for (const char* options : {"-V", "-V100", "-V460", "-H", "--client vulkan100", "-x -V"}) {
    EXPECT_EQ(targetOf(options), "vulkan1.0") << options;
  }
  for (const char* options : {"-G", "-G -H", "--client opengl100", "--target-env opengl", "-G --target-env opengl"}) {
    EXPECT_EQ(targetOf(options), "opengl-spirv") << options;
  }
  EXPECT_EQ(targetOf("-x --target-env vulkan1.2 --client vulkan100 -H"), "vulkan1.2");
  EXPECT_EQ(settingsFrom("glslang --target-env spirv1.4 --target-env vulkan1.1").arguments.spirvVersion, 14);
}

TEST_F(ForeignSettings, GlslangsOptionsTakeTheirOwnValues) {
  const Settings settings = settingsFrom(
      "glslang -x -DA --D B=2 --define-macro C=3 -E -DD -DE -DF --undef-macro E -UF -o -DG -Iinc --ku "
      "'-P#define H' --preamble-text '#define I' a.frag -S");
  EXPECT_EQ(definesOf(settings), "A= B=2 C=3 D= ");
  EXPECT_THAT(settings.arguments.includePaths, ElementsAre("/Demo/inc"));
  EXPECT_TRUE(settings.arguments.keepsUncalled);
  EXPECT_EQ(settings.arguments.preamble, "#define H\n#define I\n");
}

TEST_F(ForeignSettings, GlslangsEntryPointIsTheFunctionInTheSource) {
  EXPECT_EQ(settingsFrom("glslang -V -e fs --source-entrypoint main").arguments.module.entryPointName, "fs");
  EXPECT_EQ(settingsFrom("glslang -V -e fs").arguments.module.entryPointName, "");
  EXPECT_EQ(settingsFrom("glslang -V -e PS -D").arguments.entryPoint, "PS");
  EXPECT_EQ(settingsFrom("glslang -V --entry-point PS", "a.frag.hlsl").arguments.entryPoint, "PS");
  EXPECT_EQ(settingsFrom("glslang -V -D --sep PS -e main").arguments.entryPoint, "PS");
}

TEST_F(ForeignSettings, ACommandIsFoundBehindTheShellsOwnWords) {
  for (const char* command : {"cd sub && glslc -DA=1 -I. ../a.frag -o a.spv > log",
                              "mkdir out && cd /Demo/sub && cmake -E env X=1 /opt/bin/glslc -DA=1 -I. ../a.frag",
                              R"(cmd.exe /C "cd /D sub && shaderd glslc -DA=1 -I. ../a.frag")"}) {
    const Settings settings = settingsFrom(command);
    EXPECT_EQ(definesOf(settings), "A=1 ") << command;
    EXPECT_THAT(settings.arguments.includePaths, ElementsAre("/Demo/sub")) << command;
  }
  EXPECT_EQ(definesOf(settingsFrom("dxc @flags.rsp a.hlsl", "a.hlsl")), "LISTED=1 ");
}

TEST_F(ForeignSettings, DxcsOptionsMayStartWithASlashButPathsAreNoOptions) {
  const Settings settings = settingsFrom(
      "dxc /Tps_6_2 /EPS /DA=1 /D B /enable-16bit-types /HV 2018 /I /Include /I/Extra /Fo /Export/a.cso "
      "-Fd /Debug/a.pdb /Demo/a.hlsl",
      "a.hlsl");
  EXPECT_EQ(settings.arguments.stage, Stage::Fragment);
  EXPECT_EQ(settings.arguments.entryPoint, "PS");
  EXPECT_EQ(definesOf(settings), "A=1 B=1 ");
  EXPECT_TRUE(settings.arguments.hlsl.enables16BitTypes);
  EXPECT_EQ(settings.arguments.hlsl.year, 2018);
  EXPECT_THAT(settings.arguments.includePaths, ElementsAre("/Include", "/Extra"));
}

}  // namespace shaderd::server
