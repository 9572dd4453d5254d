// The work that searches, file events and open documents cause, by its counters.
#include <gmock/gmock.h>

#include "server/ide/fixes/quick_fixes.h"
#include "server/ide/navigation/references.h"
#include "server/ide/navigation/rename.h"
#include "tests/server/project/memory_workspace.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kUserCount = 12;
constexpr std::string_view kUser = "#version 450\n#include \"noise.glsl\"\nvoid main() { noise(1.0); }\n";

MemoryDisk diskWithUsersOfNoise() {
  MemoryDisk disk;
  std::string header = "float noise(float x) { return x; }\n";
  for (int number = 0; number < 50; ++number) {
    header += "float other" + std::to_string(number) + "() { return 1.0; }\n";
  }
  disk.write("/work/noise.glsl", header);
  disk.write("/work/plain.frag", "#version 450\nvoid main() { noise(1.0); }\n");
  for (std::size_t number = 0; number < kUserCount; ++number) {
    disk.write("/work/" + std::to_string(number) + ".frag", std::string(kUser));
  }
  return disk;
}

class WorkspaceWork : public testing::Test {
 protected:
  static std::uint32_t callIn(const Document& document) {
    return static_cast<std::uint32_t>(document.file().text.all().find("noise("));
  }

  std::shared_ptr<ReferenceSearch> searchFrom(Document& document) {
    const Occurrence name =
        occurrenceAt(workspace.prepared(document).program(), document.file(), callIn(document)).value();
    return std::make_shared<ReferenceSearch>(*workspace, document, name, false);
  }

  std::size_t countCalls(Document& document) {
    return workspace.search([&] { return searchFrom(document); })->places().size();
  }

  MemoryDisk disk = diskWithUsersOfNoise();
  MemoryWorkspace workspace{disk};
};

TEST_F(WorkspaceWork, ASearchChecksEachReaderOnceAndThenOnlyWhatChanged) {
  Document& document = workspace.open("/work/0.frag");
  EXPECT_EQ(countCalls(document), kUserCount);
  EXPECT_EQ(workspace.checkCount(), kUserCount - 1);

  workspace.replace(document, std::string(kUser) + "void more() { noise(2.0); }\n");
  EXPECT_EQ(countCalls(document), kUserCount + 1);
  EXPECT_EQ(workspace.checkCount(), kUserCount - 1);

  disk.write("/work/1.frag", "#version 450\n#include \"noise.glsl\"\nvoid main() {}\n");
  disk.remove("/work/2.frag");
  workspace->noteFileEvents({"/work/1.frag", "/work/2.frag"});
  EXPECT_EQ(countCalls(document), kUserCount - 1);
  EXPECT_EQ(workspace.checkCount(), kUserCount);
}

TEST_F(WorkspaceWork, AnUnrelatedFileStartsNoJob) {
  workspace.prepared(workspace.open("/work/noise.glsl"));
  workspace.finishJobs();
  const std::uint64_t revision = workspace->revision();
  disk.write("/work/main.o", "object");
  workspace->noteFileEvents({"/work/main.o"});
  EXPECT_FALSE(workspace.hasUnfinishedJobs());
  EXPECT_EQ(workspace->revision(), revision);
}

TEST_F(WorkspaceWork, ManyOpenShadersShareAFewUnitsAndTheirHeaders) {
  workspace.finishJobs();
  for (std::size_t number = 0; number < kUserCount; ++number) {
    const Document& document = workspace.prepared(workspace.open("/work/" + std::to_string(number) + ".frag"));
    if (number >= Workspace::kMaxLiveDocuments) {
      EXPECT_LE(document.analysis().unit().work().declarationsChecked, 1U);
    }
  }
  EXPECT_EQ(workspace->liveAnalyses().size(), Workspace::kMaxLiveDocuments);
}

TEST_F(WorkspaceWork, OpenShadersShareTheCheckOfTheirPreviousStages) {
  workspace.finishJobs();
  const auto checkStageBefore = [this](const std::string& path, const std::string& previous) -> const Analysis& {
    return workspace.prepared(workspace.open(path))
        .previousStage()
        .check(workspace->project(), workspace->project().files().find(previous).file);
  };
  EXPECT_GT(checkStageBefore("/work/0.frag", "/work/1.frag").unit().work().declarationsChecked, 50U);
  EXPECT_LE(checkStageBefore("/work/2.frag", "/work/3.frag").unit().work().declarationsChecked, 1U);
}

TEST_F(WorkspaceWork, AnAbandonedSearchChecksNothingAndIsNotAnswered) {
  bool isAbandoned = false;
  bool isRetried = false;
  workspace->search({.search = searchFrom(workspace.open("/work/0.frag")),
                     .answer = [](const std::exception_ptr& /*failure*/) { ADD_FAILURE() << "answered"; },
                     .retry = [&] { isRetried = true; },
                     .isAbandoned = [&] { return isAbandoned; }});
  isAbandoned = true;
  workspace->jobs().dropAbandoned();
  EXPECT_TRUE(isRetried);
  EXPECT_EQ(workspace.checkCount(), 0U);
}

TEST_F(WorkspaceWork, ARenameSeesChangedAndNewFilesThatNobodyReported) {
  Document& document = workspace.open("/work/0.frag");
  EXPECT_EQ(countCalls(document), kUserCount);
  disk.write("/work/1.frag", "// A new line.\n" + std::string(kUser));
  disk.write("/work/new/late.frag", "#version 450\n#include \"../noise.glsl\"\nvoid main() { noise(1.0); }\n");
  const std::vector<Location> edits =
      workspace
          .search(
              [&] { return std::make_shared<RenameSearch>(workspace.prepared(document), callIn(document), "grain"); })
          ->places();
  EXPECT_EQ(edits.size(), kUserCount + 2);
  for (const Location& place : edits) {
    std::string problem;
    EXPECT_EQ(disk.readText(place.file->path, problem).value().substr(place.begin, 6), "noise(") << place.file->path;
  }
}

TEST_F(WorkspaceWork, AMissingIncludeCostsOneCheck) {
  Document& document = workspace.open("/work/plain.frag");
  const std::vector<QuickFix> fixes =
      workspace
          .search([&] {
            return std::make_shared<QuickFixSearch>(workspace.prepared(document),
                                                    Location{&document.file(), callIn(document), callIn(document)});
          })
          ->fixes();
  EXPECT_THAT(fixes, testing::Contains(testing::Field(&QuickFix::title, "Add '#include \"noise.glsl\"'")));
  EXPECT_EQ(workspace.checkCount(), 1U);
}

TEST_F(WorkspaceWork, FindsTheHeadersOfTheNewestUnityEditor) {
  for (const std::string year : {"2021", "2022"}) {
    const std::string folder = "/Applications/Unity/Hub/Editor/" + year + ".3.1f1/Unity.app/Contents/CGIncludes/";
    disk.write(folder + "UnityCG.cginc", "float madeIn" + year + ";");
    disk.write(folder + "HLSLSupport.cginc", "");
    disk.write(folder + "UnityShaderVariables.cginc", "");
  }
  const Document& document = workspace.prepared(
      workspace.open("/work/a.cginc", "#include \"UnityCG.cginc\"\nfloat f() { return madeIn2022; }"));
  EXPECT_THAT(document.analysis().diagnostics(), testing::IsEmpty());
}

}  // namespace
}  // namespace shaderd::server
