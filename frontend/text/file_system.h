// The one way by which files reach the front end.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/text/source_text.h"

namespace shaderd {

/// A file is identified by its address: all spellings of one path must lead to one object.
/// Its text is UTF-8 or close to it; a leading byte-order mark is skipped.
struct SourceFile {
  std::string path;
  SourceText text;
};

/// Bytes of a file as it is now.
struct Location {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const Location&) const = default;
};

/// `#include "spelling"`, or `#include <spelling>` if `isAngled`.
struct IncludeRequest {
  /// The include stack, from the file that has the directive to the root.
  std::vector<const SourceFile*> includers;
  std::string_view spelling;
  bool isAngled = false;
  /// Whether it comes from `__has_include`, whose answer no guess may change.
  bool isProbe = false;
};

struct IncludeResult {
  /// Null if there is no such file.
  std::shared_ptr<const SourceFile> file;
  /// With no file: why it cannot be read, if it exists. With a file: a warning on how it was found.
  std::string remark;
  /// Whether the file was found only by a guess, which makes the remark a hint.
  bool isGuess = false;
};

class FileSystem {
 public:
  virtual ~FileSystem() = default;

  virtual IncludeResult findInclude(const IncludeRequest& request) = 0;
};

/// For a text that stands alone.
class NoIncludes final : public FileSystem {
 public:
  IncludeResult findInclude(const IncludeRequest& /*request*/) override { return {}; }
};

}  // namespace shaderd
