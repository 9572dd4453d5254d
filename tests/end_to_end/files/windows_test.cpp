// Drive letters, back slashes, letter case, device names and binary streams.
#ifdef _WIN32

#include <algorithm>

#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {
namespace {

using Windows = CommandFixture;

/// As VS Code spells it.
std::string withEscapedDrive(std::string uri) {
  const std::size_t drive = std::string_view("file:///").size();
  uri[drive] = static_cast<char>(std::tolower(uri[drive]));
  return uri.replace(drive + 1, 1, "%3A");
}

TEST_F(Windows, StandardStreamsCarryBytesUnchanged) {
  folder.write("a.frag", kTintShader);
  outputOf({"compile", "a.frag", "-o", "a.spv"});
  ASSERT_THAT(contentOf("a.spv"), HasSubstr("\n"));
  EXPECT_EQ(outputOf({"compile", "a.frag", "-o", "-"}), contentOf("a.spv"));
  EXPECT_EQ(outputOf({"format", "-"}, "// \x1A\r\nint a=1;\r\n"), "// \x1A\r\nint a = 1;\r\n");
}

TEST_F(Windows, APathMayHaveADriveBackSlashesAndAnotherCase) {
  folder.write("Fx/Typo.frag", "int a = b;");
  std::string path = (folder.path() / "fx" / "typo.frag").string();
  std::ranges::transform(path, path.begin(), [](unsigned char letter) { return std::tolower(letter); });
  ASSERT_THAT(path, HasSubstr(":\\"));
  EXPECT_THAT(shaderd({"check", path}).output, StartsWith("Fx/Typo.frag:1:9: error: "));
  EXPECT_THAT(shaderd({"check", ".\\FX"}).output, StartsWith("Fx/Typo.frag:1:9: error: "));
}

TEST_F(Windows, AnOutputInAnotherCaseDoesNotReplaceTheInput) {
  folder.write("a.frag", kTintShader);
  EXPECT_THAT(refusal({"compile", "a.frag", "-o", "A.FRAG"}), HasSubstr("overwrite"));
}

TEST_F(Windows, PragmaOnceHoldsAcrossLetterCase) {
  folder.write("Été.glsl", "#pragma once\nint once;\n");
  folder.write("a.frag", "#include \"Été.glsl\"\n#include \"éTÉ.GLSL\"\n");
  EXPECT_THAT(outputOf({"check", "a.frag"}), Not(HasSubstr("error")));
}

TEST_F(Windows, ADeviceIsNotRead) {
  folder.write("a.frag", "#include \"NUL\"\n");
  EXPECT_THAT(shaderd({"check", "a.frag"}).output, HasSubstr("Not a regular file"));
}

TEST(WindowsUris, AnUnsavedHeaderIsSeenWhateverTheSpellingOfItsUri) {
  Session session;
  session.folder.write("Lib/Sun.glsl", "const int sun = 1;");
  const Buffer shader = session.open("a.frag", "#include \"Lib/Sun.glsl\"\nint a = moon;\nvoid main() {}");
  EXPECT_THAT(shader.errors(), ElementsAre(errorOn(2, "'moon'")));
  const Buffer header(session.client, withEscapedDrive(session.uriOf("lib/SUN.glsl")), "const int moon = 1;");
  EXPECT_THAT(shader.errors(), IsEmpty());
  EXPECT_EQ(header.ask("shaderd/status")["includer"], shader.uri());
  EXPECT_THAT(shader.ask("textDocument/definition", {{"position", shader.positionOf("moon")}}).dump(),
              HasSubstr(header.uri()));
}

}  // namespace
}  // namespace shaderd::test

#endif
