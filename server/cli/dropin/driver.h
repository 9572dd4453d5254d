// What the drivers for glslc, glslang and DXC share: the parsed command, its jobs and the files that it writes.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/cli/dropin/compile_job.h"
#include "server/cli/dropin/driver_options.h"
#include "server/cli/findings.h"
#include "server/project/options/foreign/foreign_command.h"

namespace shaderd::server {

/// Ends a run before or after compiling. All three compilers exit with 1 then.
struct UsageError {
  std::string message;
};

class Driver {
 public:
  /// Throws a `UsageError` for a wrong option.
  Driver(const ForeignCompiler& compiler, std::span<const std::string> words);

  DriverOptions options;

  const ForeignCompiler& compiler() const { return *command_.compiler; }
  const std::vector<ForeignCommand::Input>& inputs() const { return command_.inputs; }
  CompilerArguments argumentsFor(const ForeignCommand::Input& input) const;
  /// Lives as long as the driver.
  CompileJob& addJob(CompilerArguments arguments);

  /// `-` is standard output. Throws a `UsageError` if the file cannot be written, or is one that was read.
  void write(const std::string& path, std::string_view bytes) const;
  /// Throws a `UsageError` if Make cannot spell one of the names.
  static std::string makeRule(const std::string& target, std::span<const std::string> dependencies);
  /// One `NAME VALUE` a line.
  std::string describeLimits() const;

 private:
  ForeignCommand command_;
  std::deque<CompileJob> jobs_;
};

/// With the path as it is spelled. No line for what concerns the whole of `root`.
ShownLocation spelledPlaceOf(const Location& location, const SourceFile& root);
/// The report's message, but in glslang's words where build scripts search for those.
std::string glslangMessageOf(const Report& report);
/// The stage whose usual extension the name has.
std::optional<Stage> stageOfExtension(std::string_view path);
/// `path` without its last extension, if its name has one.
std::string withoutExtension(std::string_view path);
/// Such as `0x07230203`, with commas between them, and `lineBreak` after each `perLine`.
std::string spellWords(const spirv::Binary& binary, std::size_t perLine, std::string_view lineBreak);

// Each returns its program's exit status.
int runGlslc(Driver& driver);
int runGlslang(Driver& driver);
int runDxc(Driver& driver);

}  // namespace shaderd::server
