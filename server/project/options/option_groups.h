// The parts of `compilerOptions` that have files of their own.
#pragma once

#include <string>
#include <string_view>

#include "server/project/options/compiler_arguments.h"

namespace shaderd::server {

/// The options that decide the sets and bindings of resources.
OptionTable bindingOptions(CompilerArguments& arguments);
/// The options that change the rules of one language.
OptionTable dialectOptions(CompilerArguments& arguments);
/// The options that change the rest of the module.
OptionTable moduleOptions(CompilerArguments& arguments);

/// What is wrong with a value, or nothing.
inline std::string unless(bool isValid, std::string_view value, std::string_view expected) {
  return isValid ? "" : "'" + std::string(value) + "' is not " + std::string(expected);
}

}  // namespace shaderd::server
