// `shaderd debug`, as an editor drives it.
#include <map>

#include "tests/end_to_end/client.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {

class Debugging : public testing::Test {
 protected:
  static constexpr std::string_view kToy = R"(float fall(float x) {
  float rest = 2.0 - x;
  return sqrt(rest);
}
void mainImage(out vec4 colour, vec2 pixel) {
  float sum = 0.0, kept[4];
  for (int i = 0; i < 4; ++i) {
    kept[i] = fall(float(i));
    sum += kept[i];
  }
  colour = vec4(sum);
}
)";

  /// The response. The events that came before it are added to `events`.
  Json call(const std::string& command, const Json& arguments = Json::object()) {
    adapter.write(protocol::frame(
        Json{{"seq", ++sequence}, {"type", "request"}, {"command", command}, {"arguments", arguments}}.dump()));
    while (true) {
      while (const std::optional<protocol::Frame> frame = frames.next()) {
        Json message = Json::parse(frame->body);
        if (message["type"] == "response") {
          return message;
        }
        events[message["event"]] = message["body"];
      }
      const std::string bytes = adapter.read(std::chrono::seconds(60));
      if (bytes.empty()) {
        throw std::runtime_error("the adapter does not answer");
      }
      frames.append(bytes);
    }
  }

  void launch(const std::string& name, std::string_view text, Json arguments, const Json& breakpoints = Json::array()) {
    arguments["program"] = folder.write(name, text).generic_string();
    call("initialize");
    ASSERT_EQ(call("launch", arguments)["success"], true);
    call("setBreakpoints", {{"source", {{"path", arguments["program"]}}}, {"breakpoints", breakpoints}});
    call("configurationDone");
  }

  /// As "fall:2 mainImage:8".
  std::string stack() {
    std::string text;
    const Json response = call("stackTrace");
    for (const Json& frame : response["body"]["stackFrames"]) {
      text += (text.empty() ? "" : " ") + frame["name"].get<std::string>() + ":" + frame["line"].dump();
    }
    return text;
  }

  std::string after(const std::string& command) {
    call(command);
    return stack();
  }

  std::string locals() {
    std::string text;
    const Json response = call("variables", call("scopes")["body"]["scopes"][0]);
    for (const Json& variable : response["body"]["variables"]) {
      text += variable["name"].get<std::string>() + "=" + variable["value"].get<std::string>() + ";";
    }
    return text;
  }

  std::string watch(const std::string& expression) {
    const Json response = call("evaluate", {{"expression", expression}});
    return response["success"] == true ? response["body"]["result"] : response["message"];
  }

  TemporaryFolder folder;
  ChildProcess adapter{{shaderdPath(), "debug"}};
  protocol::FrameReader frames;
  int sequence = 0;
  std::map<std::string, Json> events;
};

TEST_F(Debugging, TakesTheChosenMacros) {
  launch("toy.glsl", "#define GAIN 2.0\nvoid mainImage(out vec4 colour, vec2 pixel) {\ncolour = vec4(GAIN);\n}",
         Json::parse(R"({"macros": [{"name": "GAIN", "value": "0.5"}]})"));
  call("next");
  EXPECT_EQ(watch("colour.x"), "0.5");
}

TEST_F(Debugging, StepsInOverOutAndBack) {
  launch("toy.glsl", kToy, {{"pixel", {0, 0}}});
  EXPECT_EQ(stack(), "mainImage:6");
  EXPECT_EQ(after("next"), "mainImage:7");
  EXPECT_EQ(after("next"), "mainImage:8");
  EXPECT_EQ(after("stepIn"), "fall:2 mainImage:8");
  EXPECT_EQ(after("next"), "fall:3 mainImage:8");
  EXPECT_EQ(locals(), "x=0.0;rest=2.0;");
  EXPECT_EQ(after("stepOut"), "mainImage:8");
  EXPECT_EQ(after("next"), "mainImage:9");
  EXPECT_EQ(after("stepBack"), "mainImage:8");
  EXPECT_EQ(locals(), "colour=(?, ?, ?, ?);pixel=(0.5, 0.5);sum=0.0;kept={?, ?, ?, ?};i=0;");
  EXPECT_EQ(after("continue"), "mainImage:12");
  EXPECT_THAT(locals(), Not(HasSubstr(";i=")));
  EXPECT_EQ(after("reverseContinue"), "mainImage:6");
}

TEST_F(Debugging, ConditionsAndWatchesAreExpressionsOfTheLanguage) {
  launch("toy.glsl", kToy, {{"time", 7}}, {{{"line", 9}, {"condition", "kept[i] < 1.2 && i % 2 == 1"}}});
  EXPECT_EQ(stack(), "mainImage:9");
  EXPECT_EQ(watch("i"), "1");
  EXPECT_EQ(watch("(i + 2) / 2"), "1");
  EXPECT_EQ(watch("floor(pixel).yx * kept[i + 0]"), "(180.0, 320.0)");
  EXPECT_THAT(watch("kept[3] + 1.0"), HasSubstr("not been written"));
  EXPECT_THAT(watch("missing + 1"), HasSubstr("'missing'"));
  EXPECT_EQ(after("continue"), "mainImage:12");
  EXPECT_EQ(after("reverseContinue"), "mainImage:9");
}

TEST_F(Debugging, RunsToTheFirstNan) {
  launch("toy.glsl", kToy, {{"stopOnNan", true}});
  EXPECT_EQ(stack(), "fall:3 mainImage:8");
  EXPECT_EQ(events["stopped"]["reason"], "exception");
  EXPECT_EQ(watch("rest"), "-1.0");
}

TEST_F(Debugging, FollowsAThreadOfHlsl) {
  launch("a.hlsl",
         "struct Job { float2x3 turn; }; ConstantBuffer<Job> job; RWStructuredBuffer<float> all;\n"
         "[numthreads(4, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {\n"
         "  float total = WaveActiveSum(id.x);\n"
         "  all[id.x] = total + job.turn[1].y;\n}\n",
         {{"thread", {5}}, {"values", {{"job.turn", {{1, 2, 3}, {4, 5, 6}}}}}}, {{{"line", 4}}});
  EXPECT_EQ(stack(), "main:4");
  EXPECT_EQ(locals(), "id=(5, 0, 0);total=22.0;");
  EXPECT_EQ(watch("mul(job.turn, float3(id))"), "(5.0, 20.0)");
}

TEST_F(Debugging, RefusesWhatItCannotDo) {
  EXPECT_EQ(call("next")["success"], false);
  EXPECT_THAT(call("launch", {{"program", folder.write("a.frag", "void main() { oops; }").generic_string()}})["message"]
                  .get<std::string>(),
              HasSubstr("a.frag:1: "));
  EXPECT_THAT(call("fly")["message"].get<std::string>(), HasSubstr("fly"));
  call("disconnect");
  EXPECT_EQ(adapter.awaitExit(), 0);
}

}  // namespace shaderd::test
