// Types, values and declarations in the words of the user's language.
#pragma once

#include <string>

#include "frontend/model/program.h"

namespace shaderd {

std::string describeType(const Program& program, TypeId type);
/// With an array's dimensions after the name: "float weights[4]".
std::string describeTyped(const Program& program, TypeId type, std::string_view name);
/// Long values are cut short.
std::string describeConstant(const Program& program, ConstantId constant);
/// The keywords that go before a type, each followed by a space.
std::string describeQualifiers(const Program& program, const Qualifiers& qualifiers);
/// "vec3 shade(Surface s, out float weight)"
std::string describeSignature(const Program& program, const Decl& function);

}  // namespace shaderd
