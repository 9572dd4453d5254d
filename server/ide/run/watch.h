// Evaluates a debugger's watches and conditions.
//
// A variable or a part of one is looked up. For anything else, each such *path* becomes a uniform of a small shader
// that computes the expression, and that is compiled and run. So it means just what it would in the source.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "server/ide/run/value.h"
#include "spirv/compile.h"

namespace shaderd::server {

class Watcher {
 public:
  /// `program` decides the language of the expressions.
  explicit Watcher(const Program& program) : program_(program) {}

  /// Of variables with one name, the first counts. Throws a `Refusal` that says what is wrong with the expression.
  Value evaluate(std::string_view expression, std::span<const Variable> variables);

 private:
  /// Takes members and indices off `rest`, until they lead to numbers.
  Value followPath(Value value, std::string_view& rest, std::span<const Variable> variables);
  const spirv::Intermediate& compile(const std::string& declarations, const std::string& expression);

  const Program& program_;
  int depth_ = 0;
  /// By their text.
  std::map<std::string, spirv::Intermediate> shaders_;
};

}  // namespace shaderd::server
