// Starting other programs, on any system: posix.cpp and windows.cpp each implement this.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace shaderd::test {

/// A program whose standard input and output are pipes. It is ended with this object.
class ChildProcess {
 public:
  explicit ChildProcess(std::vector<std::string> command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  int id() const { return id_; }

  /// False if the program does not read any more.
  bool write(std::string_view bytes) const;
  /// Empty at the end of the output, or if none comes in time.
  std::string read(std::chrono::milliseconds patience) const;
  void closeInput();
  /// The exit status, or 128 and the number of the signal that ended the program.
  int awaitExit();

 private:
  /// A descriptor, or one of Windows' handles.
  using Handle = std::intptr_t;
  static constexpr Handle kNone = -1;

  int id_ = 0;
  Handle process_ = kNone;
  Handle input_ = kNone;
  Handle output_ = kNone;
};

struct StreamFiles {
  std::filesystem::path input;
  std::filesystem::path output;
  std::filesystem::path errors;
};

/// Runs `command` in `folder`, unless that is empty, and returns what `ChildProcess::awaitExit` would.
int runWithFiles(std::vector<std::string> command, const std::filesystem::path& folder, const StreamFiles& files);

}  // namespace shaderd::test
