// The subcommands of the executable.
#pragma once

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

namespace shaderd::server {

enum class ExitStatus { Success = 0, ShaderErrors = 1, WrongUsage = 2 };

struct Command {
  std::string_view name;
  /// What follows the options in the usage line.
  std::string_view operands;
  std::string_view summary;
  /// Gets the words after the command's name.
  ExitStatus (*run)(const Command& command, std::span<const std::string> words);
};

ExitStatus runCheck(const Command& command, std::span<const std::string> words);
ExitStatus runAst(const Command& command, std::span<const std::string> words);
ExitStatus runPreprocess(const Command& command, std::span<const std::string> words);
ExitStatus runReflect(const Command& command, std::span<const std::string> words);
ExitStatus runCompile(const Command& command, std::span<const std::string> words);
ExitStatus runFormat(const Command& command, std::span<const std::string> words);
ExitStatus runInit(const Command& command, std::span<const std::string> words);
ExitStatus runRender(const Command& command, std::span<const std::string> words);
ExitStatus runDispatch(const Command& command, std::span<const std::string> words);
ExitStatus runDebug(const Command& command, std::span<const std::string> words);
ExitStatus runSpirv(const Command& command, std::span<const std::string> words);
/// Gives the exit statuses of the compiler that the command is named after.
ExitStatus runInPlaceOf(const Command& command, std::span<const std::string> words);

/// Runs what `words`, the arguments of the process, ask for. A `program` with another compiler's name stands in for
/// that. An internal error is reported as wrong usage is.
ExitStatus runCommandLine(std::string_view program, std::span<const std::string> words);

void print(std::FILE* stream, std::string_view text);

/// Prints "shaderd: error: `message`".
ExitStatus refuse(std::string_view message);

/// Ends the process without freeing what it has built, which would take a good part of the time of building it.
[[noreturn]] void exitAtOnce(ExitStatus status);

}  // namespace shaderd::server
