// Folders and binary files where text is expected.
#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

using Unreadable = CommandFixture;

TEST_F(Unreadable, AnIncludeOfAFolderOrABinaryFileIsOneError) {
  folder.write("lib/a.glsl", "");
  folder.write("texture.h", std::string(5000, 'x') + std::string(100'000, '\1'));
  for (const auto& [name, reason] : {std::pair("lib", "Is a folder"), {"texture.h", "Not a text file"}}) {
    folder.write("a.frag", std::string("#include \"") + name + "\"\nint a = fromTheHeader;");
    const Json diagnostics = Json::parse(shaderd({"check", "--format=json", "a.frag"}).output)["diagnostics"];
    ASSERT_EQ(diagnostics.size(), 1U) << diagnostics;
    EXPECT_THAT(diagnostics[0]["message"].get<std::string>(), HasSubstr(reason));
  }
}

TEST_F(Unreadable, AFolderDoesNotHideAFileOfItsName) {
  folder.write("noise/readme.txt", "");
  folder.write("lib/noise", "int noisy;");
  folder.write("a.frag", "#include \"noise\"\nvoid main() { noisy = 1; }");
  EXPECT_EQ(outputOf({"check", "-Ilib", "a.frag"}), "");
}

TEST_F(Unreadable, AModelInAFolderIsNoMeshShader) {
  folder.write("rock.mesh", std::string(100, '\0'));
  folder.write("tree.mesh", "Vertices\n1\n0 0 0 1\n");
  folder.write("grass.mesh", "#version 460\n#error checked\n");
  EXPECT_THAT(shaderd({"check", "."}).output, AllOf(HasSubstr("grass.mesh:2"), Not(HasSubstr("tree.mesh"))));
  std::filesystem::remove(folder.path() / "grass.mesh");
  EXPECT_EQ(outputOf({"check", "."}), "");
}

TEST_F(Unreadable, SettingsGetAWarning) {
  folder.write("shaderd.json/inside", "");
  folder.write("a.frag", kTintShader);
  EXPECT_THAT(outputOf({"check", "a.frag"}), StartsWith("shaderd.json:1:1: warning: cannot read these settings: Is a"));
}

TEST_F(Unreadable, ABinaryFileIsNotFormatted) {
  const std::string bytes = "void f(){a=1;}" + std::string(100, '\0');
  folder.write("a.frag", bytes);
  EXPECT_THAT(refusal({"format", "-i", "a.frag"}), HasSubstr("Not a text file"));
  EXPECT_EQ(contentOf("a.frag"), bytes);
}

}  // namespace
}  // namespace shaderd::test
