// A folder in which tests run the executable's commands.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "tests/end_to_end/client.h"
#include "tests/support/process.h"

namespace shaderd::test {

class CommandFixture : public testing::Test {
 protected:
  ProcessResult shaderd(std::vector<std::string> words, std::string_view input = {}) const {
    words.insert(words.begin(), shaderdPath());
    return runProcess(words, folder.path(), input);
  }

  /// What a command prints that has to succeed.
  std::string outputOf(std::vector<std::string> words, std::string_view input = {}) const {
    const ProcessResult result = shaderd(std::move(words), input);
    EXPECT_EQ(result.status, 0) << result.errors << result.output;
    return result.output;
  }

  /// What the command says on refusing.
  std::string refusal(std::vector<std::string> words) const {
    const ProcessResult result = shaderd(std::move(words));
    EXPECT_EQ(result.status, 2);
    return result.errors;
  }

  std::string contentOf(std::string_view name) const { return readFile(folder.path() / pathFromUtf8(name)); }

  TemporaryFolder folder;
};

}  // namespace shaderd::test
