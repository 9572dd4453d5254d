#include "spirv/glsl/blocks.h"

#include <algorithm>
#include <vector>

#include "frontend/model/buffer_layouts.h"
#include "spirv/lower/places/globals.h"
#include "spirv/lower/types/implicit_lengths.h"

namespace shaderd::spirv {
namespace {

/// A block of built-ins leaves out the unused members that would need more capabilities, and any that are no built-ins.
std::vector<bool> findOmittedMembers(const Program& program, TypeId block) {
  const std::vector<Field>& fields = program.types[block].fields;
  const auto isBuiltIn = [&](const Field& field) { return builtInOf(program, field.qualifiers).has_value(); };
  if (std::ranges::none_of(fields, isBuiltIn)) {
    return {};
  }
  std::vector<bool> isOmitted;
  for (const Field& field : fields) {
    const std::optional<BuiltIn> builtIn = builtInOf(program, field.qualifiers);
    const bool isOrdinary = builtIn && (*builtIn <= BuiltIn::CullDistance || isOmitted.empty());
    isOmitted.push_back(!isOrdinary);
  }
  for (const auto& item : program.items) {
    for (const auto& body : item->bodies) {
      for (const Expr& expression : body->expressions) {
        if (expression.kind == ExprKind::Member && (*body)[body->operandsOf(expression)[0]].type == block) {
          isOmitted[expression.detail] = !isBuiltIn(fields[expression.detail]);
        }
      }
    }
  }
  return isOmitted;
}

void decorateBlockMember(Context& context, Decorated member, const Field& field, StorageClass storage) {
  const OriginScope origin(
      context, field.declaration ? context.originOf(context.program[field.declaration]) : context.module.origin());
  if (const std::optional<BuiltIn> builtIn = builtInOf(context.program, field.qualifiers)) {
    decorate(context, member, Decoration::BuiltIn, {*builtIn});
  }
  QualifierFlags flags = field.qualifiers.flags.without({Qualifier::PerVertex});
  if (isInvariantByPragma(context, storage)) {
    flags.set(Qualifier::Invariant);
  }
  decorateQualifiers(context, member, flags);
  if (storage == StorageClass::Input || storage == StorageClass::Output) {
    const Annotations& annotations = context.program.annotationsOf(field.qualifiers);
    decorateIfSet(context, member, Decoration::Location, annotations.location);
    decorateIfSet(context, member, Decoration::Component, annotations.component);
    decorateIfSet(context, member, Decoration::Offset, annotations.xfbOffset);
  }
}

}  // namespace

std::optional<BuiltIn> builtInOf(const Program& program, const Qualifiers& qualifiers) {
  return findByName<BuiltIn>(program.names[program.annotationsOf(qualifiers).builtIn]);
}

SpvId addBlock(Context& context, TypeId type, const Qualifiers& qualifiers, StorageClass storage) {
  const Program& program = context.program;
  const SpvId block = context.types.addStruct(
      sizedBlock(program, type, qualifiers.storage), blockLayout(program, qualifiers),
      context.askOfWholeProgram([&program, type] { return findOmittedMembers(program, type); }));

  context.module.decorate(block, storage == StorageClass::StorageBuffer ? Decoration::BufferBlock : Decoration::Block);
  const std::vector<Field>& fields = context[type].fields;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (const Word member = context.types.slotsOf(block)->fields[index].member; member != FieldSlot::kNoMember) {
      decorateBlockMember(context, {block, member}, fields[index], storage);
    }
  }
  return block;
}

}  // namespace shaderd::spirv
