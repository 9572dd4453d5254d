// Child processes on Windows.
#include <windows.h>

#include <stdexcept>
#include <utility>

#include "tests/support/child_process.h"
#include "tests/support/files.h"

namespace shaderd::test {
namespace {

HANDLE native(std::intptr_t handle) {
  return reinterpret_cast<HANDLE>(handle);
}

/// A back slash is doubled only before a quote.
std::string quotedArgument(std::string_view word) {
  std::string result = "\"";
  std::size_t backSlashes = 0;
  for (const char character : word) {
    result.append(character == '"' ? backSlashes + 1 : 0, '\\') += character;
    backSlashes = character == '\\' ? backSlashes + 1 : 0;
  }
  return result.append(backSlashes, '\\') + "\" ";
}

/// Closes the streams, which the program inherits.
PROCESS_INFORMATION spawn(const std::vector<std::string>& command, const std::filesystem::path& folder, HANDLE input,
                          HANDLE output, HANDLE errors) {
  std::string line;
  for (const std::string& word : command) {
    line += quotedArgument(word);
  }
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES};
  startup.hStdInput = input;
  startup.hStdOutput = output;
  startup.hStdError = errors != nullptr ? errors : GetStdHandle(STD_ERROR_HANDLE);
  for (const HANDLE stream : {input, output, errors}) {
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  std::wstring wideLine = pathFromUtf8(line).native();
  PROCESS_INFORMATION process{};
  if (!CreateProcessW(nullptr, wideLine.data(), nullptr, nullptr, TRUE, 0, nullptr,
                      folder.empty() ? nullptr : folder.c_str(), &startup, &process)) {
    throw std::runtime_error("cannot start " + command[0]);
  }
  for (const HANDLE handle : {input, output, errors, process.hThread}) {
    CloseHandle(handle);
  }
  return process;
}

int statusAtExit(HANDLE process) {
  DWORD status = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &status);
  CloseHandle(process);
  return static_cast<int>(status);
}

HANDLE openStream(const std::filesystem::path& path, DWORD access) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_ALWAYS, 0, nullptr);
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
  constexpr DWORD kPipeSize = 1 << 16;
  HANDLE childsInput = nullptr;
  HANDLE childsOutput = nullptr;
  HANDLE input = nullptr;
  HANDLE output = nullptr;
  if (!CreatePipe(&childsInput, &input, nullptr, kPipeSize) ||
      !CreatePipe(&output, &childsOutput, nullptr, kPipeSize)) {
    throw std::runtime_error("cannot make a pipe");
  }
  const PROCESS_INFORMATION process = spawn(command, {}, childsInput, childsOutput, nullptr);
  id_ = static_cast<int>(process.dwProcessId);
  process_ = reinterpret_cast<Handle>(process.hProcess);
  input_ = reinterpret_cast<Handle>(input);
  output_ = reinterpret_cast<Handle>(output);
}

ChildProcess::~ChildProcess() {
  if (process_ != kNone) {
    TerminateProcess(native(process_), 1);
    awaitExit();
  }
  closeInput();
  CloseHandle(native(output_));
}

bool ChildProcess::write(std::string_view bytes) const {
  DWORD count = 0;
  return WriteFile(native(input_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) &&
         count == bytes.size();
}

// A read from an anonymous pipe cannot time out, so it waits until there is something to read.
std::string ChildProcess::read(std::chrono::milliseconds patience) const {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  DWORD count = 0;
  while (PeekNamedPipe(native(output_), nullptr, 0, nullptr, &count, nullptr) && count == 0 &&
         std::chrono::steady_clock::now() < deadline) {
    Sleep(1);
  }
  std::string bytes(count, '\0');
  bytes.resize(count > 0 && ReadFile(native(output_), bytes.data(), count, &count, nullptr) ? count : 0);
  return bytes;
}

void ChildProcess::closeInput() {
  if (input_ != kNone) {
    CloseHandle(native(std::exchange(input_, kNone)));
  }
}

int ChildProcess::awaitExit() {
  return statusAtExit(native(std::exchange(process_, kNone)));
}

int runWithFiles(std::vector<std::string> command, const std::filesystem::path& folder, const StreamFiles& files) {
  return statusAtExit(spawn(command, folder, openStream(files.input, GENERIC_READ),
                            openStream(files.output, GENERIC_WRITE), openStream(files.errors, GENERIC_WRITE))
                          .hProcess);
}

}  // namespace shaderd::test
