// The work that an edit causes in the server, by its counters.
#include <gtest/gtest.h>

#include "server/ide/inspection/inspection.h"
#include "tests/server/project/memory_workspace.h"

namespace shaderd::server {

class Keystroke : public testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(Keystroke, InABodyCostsThatFunctionAlone) {
  const auto [path, entryPoint] = GetParam();
  std::string text;
  for (int number = 0; number < 200; ++number) {
    text += "float f" + std::to_string(number) + "(float x) {\n  return x;\n}\n";
  }
  const MemoryDisk disk;
  MemoryWorkspace workspace(disk);
  Document& document = workspace.prepared(workspace.open(path, text + entryPoint));
  workspace.finishJobs();
  const Unit* unit = &document.analysis().unit();

  const std::uint32_t offset = document.file().text.lineStart(301) + 2;
  workspace->beginEdits(document, 2);
  workspace->edit(document, offset, offset, "x += 1.0;\n");
  ASSERT_TRUE(workspace->prepare(document));
  EXPECT_FALSE(workspace.hasUnfinishedJobs());
  ASSERT_EQ(&document.analysis().unit(), unit);
  EXPECT_FALSE(unit->hasErrors());
  EXPECT_EQ(unit->work().declarationsChecked, 1U);
  EXPECT_FALSE(unit->work().ranUnitRules);
  EXPECT_EQ(document.file().markerTracker().linesScanned(), 2U);
}

TEST(Keystrokes, LeaveTheSearchForHazardsToThePause) {
  const MemoryDisk disk;
  MemoryWorkspace workspace(disk);
  Document& document = workspace.prepared(workspace.open("/work/a.frag", "void main() {}"));
  workspace.finishJobs();
  auto& inspection = document.state<Inspection>();
  const auto inspect = [&] {
    inspection.hazardsOf(workspace.prepared(document));
    inspection.start(*workspace, document, [](Inspection::News /*news*/) {});
    workspace.finishJobs();
  };
  workspace->jobs().setQuiet(false);
  for (const std::string bound : {"2.0", "3.0", "4.0"}) {
    workspace.replace(document, "void main() { gl_FragDepth = clamp(gl_FragCoord.z, " + bound + ", 1.0); }");
    inspect();
  }
  EXPECT_EQ(workspace.checkCount(), 0U);
  workspace->jobs().setQuiet(true);
  inspect();
  inspect();
  EXPECT_EQ(workspace.checkCount(), 1U);
  EXPECT_EQ(inspection.hazardsOf(document).size(), 1U);
}

TEST_P(Keystroke, InAnInactiveBranchCostsThatFunctionAloneInBothConfigurations) {
  const auto [path, entryPoint] = GetParam();
  std::string text;
  for (int number = 0; number < 200; ++number) {
    text += "float f" + std::to_string(number) + "(float x) {\n#ifdef FOG\n  x *= 2.0;\n#endif\n  return x;\n}\n";
  }
  const MemoryDisk disk;
  MemoryWorkspace workspace(disk);
  Document& document = workspace.prepared(workspace.open(path, text + entryPoint));
  workspace.finishJobs();

  const std::uint32_t offset = document.file().text.lineStart(602) + 2;
  for (const std::string_view typed : {"x = missing;", "x = absent;", "x += 1.0;"}) {
    workspace->beginEdits(document, document.version() + 1);
    workspace->edit(document, offset, offset, typed);
    ASSERT_TRUE(workspace->prepare(document));
    EXPECT_FALSE(document.findOtherReports().empty());
  }
  EXPECT_FALSE(workspace.hasUnfinishedJobs());
  const Unit* active = &document.analysis().unit();
  document.lookAt(offset);
  ASSERT_NE(&document.analysis().unit(), active);
  for (const Unit* unit : {active, &document.analysis().unit()}) {
    EXPECT_EQ(unit->work().declarationsChecked, 1U);
    EXPECT_EQ(unit->work().itemsReused, 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(BothLanguages, Keystroke,
                         testing::Values(std::pair("/work/a.frag", "void main() {}"),
                                         std::pair("/work/a.hlsl", "float4 shade() : SV_Target { return 0; }")));

}  // namespace shaderd::server
