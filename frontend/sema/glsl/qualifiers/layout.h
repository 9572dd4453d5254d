// Reading `layout(...)`, with the rules that the table of its qualifiers holds.
#pragma once

#include "frontend/sema/glsl/qualifiers/qualifiers.h"

namespace shaderd::glsl {

/// `written` already has its interface and placement.
void readLayout(Checker& checker, WrittenQualifiers& written, const syntax::Qualifier& layout);
/// The value of an entry as the operands of a decoration or an execution mode.
std::vector<ConstantId> operandsOf(Checker& checker, const LayoutEntry& entry);

}  // namespace shaderd::glsl
