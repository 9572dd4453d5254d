// Diagnostics as an editor receives them.
#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"

namespace shaderd::test {

TEST(Diagnostics, ComeAndGoWithAnExactRange) {
  Session session;
  Buffer buffer = session.open("tint.frag", kTintShader);
  EXPECT_THAT(buffer.errors(), IsEmpty());
  buffer.replace("* gain", "* grain");
  ASSERT_THAT(buffer.errors(), ElementsAre(errorOn(7, "'grain'")));
  const Json range = buffer.diagnostics().back()["range"];
  EXPECT_EQ(range, (Json{{"start", buffer.positionOf("grain")}, {"end", buffer.positionOf("grain$0")}}));
  buffer.replace("grain", "gain");
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

TEST(Diagnostics, ArePushedToAClientThatCannotPull) {
  Session session;
  session.capabilities = Json::object();
  Buffer buffer = session.open("a.glsl", "int a = b;");
  EXPECT_EQ(session.client.await("textDocument/publishDiagnostics")["diagnostics"].size(), 1U);
  buffer.replace("b;", "b + c;");
  const Json second = session.client.await("textDocument/publishDiagnostics");
  EXPECT_EQ(second["version"], 2);
  EXPECT_EQ(second["diagnostics"].size(), 2U);
  buffer.close();
  EXPECT_THAT(session.client.await("textDocument/publishDiagnostics")["diagnostics"], IsEmpty());
}

TEST(Diagnostics, PointAtTheOtherDeclaration) {
  Session session;
  const Buffer buffer = session.open("a.glsl", "float a;\nint a;");
  EXPECT_EQ(buffer.diagnostics()[0]["relatedInformation"][0]["location"]["range"]["start"],
            buffer.positionOf("float $0a"));
}

TEST(Diagnostics, FollowTheArgumentsInTheEditorsSettings) {
  Session session;
  session.options = {{"args", {"-DCOUNT=1"}}};
  const Buffer buffer = session.open("a.glsl", "int a = COUNT + EXTRA;");
  EXPECT_THAT(buffer.errors(), ElementsAre(errorOn(1, "'EXTRA'")));
  session.client.notify("workspace/didChangeConfiguration",
                        R"({"settings": {"shaderd": {"defines": {"EXTRA": 2}}}})"_json);
  session.client.await("workspace/diagnostic/refresh");
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

TEST(Diagnostics, KeepEachDefinesValueToItself) {
  Session session;
  session.options = {{"defines", {"SUM=1 +\n2", "UNUSED=\\", "LAST=3"}}};
  const Buffer buffer = session.open("a.glsl", "int a[SUM == LAST ? 1 : -1];");
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

TEST(Diagnostics, FollowSettingsThatTheServerAsksFor) {
  Session session;
  session.capabilities["workspace"]["configuration"] = true;
  session.client.answer = R"([{"defines": ["COUNT=1"], "colour": 3}])"_json;
  const Buffer buffer = session.open("a.glsl", "int a = COUNT;");
  EXPECT_THAT(session.client.await("window/showMessage")["message"].get<std::string>(), HasSubstr("'colour'"));
  EXPECT_THAT(buffer.errors(), IsEmpty());
}

}  // namespace shaderd::test
