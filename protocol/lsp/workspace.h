// Messages about the workspace: its folders and the files in them.
#pragma once

#include <string>
#include <vector>

#include "protocol/fields.h"

namespace shaderd::protocol {

struct WorkspaceFolder {
  std::string uri;
  SHADERD_JSON_FIELDS(uri)
};

struct WorkspaceFoldersChangeEvent {
  std::vector<WorkspaceFolder> added;
  std::vector<WorkspaceFolder> removed;
  SHADERD_JSON_FIELDS(added, removed)
};

struct DidChangeWorkspaceFoldersParams {
  WorkspaceFoldersChangeEvent event;
  SHADERD_JSON_FIELDS(event)
};

enum class FileChangeType { Created = 1, Changed, Deleted };

struct FileEvent {
  std::string uri;
  FileChangeType type = FileChangeType::Changed;
  SHADERD_JSON_FIELDS(uri, type)
};

struct DidChangeWatchedFilesParams {
  std::vector<FileEvent> changes;
  SHADERD_JSON_FIELDS(changes)
};

}  // namespace shaderd::protocol
