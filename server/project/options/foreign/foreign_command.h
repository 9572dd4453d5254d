// A command line of glslc, glslang or DXC, put into shaderd's options.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/project/options/foreign/foreign_compiler.h"

namespace shaderd::server {

struct ForeignCommand {
  struct Input {
    std::string path;
    /// The options that hold for this input because they come before it.
    std::vector<std::string> options;
    /// The word before it.
    std::string follows;
  };

  struct Problem {
    std::string message;
    bool mayChangeModule = true;
  };

  const ForeignCompiler* compiler = nullptr;
  std::vector<std::string> options;
  std::vector<Input> inputs;
  /// One for each option that is unknown, refused or incomplete.
  std::vector<Problem> problems;

  /// Applies the options of one input, with paths relative to `folder`. The options that are not the compiler's own go
  /// to `driver`, if it has them. Returns what is wrong with the values.
  std::vector<std::string> apply(const Input& input, const std::string& folder, CompilerArguments& arguments,
                                 OptionTable driver = {}) const;
};

/// The files that a command can name, by the words that name them.
struct CommandFiles {
  /// Tells a path from one of DXC's options where both start with a slash.
  std::function<bool(const std::string& word)> isInput;
  /// Nothing if it cannot be read.
  std::function<std::optional<std::string>(const std::string& word)> read;
};

/// `words` are those after the program. `@FILE` stands for the words in that file.
ForeignCommand translateCommand(const ForeignCompiler& compiler, std::span<const std::string> words,
                                const CommandFiles& files);

/// Splits as a shell does, but a back slash before an ordinary character stays, as it is a separator on Windows.
std::vector<std::string> splitCommand(std::string_view command);

}  // namespace shaderd::server
