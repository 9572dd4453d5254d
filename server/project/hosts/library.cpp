#include "server/project/hosts/library.h"

#include <algorithm>
#include <map>
#include <set>

#include "frontend/conditions/skeleton.h"
#include "server/project/files/path_patterns.h"

namespace shaderd::server {
namespace {

struct LibraryFile {
  enum class State : std::uint8_t { Unvisited, Included, LeftOut };

  std::string path;
  std::set<conditions::NameKey> declared;
  std::set<conditions::NameKey> used;
  State state = State::Unvisited;
};

LibraryFile scanLibraryFile(const StoredFile& file) {
  LibraryFile scanned{file.path};
  std::set<conditions::NameKey> locals;
  const conditions::Skeleton skeleton = conditions::readSkeleton(file.text);
  const std::string_view text = file.text.all();
  for (const conditions::Skeleton::Step& step : skeleton.steps) {
    for (const conditions::DeclaredName& name : step.declarations) {
      const std::size_t brace = text.substr(0, name.range.begin).find_last_of("{}");
      const bool isMember = brace != std::string_view::npos && text[brace] == '{';
      (name.function == 0 && !isMember ? scanned.declared : locals).insert(name.name);
      scanned.used.insert(name.head.begin(), name.head.end());
    }
    for (const conditions::Mention& use : step.uses) {
      scanned.used.insert(use.name);
    }
  }
  std::erase_if(scanned.used,
                [&](conditions::NameKey name) { return locals.contains(name) || scanned.declared.contains(name); });
  return scanned;
}

class LibraryOrder {
 public:
  explicit LibraryOrder(std::vector<LibraryFile> files) : files_(std::move(files)) {
    for (LibraryFile& file : files_) {
      for (const conditions::NameKey name : file.declared) {
        declarers_.emplace(name, &file);
      }
    }
  }

  std::string run() && {
    for (LibraryFile& file : files_) {
      visit(file);
    }
    return std::move(includes_);
  }

 private:
  void visit(LibraryFile& file) {
    if (file.state != LibraryFile::State::Unvisited) {
      return;
    }
    file.state = LibraryFile::State::Included;
    for (const conditions::NameKey name : file.used) {
      for (auto [declarer, end] = declarers_.equal_range(name); declarer != end; ++declarer) {
        visit(*declarer->second);
        file.state = std::max(file.state, declarer->second->state);
      }
    }
    if (file.state == LibraryFile::State::Included) {
      includes_ += "#include \"" + file.path + "\"\n";
    }
  }

  std::vector<LibraryFile> files_;
  std::multimap<conditions::NameKey, LibraryFile*> declarers_;
  std::string includes_;
};

}  // namespace

std::string includeLibrary(FileStore& files, const std::vector<std::string>& patterns, const StoredFile& root) {
  std::set<std::string> paths;
  for (const std::string& pattern : patterns) {
    std::ranges::move(expandPathPattern(files.disk(), pattern, FileKind::Regular), std::inserter(paths, paths.end()));
  }
  const LibraryFile own = paths.empty() ? LibraryFile() : scanLibraryFile(root);
  std::vector<LibraryFile> library;
  for (const std::string& path : paths) {
    if (const auto file = files.find(path).file) {
      LibraryFile& scanned = library.emplace_back(scanLibraryFile(*file));
      if (file.get() == &root.whole() || std::ranges::any_of(scanned.declared, [&own](conditions::NameKey name) {
            return own.declared.contains(name);
          })) {
        scanned.state = LibraryFile::State::LeftOut;
      }
    }
  }
  return LibraryOrder(std::move(library)).run();
}

}  // namespace shaderd::server
