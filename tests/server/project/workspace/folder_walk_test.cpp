#include "server/project/files/folder_walk.h"

#include <gmock/gmock.h>

#include "tests/server/project/memory_workspace.h"

namespace shaderd::server {
namespace {

class LockedDisk : public MemoryDisk {
 public:
  bool canList(const std::string& folder) const override { return !folder.ends_with("locked"); }
  std::vector<FolderEntry> listFolder(const std::string& folder) const override {
    return canList(folder) ? MemoryDisk::listFolder(folder) : std::vector<FolderEntry>();
  }
};

TEST(FolderWalk, NamesTheFoldersThatItCannotReadUnlessTheyAreIgnored) {
  LockedDisk disk;
  for (const char* path : {"/p/a.frag", "/p/locked/b.frag", "/p/out/locked/c.frag"}) {
    disk.write(path, "");
  }
  disk.write("/p/.gitignore", "out/");
  EXPECT_THAT(listBelow(disk, "/p").shaders, testing::ElementsAre("/p/a.frag"));
  EXPECT_THAT(listBelow(disk, "/p").unreadableFolders, testing::ElementsAre("/p/locked"));
}

}  // namespace
}  // namespace shaderd::server
