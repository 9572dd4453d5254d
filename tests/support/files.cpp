#include "tests/support/files.h"

#include <fstream>
#include <random>
#include <sstream>
#include <system_error>

namespace shaderd::test {

std::filesystem::path pathFromUtf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string readFile(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void writeFile(const std::filesystem::path& path, std::string_view content) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
}

TemporaryFolder::TemporaryFolder() {
  const std::filesystem::path parent = std::filesystem::canonical(std::filesystem::temp_directory_path());
  std::random_device random;
  do {
    path_ = parent / ("shaderd-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::write(std::string_view name, std::string_view content) const {
  writeFile(path_ / pathFromUtf8(name), content);
  return path_ / pathFromUtf8(name);
}

}  // namespace shaderd::test
