// Times the real executable through its pipes, and prints the medians as a Markdown table.
#include <gtest/gtest.h>

#include <cstdio>
#include <list>

#include "tests/benchmarks/shaders.h"
#include "tests/benchmarks/timing.h"
#include "tests/benchmarks/workspace.h"
#include "tests/end_to_end/client.h"
#include "tests/support/process.h"

namespace shaderd::benchmarks {
namespace {

using test::Buffer;
using test::Json;
using test::Session;

/// Types a text at one place and deletes it again, in turns. It does no work that grows with the file.
class Typist {
 public:
  Typist(test::Client& client, const Buffer& buffer, std::string_view marked, std::string text)
      : client_(&client), uri_(buffer.uri()), start_(buffer.positionOf(marked)), text_(std::move(text)) {}

  void type() {
    const bool deletes = ++version_ % 2 == 1;
    Json end = start_;
    if (deletes && text_.ends_with('\n')) {
      end = {{"line", start_["line"].get<int>() + 1}, {"character", 0}};
    } else if (deletes) {
      end["character"] = start_["character"].get<std::size_t>() + text_.size();
    }
    const Json change = {{"range", {{"start", start_}, {"end", end}}}, {"text", deletes ? "" : text_}};
    client_->notify("textDocument/didChange", {{"textDocument", {{"uri", uri_}, {"version", version_}}},
                                               {"contentChanges", Json::array({change})}});
  }

 private:
  test::Client* client_;
  std::string uri_;
  Json start_;
  std::string text_;
  int version_ = 1;
};

/// From an edit to the diagnostics that show it. `runs` must be even, to leave the text as it was.
double keystroke(Session& session, const Buffer& buffer, std::string_view marked, std::string text, int runs = 100) {
  Typist typist(session.client, buffer, marked, std::move(text));
  return medianMilliseconds(runs, [&] {
    typist.type();
    buffer.diagnostics();
  });
}

/// Prints how long the first diagnostics take. A shader with errors would make every figure meaningless.
Buffer openTimed(Session& session, std::string_view file, const std::string& name) {
  std::optional<Buffer> buffer;
  printRow(name + ": first diagnostics", medianMilliseconds(1, [&] {
             if (!buffer.emplace(session.open(file)).errors().empty()) {
               throw std::runtime_error(buffer->errors().front());
             }
           }));
  return *buffer;
}

void measureStart() {
  printRow("Small shader: from start-up to diagnostics", medianMilliseconds(21, [] {
             Session session;
             session.open("small.frag", glslShader(128)).diagnostics();
           }));
  Session session;
  const Buffer buffer = session.open("small.frag", glslShader(128));
  buffer.diagnostics();
  printRow("Small shader: memory", session.client.residentMegabytes(), "MB");
  for (int number = 0; number < 50'000; ++number) {
    keystroke(session, buffer, "/*cursor 3*/", "int name" + std::to_string(number) + ";", 2);
    if (number == 5'000) {
      printRow("Small shader: memory after 10,000 edits", session.client.residentMegabytes(), "MB");
    }
  }
  printRow("Small shader: memory after 100,000 edits", session.client.residentMegabytes(), "MB");
}

void measureRequests(Session& session, const Buffer& buffer) {
  const Json inCall = buffer.positionOf("light300($0surface, range)");
  for (const std::string method : {"hover", "definition", "signatureHelp", "completion"}) {
    printRow("10,000 lines: " + method, medianMilliseconds(21, [&] {
               buffer.ask("textDocument/" + method, {{"position", inCall}});
             }));
  }
  Typist typist(session.client, buffer, "/*cursor 300*/", "float added = range;");
  const auto measureDelta = [&](const std::string& name, const std::string& first, const std::string& later) {
    Json resultId = buffer.ask(first)["resultId"];
    printRow("10,000 lines: " + name, medianMilliseconds(20, [&] {
               typist.type();
               resultId = buffer.ask(later, {{"previousResultId", resultId}})["resultId"];
             }));
  };
  measureDelta("keystroke and semantic token delta", "textDocument/semanticTokens/full",
               "textDocument/semanticTokens/full/delta");
  measureDelta("keystroke and preview delta", "shaderd/spirv", "shaderd/spirv");
  typist = Typist(session.client, buffer, "/*cursor 300*/", "range += gl_FragCoord.x;");
  measureDelta("keystroke that brings in a global, and preview delta", "shaderd/spirv", "shaderd/spirv");
}

void measureLargeFile() {
  Session session;
  session.folder.write("large.frag", glslShader(10'000));
  const Buffer buffer = openTimed(session, "large.frag", "10,000 lines");
  printRow("10,000 lines: keystroke in a body", keystroke(session, buffer, "/*cursor 300*/", "stray;"));
  printRow("10,000 lines: change to a macro that all use", keystroke(session, buffer, "GAIN 0.5$0", "1", 10));
  printRow("10,000 lines: change to a struct that all use",
           keystroke(session, buffer, "vec3 normal;$0", " int id;", 10));
  printRow("10,000 lines: unclosed `{`", keystroke(session, buffer, "/*cursor 300*/", "{", 10));
  printRow("10,000 lines: unclosed `/*`", keystroke(session, buffer, "layout(location = 0) out", "/*", 10));
  printRow("10,000 lines: unclosed `#if`", keystroke(session, buffer, "vec3 light300(S", "#if 0\n", 10));
  measureRequests(session, buffer);
}

void measureOptimizer() {
  Session session;
  for (const auto& [lineCount, name] : {std::pair(1'000, "1,000 lines"), std::pair(10'000, "10,000 lines")}) {
    const std::string file = std::to_string(lineCount) + ".frag";
    const Buffer buffer = session.open(file, glslShader(lineCount));
    session.folder.write(file, glslShader(lineCount));
    for (const char* flags : {"-O0", "-O", "--debug-info"}) {
      printRow(
          std::string(name) + ": `compile " + flags + "`", medianMilliseconds(5, [&] {
            test::runProcess({test::shaderdPath(), "compile", flags, file, "-o", "out.spv"}, session.folder.path());
          }));
    }
    Typist typist(session.client, buffer, "/*cursor 30*/", "range += 1.0;");
    printRow(std::string(name) + ": keystroke and optimized preview", medianMilliseconds(20, [&] {
               typist.type();
               buffer.ask("shaderd/spirv", {{"optimize", true}});
             }));
  }
}

void measureInactiveBranch() {
  Session session;
  std::string text = glslShader(10'000);
  text.insert(text.find("/*cursor 300*/"), "\n#ifdef FOG\nrange *= 2.0; /*fog*/\n#endif\n");
  const Buffer buffer = session.open("branch.frag", text);
  buffer.diagnostics();
  printRow("10,000 lines: keystroke in an inactive branch", keystroke(session, buffer, "/*fog*/", "stray;"));
}

void measureHugeFile() {
  Session session;
  session.folder.write("huge.frag", glslShader(100'000));
  const Buffer buffer = openTimed(session, "huge.frag", "100,000 lines");
  printRow("100,000 lines: keystroke in a body", keystroke(session, buffer, "/*cursor 300*/", "stray;"));
  printRow("100,000 lines: memory", session.client.residentMegabytes(), "MB");
}

void measureLongFunction() {
  Session session;
  session.folder.write("long.frag", glslLongFunction(2'000));
  const Buffer buffer = openTimed(session, "long.frag", "2,000-line function");
  printRow("2,000-line function: keystroke", keystroke(session, buffer, "/*cursor 0*/", "stray;"));
}

void measureSharedHeader() {
  Session session;
  session.folder.write("shared.glsl", glslPrelude() + glslFunctions(2'000));
  std::list<Buffer> includers;
  for (int number = 0; number < 20; ++number) {
    includers.push_back(
        session.open(std::to_string(number) + ".frag", "#version 450\n#include \"shared.glsl\"\nvoid main() {}\n"));
    includers.back().diagnostics();
  }
  const Buffer header = openTimed(session, "shared.glsl", "Header of 20 open files");
  printRow("Header of 20 open files: keystroke", keystroke(session, header, "/*cursor 100*/", "stray;"));
}

void measureEngine(int functionsPerTemplate, const std::string& title) {
  Session session;
  std::string text;
  for (int number = 0; number < 250; ++number) {
    const std::string name = "engine/part" + std::to_string(number) + ".hlsli";
    session.folder.write(name, hlslEngineHeader(number, functionsPerTemplate));
    text += "#include \"" + name + "\"\n";
  }
  session.folder.write("LitPS.hlsl", text + "float3 main(float3 n : NORMAL) : SV_Target { return shade9_9(n, 1); }\n");
  const Buffer buffer = openTimed(session, "LitPS.hlsl", title);
  printRow(title + ": keystroke", keystroke(session, buffer, "return shade9_9", "stray;"));
}

void measureFolder() {
  constexpr int kFileCount = 200;
  constexpr int kLinesPerFile = 1'000;
  const test::TemporaryFolder folder;
  for (int number = 0; number < kFileCount; ++number) {
    folder.write(std::to_string(number) + ".frag", glslShader(kLinesPerFile));
  }
  const auto thousandLinesPerSecond = [&](const std::vector<std::string>& command) {
    return kFileCount * kLinesPerFile / medianMilliseconds(3, [&] { test::runProcess(command, folder.path()); });
  };
  printRow("`check` on a folder: one core",
           thousandLinesPerSecond({"taskset", "-c", "0", test::shaderdPath(), "check", "."}), "thousand lines/s");
  printRow("`check` on a folder: all cores", thousandLinesPerSecond({test::shaderdPath(), "check", "."}),
           "thousand lines/s");
}

}  // namespace
}  // namespace shaderd::benchmarks

int main() {
  using namespace shaderd::benchmarks;
  GTEST_FLAG_SET(throw_on_failure, true);  // The time of a request that fails is no figure.
  std::puts("| Case | Median |\n|---|---|");
  measureStart();
  measureLargeFile();
  measureOptimizer();
  measureInactiveBranch();
  measureHugeFile();
  measureLongFunction();
  measureSharedHeader();
  measureEngine(10, "Engine, a template for every ten functions");
  measureEngine(1, "Engine, a template for every function");
  measureFolder();
  measureWorkspace();
}
