// All that differs between operating systems: the files whose names end in posix, windows and node implement it.
// Text is UTF-8, and paths have forward slashes.
#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "server/project/files/disk.h"

namespace shaderd::server::platform {

// The process.

/// Makes the standard streams carry bytes unchanged, and a write that finds no room fail rather than end the process.
void prepareProcess();
/// Tunes the allocator for a process that soon takes much memory.
void prepareHeap();
/// Gives the system back the pages that the allocator holds and does not use.
void returnFreeMemory();
/// From the parameters of `main`, without the program's name.
std::vector<std::string> commandLineWords(int count, char** arguments);
/// Empty if there is none.
std::string homeFolder();
std::string currentFolder();
bool isProcessRunning(int id);

/// Runs `work` on a new thread, and returns a function that waits for its end. `work` must live until then.
std::function<void()> startThread(std::function<void()>& work, std::size_t stackSize);
/// Runs `work`, which must not throw, to its end with a stack of that size.
void runWithStack(std::function<void()> work, std::size_t stackSize);

// The standard streams.

bool isTerminal(std::FILE* stream);
/// Waits for some bytes, and returns how many it got: none at the end of the input.
std::size_t readStandardInput(std::span<char> buffer);

struct UnblockedStreams {
  /// A descriptor.
  int input = 0;
  /// For the sake of other processes that share the streams.
  std::function<void()> restore;
};

/// If an event loop can wait for the input, has a write that finds no room read meanwhile. Else does nothing.
std::optional<UnblockedStreams> unblockStandardStreams();
/// After `unblockStandardStreams`: whether `readStandardInput` would return at once.
bool isStandardInputReady();
/// Unbuffered. If nobody reads any more, the bytes are dropped. While unblocked output has no room, any `readInput`
/// is called whenever the input is ready, until it returns false.
void writeStandardOutput(std::string_view bytes, const std::function<bool()>& readInput);
/// By default, a write to a closed pipe ends the process where that is the custom.
void surviveClosedPipes();

// Files.

/// Follows links.
FileStatus statusOf(const std::string& path);
/// In any order. Empty if the folder cannot be read.
std::vector<FolderEntry> listFolder(const std::string& folder);

/// With no links left in it. `path` itself if there is no such file.
std::string realPathOf(const std::string& path);
/// The file that a write to `path` reaches, or would create.
std::string followLinks(const std::string& path);
/// Where letter case does not matter: `path` in the case that the files have, as far as they exist. Else `path`.
std::string spellingOnDisk(const std::string& path);

// These three return null and set `errno` if they fail.

/// Never waits, whatever `path` has become since its status was taken.
std::FILE* openToRead(const std::string& path);
std::FILE* openToWrite(const std::string& path);
/// Fails if `path` exists. The file gets the owner and permissions of `model`, as far as there are such.
std::FILE* createLike(const std::string& path, const std::string& model);

bool flushToDisk(std::FILE* file);
/// In one step, replacing what is at `target`.
std::error_code moveFile(const std::string& source, const std::string& target);
/// Like `moveFile`, but does not make the system start to write `source` out, as some do when a file is replaced.
std::error_code moveFileQuickly(const std::string& source, const std::string& target);
/// A file, or a folder with all that is in it.
void removeAll(const std::string& path);
/// A new temporary folder that only this user can enter. Empty if there is no place for one.
std::string createPrivateFolder();

}  // namespace shaderd::server::platform
