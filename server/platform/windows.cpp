// The platform layer for Windows. It uses only the wide functions, since the others go by the user's code page.
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <sys/stat.h>
#include <windows.h>
// This needs the one above.
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>

#include "server/platform/platform.h"

namespace shaderd::server::platform {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

std::string narrow(std::wstring_view text) {
  std::string result(text.size() * 3, '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), result.data(),
                                    static_cast<int>(result.size()), nullptr, nullptr));
  return result;
}

std::wstring toNative(std::string_view path) {
  std::wstring result(path.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), static_cast<int>(path.size()), result.data(),
                                    static_cast<int>(result.size())));
  std::ranges::replace(result, L'/', L'\\');
  // A bare drive would mean the current folder on it.
  return result.size() == 2 && result[1] == L':' ? result + L'\\' : result;
}

std::string fromNative(std::wstring_view native) {
  std::string path = narrow(native);
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("//?/UNC/")) {
    path.erase(2, 6);
  } else if (path.starts_with("//?/")) {
    path.erase(0, 4);
  }
  if (path.ends_with('/')) {
    path.pop_back();
  }
  return path;
}

/// For the functions that fill a buffer with a path and return its length. Empty if `fill` fails.
template <typename Fill>
std::string pathFrom(const Fill& fill) {
  std::array<wchar_t, 4096> buffer;
  const DWORD length = fill(static_cast<DWORD>(buffer.size()), buffer.data());
  return length < buffer.size() ? fromNative({buffer.data(), length}) : "";
}

/// Good for questions about a file or a folder, but not for reading it.
OwnedHandle openToInspect(const std::string& path) {
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const HANDLE handle = CreateFileW(toNative(path).c_str(), FILE_READ_ATTRIBUTES, kShareAll, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return {handle != INVALID_HANDLE_VALUE ? handle : nullptr, CloseHandle};
}

std::uint64_t combine(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32 | low;
}

std::vector<FolderEntry> findEntries(const std::string& pattern) {
  std::vector<FolderEntry> entries;
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileW(toNative(pattern).c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) {
    return entries;
  }
  do {
    const bool isFolder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    // Files that a cloud drive manages are reparse points too, but lead nowhere else.
    const bool isLink =
        (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(found.dwReserved0);
    if (std::string name = narrow(found.cFileName); name != "." && name != "..") {
      entries.push_back({std::move(name), isFolder ? FileKind::Folder : FileKind::Regular, isLink});
    }
  } while (FindNextFileW(search, &found));
  FindClose(search);
  return entries;
}

HANDLE handleOf(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

}  // namespace

void prepareHeap() {}

void returnFreeMemory() {}

void prepareProcess() {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    _setmode(_fileno(stream), _O_BINARY);
  }
  for (std::FILE* stream : {stdout, stderr}) {
    if (DWORD mode = 0; GetConsoleMode(handleOf(stream), &mode)) {
      SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
      SetConsoleOutputCP(CP_UTF8);
    }
  }
}

std::vector<std::string> commandLineWords(int /*count*/, char** /*arguments*/) {
  int count = 0;
  wchar_t** arguments = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int index = 1; index < count; ++index) {
    words.push_back(narrow(arguments[index]));
  }
  LocalFree(arguments);
  return words;
}

std::string homeFolder() {
  return pathFrom([](DWORD size, wchar_t* buffer) { return GetEnvironmentVariableW(L"USERPROFILE", buffer, size); });
}

std::string currentFolder() {
  return pathFrom(GetCurrentDirectoryW);
}

bool isProcessRunning(int id) {
  const OwnedHandle process(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id)), CloseHandle);
  return process ? WaitForSingleObject(process.get(), 0) == WAIT_TIMEOUT : GetLastError() == ERROR_ACCESS_DENIED;
}

std::function<void()> startThread(std::function<void()>& work, std::size_t stackSize) {
  const auto run = [](void* function) -> unsigned {
    (*static_cast<std::function<void()>*>(function))();
    return 0;
  };
  const auto thread = reinterpret_cast<HANDLE>(_beginthreadex(nullptr, static_cast<unsigned>(stackSize), run, &work,
                                                              STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (thread == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot start a thread");
  }
  return [thread] {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  };
}

void runWithStack(std::function<void()> work, std::size_t stackSize) {
  const std::function<void()> join = startThread(work, stackSize);
  join();
}

bool isTerminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handleOf(stream), &mode) != 0;
}

std::size_t readStandardInput(std::span<char> buffer) {
  DWORD count = 0;
  return ReadFile(handleOf(stdin), buffer.data(), static_cast<DWORD>(buffer.size()), &count, nullptr) ? count : 0;
}

/// Anonymous pipes can only be read by waiting.
std::optional<UnblockedStreams> unblockStandardStreams() {
  return std::nullopt;
}

bool isStandardInputReady() {
  return false;
}

void writeStandardOutput(std::string_view bytes, const std::function<bool()>& /*readInput*/) {
  DWORD count = 0;
  while (!bytes.empty() &&
         WriteFile(handleOf(stdout), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) {
    bytes.remove_prefix(count);
  }
}

void surviveClosedPipes() {}  // Here a write to one only fails.

FileStatus statusOf(const std::string& path) {
  const OwnedHandle file = openToInspect(path);
  if (!file || path.find('\0') != std::string::npos) {
    return {};
  }
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileInformationByHandle(file.get(), &facts)) {
    return {FileKind::Special};
  }
  if ((facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    return {FileKind::Folder};
  }
  const std::uint64_t modified = combine(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
  return {FileKind::Regular, static_cast<std::int64_t>(modified), combine(facts.nFileSizeHigh, facts.nFileSizeLow),
          combine(facts.nFileIndexHigh, facts.nFileIndexLow)};
}

std::vector<FolderEntry> listFolder(const std::string& folder) {
  return findEntries(folder + "/*");
}

std::string realPathOf(const std::string& path) {
  const OwnedHandle file = openToInspect(path);
  const std::string real = pathFrom([&file](DWORD size, wchar_t* buffer) {
    return file ? GetFinalPathNameByHandleW(file.get(), buffer, size, FILE_NAME_NORMALIZED) : 0;
  });
  return spellingOnDisk(real.empty() ? path : real);
}

std::string followLinks(const std::string& path) {
  return realPathOf(path);
}

std::string spellingOnDisk(const std::string& path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string::npos || slash < 2 || path.find_first_of("*?<>\"") != std::string::npos) {
    return path;
  }
  const std::vector<FolderEntry> entries = findEntries(path);
  return spellingOnDisk(path.substr(0, slash)) + "/" + (entries.empty() ? path.substr(slash + 1) : entries[0].name);
}

std::FILE* openToRead(const std::string& path) {
  return _wfopen(toNative(path).c_str(), L"rb");
}

std::FILE* openToWrite(const std::string& path) {
  return _wfopen(toNative(path).c_str(), L"wb");
}

// Permissions come from the folder.
std::FILE* createLike(const std::string& path, const std::string& /*model*/) {
  const int descriptor =
      _wopen(toNative(path).c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "wb");
}

bool flushToDisk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

std::error_code moveFile(const std::string& source, const std::string& target) {
  if (MoveFileExW(toNative(source).c_str(), toNative(target).c_str(), MOVEFILE_REPLACE_EXISTING)) {
    return {};
  }
  return {static_cast<int>(GetLastError()), std::system_category()};
}

std::error_code moveFileQuickly(const std::string& source, const std::string& target) {
  return moveFile(source, target);
}

void removeAll(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(toNative(path), ignored);
}

// Each user has a temporary folder of their own.
std::string createPrivateFolder() {
  const std::string stem = pathFrom(GetTempPathW) + "/shaderd-" + std::to_string(GetCurrentProcessId()) + "-";
  for (int number = 1;; ++number) {
    std::string folder = stem + std::to_string(number);
    if (CreateDirectoryW(toNative(folder).c_str(), nullptr)) {
      return folder;
    }
    if (GetLastError() != ERROR_ALREADY_EXISTS) {
      return "";
    }
  }
}

}  // namespace shaderd::server::platform
