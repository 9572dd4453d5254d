#include "spirv/lower/types/implicit_lengths.h"

#include <algorithm>

namespace shaderd::spirv {

TypeId withImplicitLength(const Program& program, TypeId id, DeclId declaration, bool mayStayUnsized) {
  const Type& type = program.types[id];
  const std::uint32_t length = type.isUnsizedArray() && declaration ? program.implicitLength(declaration) : 0;
  if (!type.isUnsizedArray() || (length == 0 && mayStayUnsized)) {
    return id;
  }
  return program.types.array(type.element, std::max(length, 1U));
}

TypeId sizedBlock(const Program& program, TypeId id, Storage storage) {
  Type block = program.types[id];
  const bool isBuffer = storage == Storage::Buffer || storage == Storage::ShaderRecord;
  for (Field& field : block.fields) {
    if (!isBuffer || &field != &block.fields.back()) {
      field.type = withImplicitLength(program, field.type, field.declaration, false);
    }
  }
  return program.types.intern(std::move(block));
}

}  // namespace shaderd::spirv
