// Headers, checked inside the shaders that include them, and the search for included files.
#include "protocol/uri.h"
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {

class Headers : public testing::Test, protected Session {
 protected:
  Headers() {
    folder.write(
        "sky.frag",
        "#version 450\n#define STEPS 4\nconst float sun = 1.0;\n#include \"lib/outer.glsl\"\nvoid main() {}\n");
    folder.write("lib/outer.glsl", "#include \"inner.glsl\"\n");
    folder.write("lib/inner.glsl", "float march() {\n  return sun / STEPS;\n}\n");
  }
};

TEST_F(Headers, AHeaderOpenedFirstIsCheckedInsideAnIncluderTwoLevelsUp) {
  const Buffer inner = open("lib/inner.glsl");
  EXPECT_THAT(inner.errors(), IsEmpty());
  EXPECT_THAT(inner.hoverAt("sun"), HasSubstr("const float sun"));
  EXPECT_EQ(inner.ask("shaderd/status")["includer"], uriOf("sky.frag"));
}

TEST_F(Headers, AnUnsavedTypoIsMarkedInTheHeaderAndOnTheInclude) {
  const Buffer sky = open("sky.frag");
  Buffer inner = open("lib/inner.glsl");
  EXPECT_THAT(sky.errors(), IsEmpty());
  inner.replace("sun", "moon");
  EXPECT_THAT(inner.errors(), ElementsAre(errorOn(2, "'moon'")));
  EXPECT_THAT(sky.errors(), ElementsAre(errorOn(4, "inner.glsl")));
  EXPECT_EQ(client.await("shaderd/outdated")["textDocument"]["uri"], sky.uri());
  inner.close();
  EXPECT_THAT(sky.errors(), IsEmpty());
}

TEST_F(Headers, TheIncluderInWhichTheHeaderIsSoundIsPreferredAndAnotherCanBePicked) {
  folder.write("lib/broken.frag", "#version 450\n#define STEPS 4\n#include \"inner.glsl\"\nvoid main() {}\n");
  const Buffer inner = open("lib/inner.glsl");
  EXPECT_THAT(inner.errors(), IsEmpty());
  EXPECT_EQ(inner.ask("shaderd/status")["includers"].size(), 2U);
  inner.ask("shaderd/select", {{"includer", uriOf("lib/broken.frag")}});
  EXPECT_THAT(inner.errors(), ElementsAre(errorOn(2, "'sun'")));
  inner.ask("shaderd/select", {{"includer", ""}});
  EXPECT_THAT(inner.errors(), IsEmpty());
}

TEST_F(Headers, AFileWithAMainButNoVersionIsAHeaderToo) {
  folder.write("half.comp", "#version 450\n#define REAL float\n#include \"body.glsl\"\n");
  EXPECT_THAT(open("body.glsl", "void main() { REAL x; }").errors(), IsEmpty());
}

TEST_F(Headers, AHeaderStandsAloneOnceNothingIncludesIt) {
  const Buffer inner = open("lib/inner.glsl");
  EXPECT_THAT(inner.errors(), IsEmpty());
  open("lib/outer.glsl").replace("#include \"inner.glsl\"", "");
  EXPECT_THAT(inner.errors(), Not(IsEmpty()));
}

TEST_F(Headers, AnIgnoredFolderOffersNoIncluders) {
  folder.write(".gitignore", "/out/\n");
  folder.write("out/copy.frag", "#include \"../lib/inner.glsl\"\nvoid main() {}\n");
  EXPECT_EQ(open("lib/inner.glsl").ask("shaderd/status")["includers"], Json::array({uriOf("sky.frag")}));
}

TEST_F(Headers, AnIncluderIsFoundWithNoWorkspace) {
  client.initialize({});
  EXPECT_THAT(Buffer(client, uriOf("lib/inner.glsl"), readFile(folder.path() / "lib/inner.glsl")).errors(), IsEmpty());
}

TEST_F(Headers, AnIncluderIsFoundInARootThatIsAddedLater) {
  const TemporaryFolder other;
  const std::filesystem::path header = other.write("deep/er/fog.glsl", "float fog() { return DENSITY; }");
  other.write("fog.frag", "#define DENSITY 0.5\n#include \"deep/er/fog.glsl\"\nvoid main() {}\n");
  open("sky.frag");
  const Json added = Json::array({{{"uri", protocol::uriFromPath(other.path().generic_string())}, {"name", "other"}}});
  client.notify("workspace/didChangeWorkspaceFolders", {{"event", {{"added", added}, {"removed", Json::array()}}}});
  EXPECT_THAT(Buffer(client, protocol::uriFromPath(header.generic_string()), readFile(header)).errors(), IsEmpty());
}

TEST_F(Headers, AMissingIncludeIsOneErrorUntilTheFileAppears) {
  const Buffer buffer = open("a.frag", "#include \"later.glsl\"\nvoid main() { first(); second(); }\n");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(1, "later.glsl")));
  save("later.glsl", "void first() {}\nvoid second() {}\n");
  EXPECT_THAT(buffer.errors(), IsEmpty());
  save("later.glsl", "void first() {}\n");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(2, "'second'")));
}

TEST_F(Headers, AUniqueMatchInTheWorkspaceIsUsedWithAHintWhoseFixRecordsTheFolder) {
  folder.write("engine/include/noise/perlin.glsl", "float perlin() { return 0.0; }");
  const Buffer buffer = open("a.frag", "#include \"noise/perlin.glsl\"\nvoid main() { perlin(); }\n");
  const Json diagnostics = buffer.diagnostics();
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0]["severity"], 4);
  EXPECT_THAT(diagnostics[0]["message"].get<std::string>(), HasSubstr("'engine/include'"));

  client.request("workspace/executeCommand",
                 buffer.ask("textDocument/codeAction", {{"range", diagnostics[0]["range"]}}).at(0)["command"]);
  EXPECT_EQ(readFile(folder.path() / "shaderd.json"), "{\n  \"includePaths\": [\"engine/include\"]\n}\n");
  EXPECT_THAT(buffer.diagnostics(), IsEmpty());
}

TEST_F(Headers, AnotherLetterCaseIsAWarning) {
  folder.write("lib/gauss.hlsli", "float gauss() { return 1; }");
  const Json diagnostics =
      open("fx/a.hlsl", "#include \"..\\Lib\\Gauss.hlsli\"\nfloat4 main() : SV_Target { return gauss(); }")
          .diagnostics();
  ASSERT_EQ(diagnostics.size(), 1U);
  EXPECT_EQ(diagnostics[0]["severity"], 2);
}

TEST_F(Headers, IncludedFilesMayBeLatin1OrUtf16) {
  folder.write("latin.glsl", "// dur\xE9\nint latin;\n");
  folder.write("wide.glsl", std::string_view("\xFF\xFEi\0n\0t\0 \0w\0;\0", 14));
  EXPECT_THAT(open("a.frag", "#include \"latin.glsl\"\n#include \"wide.glsl\"\nvoid main() { latin = w; }").errors(),
              IsEmpty());
}

}  // namespace shaderd::test
