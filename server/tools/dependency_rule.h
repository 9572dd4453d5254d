// The dependency file that Make, Ninja and CMake read.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace shaderd::server {

/// Nothing, and a `problem`, if a path has a character that such a file cannot hold.
std::optional<std::string> dependencyRule(const std::string& target, std::span<const std::string> dependencies,
                                          std::string& problem);

}  // namespace shaderd::server
