#include "server/project/hosts/host_tables.h"

#include <gmock/gmock.h>

#include "frontend/support/words.h"
#include "server/project/hosts/readers.h"
#include "server/project/support/strings.h"

namespace shaderd::server {

TEST(HostTables, AreValidSettingsButForTheirOwnKeys) {
  for (const Host& host : allHosts()) {
    const std::string text(host.json);
    std::vector<std::string> objects = {text};
    for (const Host::Case& special : host.cases) {
      const SourceRange range = host.layerOf(special)->root.range;
      objects.push_back(text.substr(range.begin, range.length()));
    }
    for (const std::string& object : objects) {
      const auto layer = parseSettings(object);
      for (const SettingsProblem& problem : layer->problems) {
        const std::string key = object.substr(problem.range.begin + 1, problem.range.length() - 2);
        EXPECT_TRUE(isAmong(key, kHostTableKeys)) << host.name << ": " << problem.message;
      }
      const JsonNode* reader = layer->root.find("reader");
      EXPECT_TRUE(reader == nullptr || findReader(reader->text) != nullptr) << host.name;
    }
  }
}

TEST(HostTables, AreSkimmedPastWhatDetectionDoesNotNeed) {
  constexpr auto kKeys = std::to_array<std::string_view>({"kept", "inner"});
  const JsonNode root = skimJsonc(R"({"a": ["\"]", "\\", {"kept": 1}], // "}
                                      "kept": {"b": 2 /* , */, "inner": "x"}, "c": true})",
                                  kKeys);
  ASSERT_EQ(root.children.size(), 1);
  ASSERT_EQ(root.children[0].children.size(), 1);
  EXPECT_EQ(root.find("kept")->find("inner")->text, "x");
}

}  // namespace shaderd::server
