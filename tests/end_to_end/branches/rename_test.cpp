// A rename is complete or refused.
#include <map>
#include <random>

#include "tests/end_to_end/features/requests.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {
namespace {

class CompleteRename : public testing::Test {
 protected:
  void write(const std::string& name, std::string_view text) {
    texts[name] = text;
    session.folder.write(name, text);
  }

  /// Applies the edits to the files. Returns the reason of a refusal.
  std::string rename(const std::string& file, std::string_view marked, const std::string& newName) {
    const Buffer buffer = session.open(file);
    const Json reply = session.client.call(
        "textDocument/rename",
        {{"textDocument", {{"uri", buffer.uri()}}}, {"position", buffer.positionOf(marked)}, {"newName", newName}});
    buffer.close();
    if (reply.contains("error")) {
      return reply["error"]["message"];
    }
    for (auto& [name, text] : texts) {
      text = edited(text, reply["result"]["changes"].value(session.uriOf(name), Json::array()));
      session.save(name, text);
    }
    return "";
  }

  /// The files that still spell `word`.
  std::vector<std::string> filesWith(std::string_view word) const {
    std::vector<std::string> names;
    for (const auto& [name, text] : texts) {
      names.insert(names.end(), text.find(word) != std::string::npos ? 1 : 0, name);
    }
    return names;
  }

  Session session;
  std::map<std::string, std::string> texts;
};

TEST_F(CompleteRename, TakesEveryAlternativeThatAUseCanMean) {
  write("use.glsl", "float lit() {\n#ifdef FOG\n  return gain;\n#endif\n  return 1.0;\n}\n");
  write("a.frag",
        "#version 450\n#ifdef HALF\nconst float gain = 0.5;\n#else\nconst float gain = 1.0;\n#endif\n#include "
        "\"use.glsl\"\nvoid main() {}\n");
  write("b.frag", "#version 450\nconst float gain = 3.0;\n#include \"use.glsl\"\nvoid main() {}\n");
  write("c.frag", "#version 450\nconst float gain = 4.0;\nvoid main() {}\n");
  EXPECT_EQ(rename("a.frag", "$0gain = 1.0", "boost"), "");
  EXPECT_THAT(filesWith("gain"), testing::ElementsAre("c.frag"));
}

TEST_F(CompleteRename, ReachesTheStringsOfAProgramThatIsNotOpen) {
  write("light.glsl", "float gain() { return 2.0; }\n");
  write("sky.js",
        "const gain = /* glsl */`#version 450\nvoid main() {}`;\nconst sky = /* glsl */`#version 450\n#include "
        "\"light.glsl\"\nvoid main() { gain(); }`;\n");
  EXPECT_EQ(rename("light.glsl", "$0gain", "boost"), "");
  EXPECT_THAT(texts["sky.js"], testing::AllOf(HasSubstr("const gain"), HasSubstr("boost();")));
}

TEST_F(CompleteRename, TakesTheNamesThatUnityMakesFromATexture) {
  write("a.shader", R"(Shader "A" { Properties { _Bark ("", 2D) = "" {} } SubShader { Pass { HLSLPROGRAM
    #pragma fragment paint
    Texture2D _Bark; SamplerState sampler_Bark; float4 _Bark_TexelSize;
    float4 paint() : SV_Target { return _Bark.Sample(sampler_Bark, _Bark_TexelSize.xy); }
    ENDHLSL } } })");
  EXPECT_EQ(rename("a.shader", "Texture2D $0_Bark", "_Moss"), "");
  EXPECT_THAT(texts["a.shader"], HasSubstr("_Moss.Sample(sampler_Moss, _Moss_TexelSize.xy)"));
  EXPECT_THAT(filesWith("Bark"), testing::IsEmpty());
}

TEST_F(CompleteRename, TakesEveryDefinitionAndTestOfAMacro) {
  write("fog.glsl",
        "#ifndef FOG_H\n#define FOG_H\n#if defined(USE_FOG) && USE_FOG > 1\n#undef USE_FOG\n#endif\n#define SPARE "
        "USE_FOG\n#endif\n");
  write("a.frag", "#version 450\n#define USE_FOG 1\n#include \"fog.glsl\"\nvoid main() {}\n");
  write("b.frag", "#version 450\n#ifdef DENSE\n#define USE_FOG 2\n#endif\n#include \"fog.glsl\"\nvoid main() {}\n");
  EXPECT_EQ(rename("a.frag", "$0USE_FOG", "WITH_MIST"), "");
  EXPECT_EQ(rename("fog.glsl", "#ifndef $0FOG_H", "MIST_H"), "");
  EXPECT_THAT(filesWith("FOG"), testing::IsEmpty());
  EXPECT_THAT(rename("b.frag", "$0DENSE", "THICK"), HasSubstr("no file declares"));
  EXPECT_THAT(rename("a.frag", "$0WITH_MIST", "DENSE"), HasSubstr("already the name of a macro"));
}

TEST_F(CompleteRename, ReachesUnusedMacrosAndRefusesCaptureAndPasting) {
  write("a.frag",
        "#version 450\nfloat gain, tex, tex_size;\n#define UNUSED(value) (value * gain)\n#define SIZED(t) (t * "
        "t##_size)\n"
        "void main() { gain = SIZED(tex); }\n");
  EXPECT_THAT(rename("a.frag", "$0gain,", "value"), HasSubstr("a parameter of a macro"));
  EXPECT_THAT(rename("a.frag", "$0tex,", "map"), HasSubstr("joined to another word"));
  EXPECT_THAT(rename("a.frag", "$0tex_size", "extent"), HasSubstr("put together"));
  EXPECT_EQ(rename("a.frag", "$0gain,", "boost"), "");
  EXPECT_THAT(filesWith("gain"), testing::IsEmpty());
}

TEST_F(CompleteRename, TakesBothEndsOfAVaryingAndTheNameInAnAttribute) {
  write("water.vert",
        "#version 330\nout vec2 flow;\nout Wave { float crest; } wave;\nvoid main() { flow = vec2(wave.crest); }\n");
  write("water.frag",
        "#version 330\nin vec2 flow;\nin Wave { float crest; } wave;\nvoid main() { gl_FragDepth = flow.x; }\n");
  write("aHS.hlsl", "float factors() { return 1; }\n[patchconstantfunc(\"factors\")] void hull() {}\n");
  EXPECT_EQ(rename("water.vert", "$0flow;", "drift"), "");
  EXPECT_EQ(rename("water.frag", "$0crest;", "peak"), "");
  EXPECT_EQ(rename("aHS.hlsl", "$0factors()", "levels"), "");
  for (const char* word : {"flow", "crest", "factors"}) {
    EXPECT_THAT(filesWith(word), testing::IsEmpty()) << word;
  }
}

TEST_F(CompleteRename, RefusesATypeABuiltInAndAClashInAnotherBranch) {
  write("a.hlsl",
        "struct Lamp { float power; };\nfloat fade(float x) { return x; }\nfloat f() {\n#ifdef A\n  float dim = "
        "1;\n#endif\n  return fade(1);\n}\n");
  for (const char* name : {"float3", "Texture2D", "StructuredBuffer", "Lamp", "saturate"}) {
    EXPECT_THAT(rename("a.hlsl", "float $0x", name), HasSubstr(name));
  }
  EXPECT_THAT(rename("a.hlsl", "$0fade(float", "dim"), HasSubstr("already the name"));
}

TEST_F(CompleteRename, NamesASpellingThatNoConfigurationResolves) {
  write("a.frag", "#version 450\nfloat fade() { return 1.0; }\n#if 0\nold code with fade()\n#endif\nvoid main() {}\n");
  EXPECT_EQ(rename("a.frag", "$0fade", "dim"), "");
  EXPECT_THAT(session.client.await("window/showMessage").value("message", ""), HasSubstr("a.frag:4"));
}

TEST_F(CompleteRename, OffersThatSpellingForConfirmationIfTheClientCanAsk) {
  session.capabilities["workspace"]["workspaceEdit"] = {{"documentChanges", true},
                                                        {"changeAnnotationSupport", Json::object()}};
  const Buffer shader =
      session.open("a.frag", "#version 450\nfloat fade() { return 1.0; }\n#if 0\nfade()\n#endif\nvoid main() {}\n");
  const Json edit = askAt(shader, "rename", "$0fade", {{"newName", "dim"}});
  const Json& edits = edit["documentChanges"][0]["edits"];
  ASSERT_EQ(edits.size(), 2U);
  EXPECT_FALSE(edits[0].contains("annotationId"));
  EXPECT_EQ(edit["changeAnnotations"][edits[1].value("annotationId", "")]["needsConfirmation"], true);
}

/// Shaders over one header whose declarations, uses and shadowing locals lie in random branches.
class RandomRename : public CompleteRename, public testing::WithParamInterface<unsigned> {
 protected:
  static constexpr int kSwitchCount = 2;
  static constexpr int kNameCount = 6;

  int pick(int count) { return static_cast<int>(random() % count); }
  std::string number() { return std::to_string(++lastNumber) + ".0"; }
  std::string either(const std::string& first, const std::string& second) {
    return std::string(pick(2) == 0 ? "#ifdef" : "#ifndef") + " S" + std::to_string(pick(kSwitchCount)) + "\n" + first +
           "\n#else\n" + second + "\n#endif\n";
  }
  static std::string nameOf(int index) { return "n" + std::to_string(index); }

  /// The name's number says its kind: a constant, a macro or a function.
  std::string declaration(int index) {
    const std::string value = index > 0 ? use(pick(index)) + " + " + number() : number();
    if (index % 3 == 1) {
      return "#define " + nameOf(index) + " (" + value + ")";
    }
    return index % 3 == 0 ? "const float " + nameOf(index) + " = " + number() + ";"
                          : "float " + nameOf(index) + "() { return " + value + "; }";
  }
  static std::string use(int index) { return nameOf(index) + (index % 3 == 2 ? "()" : ""); }

  void writeShaders() {
    std::string header;
    for (int index = 1; index < kNameCount; ++index) {
      const std::string first = declaration(index);
      header += pick(2) == 0 ? first + "\n" : either(first, declaration(index));
    }
    write("lib.glsl", header);
    for (const char* name : {"a.frag", "b.frag"}) {
      std::string body = either("float n3 = " + number() + ";", "");
      for (int statement = 0; statement < 3; ++statement) {
        const std::string first = "sum += " + use(pick(kNameCount)) + ";";
        body += either(first, "sum *= " + use(pick(kNameCount)) + ";");
      }
      write(name, "#version 450\n" + declaration(0) + "\n#include \"lib.glsl\"\nvoid main() {\nfloat sum = 1.0;\n" +
                      body + "gl_FragDepth = sum;\n}\n");
    }
  }

  std::vector<std::string> modules() const {
    std::vector<std::string> all;
    for (const char* name : {"a.frag", "b.frag"}) {
      for (int bits = 0; bits < 1 << kSwitchCount; ++bits) {
        std::vector<std::string> words = {shaderdPath(), "compile", "--strip", "--keep-uncalled", name, "-o", "-"};
        for (int bit = 0; bit < kSwitchCount; ++bit) {
          words.push_back(((bits >> bit & 1) != 0 ? "-DS" : "-US") + std::to_string(bit));
        }
        const ProcessResult result = runProcess(words, session.folder.path());
        EXPECT_EQ(result.status, 0) << result.errors;
        all.push_back(result.output);
      }
    }
    return all;
  }

  std::mt19937 random{GetParam()};
  int lastNumber = 0;
};

TEST_P(RandomRename, LeavesTheModuleOfEveryConfigurationUnchanged) {
  writeShaders();
  const std::vector<std::string> before = modules();
  for (int round = 0; round < 4; ++round) {
    const auto& [file, text] = *std::next(texts.begin(), pick(3));
    std::vector<std::size_t> places;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
      if (text[at] == 'n' && std::isdigit(text[at + 1]) != 0) {
        places.push_back(at);
      }
    }
    // A name that is in use already must be refused wherever it would change anything.
    const bool isFresh = round % 2 == 0;
    const std::string newName = isFresh ? "n" + std::to_string(10 + round) : nameOf(pick(kNameCount));
    const std::string marked = text.substr(0, places[pick(static_cast<int>(places.size()))]) + "$0";
    const std::string refusal = rename(file, marked, newName);
    EXPECT_TRUE(refusal.empty() || !isFresh) << refusal;
    ASSERT_TRUE(modules() == before) << marked << newName << testing::PrintToString(texts);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomRename, testing::Range(0U, 8U));

}  // namespace
}  // namespace shaderd::test
