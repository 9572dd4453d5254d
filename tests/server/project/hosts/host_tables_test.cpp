#include "server/project/hosts/host_tables.h"

#include <gmock/gmock.h>
#include <climits>
#include <utility>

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

TEST(HostTables, AgreeWithTheRowsThatTheBuildMadeOfThem) {
  int lastPriority = INT_MAX;
  for (const Host& host : allHosts()) {
    const JsonNode& root = host.layer()->root;
    const auto countUnder = [&root](std::string_view key) {
      return root.find(key) != nullptr ? root.find(key)->children.size() : 0;
    };
    EXPECT_EQ(host.detect.size(), countUnder("detect")) << host.name;
    EXPECT_EQ(host.cases.size(), countUnder("cases")) << host.name;
    const int priority = root.find("priority") != nullptr ? std::stoi(root.find("priority")->text) : 0;
    EXPECT_LE(priority, std::exchange(lastPriority, priority)) << host.name;
  }
  EXPECT_EQ(findHost("unity")->detect.back().markers,
            std::vector{std::string_view("ProjectSettings/ProjectVersion.txt")});
}

}  // namespace shaderd::server
