#include "server/cli/command.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "frontend/lex/printable.h"
#include "frontend/support/words.h"
#include "protocol/error.h"
#include "server/lsp/features/serve.h"
#include "server/platform/platform.h"
#include "server/project/options/foreign/foreign_compiler.h"
#include "server/project/support/strings.h"
#include "server/version.h"

namespace shaderd::server {
namespace {

constexpr std::array kCommands = {
    Command{"check", "PATH...", "Report the mistakes in shaders, or in whole folders", runCheck},
    Command{"compile", "FILE... -o OUT", "Write a SPIR-V binary", runCompile},
    Command{"spirv", "FILE...", "Print the SPIR-V of a shader or a .spv file", runSpirv},
    Command{"reflect", "FILE", "Print a shader's entry points, bindings and layouts as JSON", runReflect},
    Command{"render", "FILE -o OUT.png", "Draw a fragment shader", runRender},
    Command{"run", "FILE", "Dispatch a compute shader, and print its buffers as JSON", runDispatch},
    Command{"debug", "", "Debug a pixel or a thread for an editor, over the Debug Adapter Protocol", runDebug},
    Command{"preprocess", "FILE", "Print a shader after preprocessing", runPreprocess},
    Command{"ast", "FILE", "Print a shader's typed tree", runAst},
    Command{"format", "FILE...", "Indent and space shaders", runFormat},
    Command{"init", "FOLDER", "Write a shaderd.json that states what is guessed for a folder's shaders", runInit},
    Command{"glslc", "FILE...", "Stand in for glslc", runInPlaceOf},
    Command{"glslang", "FILE...", "Stand in for glslang", runInPlaceOf},
    Command{"dxc", "FILE", "Stand in for DXC, where it makes SPIR-V", runInPlaceOf},
};

std::string overview() {
  std::string text =
      "shaderd is a language server and SPIR-V compiler for GLSL and HLSL.\n\n"
      "Usage: shaderd [--stdio]       Serve an editor over standard input and output\n"
      "       shaderd COMMAND [OPTIONS] ...\n"
      "       shaderd --version\n\nCommands:\n";
  for (const Command& command : kCommands) {
    std::string name(command.name);
    name.resize(12, ' ');
    text.append("  ").append(name).append(command.summary).append("\n");
  }
  return text +
         "\n'shaderd COMMAND --help' lists a command's options.\n"
         "Exit status: 0 no errors, 1 errors in a shader, 2 wrong usage or an unreadable file.\n";
}

/// VS Code's client adds the id of its process.
bool isServerOption(std::string_view word) {
  return word == "--stdio" || word.starts_with("--clientProcessId=");
}

ExitStatus runWords(std::string_view program, std::span<const std::string> words) {
  if (const ForeignCompiler* compiler = findForeignCompiler(program)) {
    return runInPlaceOf(*std::ranges::find(kCommands, compiler->name(), &Command::name), words);
  }
  if (std::ranges::all_of(words, isServerOption)) {
    if (platform::isTerminal(stdin)) {
      print(stderr, "shaderd is waiting for an editor's messages. 'shaderd --help' lists its other uses.\n");
    }
    serve();
  }
  const std::string& first = words.front();
  if (isAmong(first, "--help -h help")) {
    print(stdout, overview());
    return ExitStatus::Success;
  }
  if (first == "--version") {
    print(stdout, "shaderd " + std::string(version()) + "\n");
    return ExitStatus::Success;
  }
  std::vector<std::string_view> names;
  for (const Command& command : kCommands) {
    if (command.name == first) {
      return command.run(command, words.subspan(1));
    }
    names.push_back(command.name);
  }
  return refuse("unknown command '" + first + "'" + suggestion(first, names) + "; see 'shaderd --help'");
}

}  // namespace

ExitStatus runCommandLine(std::string_view program, std::span<const std::string> words) {
  ExitStatus status = ExitStatus::Success;
  const std::optional<protocol::Error> error = protocol::errorFrom([&] { status = runWords(program, words); });
  return error ? refuse(error->what()) : status;
}

void print(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
}

ExitStatus refuse(std::string_view message) {
  print(stderr, "shaderd: error: " + printable(message) + "\n");
  return ExitStatus::WrongUsage;
}

void exitAtOnce(ExitStatus status) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    status = refuse("cannot write to standard output");
  }
  std::_Exit(static_cast<int>(status));
}

}  // namespace shaderd::server
