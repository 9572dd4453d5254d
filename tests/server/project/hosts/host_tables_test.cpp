#include "server/project/hosts/host_tables.h"

#include <gmock/gmock.h>

#include "frontend/support/words.h"
#include "server/project/hosts/readers.h"
#include "server/project/support/strings.h"
#include "tests/support/files.h"

namespace shaderd::server {

TEST(HostTables, AreValidSettingsButForTheirOwnKeys) {
  for (const Host& host : allHosts()) {
    const std::string text =
        test::readFile(SHADERD_TESTS_DIR "/../server/project/hosts/tables/" + std::string(host.name) + ".json");
    std::vector<std::string> objects = {text};
    for (const Host::Case& special : host.cases) {
      objects.push_back(text.substr(special.layer->root.range.begin, special.layer->root.range.length()));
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

}  // namespace shaderd::server
