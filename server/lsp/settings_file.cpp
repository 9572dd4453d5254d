#include "server/lsp/settings_file.h"

#include "server/project/support/paths.h"
#include "server/project/support/text_encoding.h"

namespace shaderd::server {

std::string settingsPathFor(const Document& document) {
  Project& project = document.analysis().project();
  const std::string& path = document.analysis().root()->path;
  if (const Project::SettingsFile existing = project.findSettingsFile(path); existing.file) {
    return existing.path;
  }
  return resolvePath(project.rootOf(path).empty() ? folderOf(path) : project.rootOf(path), kSettingsFileName);
}

void changeSettings(Server& server, const Document& document,
                    const std::function<std::optional<std::string>(std::string)>& edit) {
  const std::string path = settingsPathFor(document);
  const auto failure = [&path](const std::string& reason) {
    return protocol::Error(protocol::ErrorCode::RequestFailed, "cannot change '" + path + "': " + reason);
  };
  std::string problem;
  const std::optional<std::string> before = kindOf(path) != FileKind::Absent ? readBytes(path, problem) : "";
  if (!before) {
    throw failure(problem);
  }
  const std::optional<std::string> after = edit(decodeText(*before));
  if (!after) {
    throw failure("it has a mistake; mend that first");
  }
  const std::string bytes = encodeText(*after, encodingOf(*before));
  if (decodeText(bytes) != *after) {
    throw failure("its encoding lacks a character of the new text; save it as UTF-8 first");
  }
  if (!writeBytes(path, bytes, problem, Writing::Durable)) {
    throw failure(problem);
  }
  server.workspace().refresh();
  server.noteChange();
}

}  // namespace shaderd::server
