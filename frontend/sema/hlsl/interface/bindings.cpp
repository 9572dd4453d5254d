// What follows a colon in a declaration: semantics, `register` and `packoffset`.
#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <string>

#include "frontend/diagnostics/codes/hlsl.h"
#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/model/stage_names.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/hlsl/interface/attributes.h"
#include "frontend/sema/hlsl/interface/constant_registers.h"
#include "frontend/sema/hlsl/interface/register_classes.h"
#include "frontend/sema/hlsl/interface/semantic_table.h"
#include "frontend/sema/hlsl/interface/spelling.h"
#include "frontend/support/letter_case.h"

namespace shaderd::hlsl {
namespace {

constexpr int kComponentBytes = 4;
constexpr int kLastConstantRegister = 1 << 20;

/// The spelling of an argument that is one identifier; else nothing.
std::string_view wordOf(const Checker& checker, syntax::ExprId argument) {
  const syntax::Expr& source = checker.syntax()[argument];
  return checker.names[source.kind == syntax::ExprKind::Name ? checker.syntax().simpleName(source.path) : Name()];
}

/// The class of register that a declaration is bound to, or zero if any will do.
char neededRegisterClass(const Checker& checker, const InterfaceDraft& draft) {
  if (draft.declared.subject == Subject::Buffer) {
    return draft.qualifiers.storage == Storage::Buffer ? 't' : 'b';
  }
  return registerClassOf(checker.types[checker.types.innermost(draft.declared.type)], draft.qualifiers.storage);
}

/// Reads `t3` or `t3[2]` into `result`.
bool readRegisterNumber(Checker& checker, syntax::ExprId argument, Register& result) {
  const syntax::Expr& source = checker.syntax()[argument];
  const bool hasOffset = source.kind == syntax::ExprKind::Index && source.second;
  const NumberedWord word = splitTrailingNumber(wordOf(checker, hasOffset ? source.first : argument));
  if (word.stem.size() != 1) {
    return false;
  }
  result.registerClass = lowerCase(word.stem).front();
  result.index = word.number.value_or(0);
  if (hasOffset) {
    const ExprId offset = coerce(checker, checkExpression(checker, source.second), kIntType, "a register's offset");
    const std::int64_t value = integerConstant(checker, offset, "a register's offset").value_or(0);
    result.index += static_cast<int>(std::clamp<std::int64_t>(value, 0, kLastConstantRegister));
  }
  return std::string_view("bcistu").find(result.registerClass) != std::string_view::npos;
}

/// Whether a word before a register, as in `register(ps_5_0, t0)`, names the profile that is being compiled for.
bool isCurrentProfile(const Checker& checker, std::string_view word) {
  const std::string_view profile = namesOf(checker.stage()).profile;
  return checker.stage() != Stage::Any && !profile.empty() && word.starts_with(profile);
}

/// Nothing if it is wrong, or meant for another profile.
std::optional<Register> readRegister(Checker& checker, const syntax::Binding& binding) {
  std::span<const syntax::ExprId> arguments = checker.syntax()[binding.arguments];
  bool isMeant = true;
  if (arguments.size() > 1) {
    const std::string_view first = wordOf(checker, arguments.front());
    if (splitTrailingNumber(first).stem.size() > 1) {
      isMeant = isCurrentProfile(checker, first);
      arguments = arguments.subspan(1);
    }
  }
  Register result{.space = checker.options().targetsSpirv() ? checker.options().bindings.defaultSet : 0};
  bool isValid = !arguments.empty();
  if (isValid) {
    const NumberedWord last = splitTrailingNumber(wordOf(checker, arguments.back()));
    if (last.stem == "space" && last.number) {
      result.space = *last.number;
      arguments = arguments.first(arguments.size() - 1);
    }
    isValid = arguments.empty() || (arguments.size() == 1 && readRegisterNumber(checker, arguments.front(), result));
  }
  if (!isValid) {
    checker.report(diag::kHlslInvalidRegister, binding.range);
  }
  return isValid && isMeant ? std::optional(result) : std::nullopt;
}

bool isRegisterOfCurrentProfile(const Checker& checker, const syntax::Binding& binding) {
  const std::span<const syntax::ExprId> arguments = checker.syntax()[binding.arguments];
  return arguments.size() > 1 && isCurrentProfile(checker, wordOf(checker, arguments.front()));
}

/// A register for the current profile beats one for all, wherever it stands.
bool isOverridden(const Checker& checker, const syntax::Binding& binding, const InterfaceDraft& draft) {
  const auto isSpecific = std::bind_front(isRegisterOfCurrentProfile, std::cref(checker));
  return !isSpecific(binding) && std::ranges::any_of(checker.syntax()[draft.declared.bindings], isSpecific);
}

void checkRegisterClass(Checker& checker, const syntax::Binding& binding, const Register& given,
                        const InterfaceDraft& draft) {
  const bool isNumber = draft.declared.type && checker.types[checker.types.innermost(draft.declared.type)].isNumeric();
  const char needed = isNumber ? 'c' : neededRegisterClass(checker, draft);
  // Direct3D 9 had registers of their own for Booleans and integers.
  const bool isLegacy = isNumber && (given.registerClass == 'b' || given.registerClass == 'i');
  if (needed != 0 && given.registerClass != 0 && given.registerClass != needed && given.registerClass != 'c' &&
      !isLegacy) {
    checker.report(diag::kHlslWrongRegisterClass, binding.range, draft.declared.name.name, std::string(1, needed),
                   std::string(1, given.registerClass));
  } else if (isNumber && given.space != 0) {
    checker.report(diag::kHlslMisplacedBinding, binding.range, "a register space", "resources and buffers");
  }
}

void applyRegister(Checker& checker, const syntax::Binding& binding, InterfaceDraft& draft) {
  const Subject subject = draft.declared.subject;
  if (subject == Subject::Local || subject == Subject::Type || subject == Subject::Function ||
      subject == Subject::Field) {
    checker.report(diag::kHlslMisplacedBinding, binding.range, "'register'", "global variables and buffers");
    return;
  }
  const std::optional<Register> given = readRegister(checker, binding);
  if (!given || (subject != Subject::Global && subject != Subject::Buffer) || isOverridden(checker, binding, draft)) {
    return;
  }
  const char needed = neededRegisterClass(checker, draft);
  // For Vulkan the class only chooses the shift of the binding number.
  if (!checker.options().targetsSpirv()) {
    checkRegisterClass(checker, binding, *given, draft);
  }
  const std::optional<Register>& earlier = draft.annotations.hlslRegister;
  if (earlier && earlier->registerClass == given->registerClass &&
      (earlier->index != given->index || earlier->space != given->space)) {
    checker.report(diag::kHlslConflictingRegisters, binding.range, draft.declared.name.name);
  }
  if (given->registerClass == 'c' && needed == 0) {
    draft.annotations.offset = std::min(given->index, kLastConstantRegister) * kRegisterBytes;
  } else {
    draft.annotations.hlslRegister = given;
  }
}

/// The offset in bytes of `c1` or `c1.y`.
std::optional<int> readPackOffset(const Checker& checker, const syntax::Binding& binding) {
  if (binding.arguments.count != 1) {
    return std::nullopt;
  }
  syntax::ExprId argument = checker.syntax()[binding.arguments].front();
  std::size_t component = 0;
  if (const syntax::Expr& source = checker.syntax()[argument]; source.kind == syntax::ExprKind::Member) {
    const std::string& letter = checker.names[checker.syntax().simpleName(source.path)];
    component = letter.size() == 1 ? std::string_view("xyzwrgba").find(letter.front()) : std::string_view::npos;
    argument = source.first;
  }
  const NumberedWord word = splitTrailingNumber(wordOf(checker, argument));
  if (component == std::string_view::npos || !equalsIgnoringCase(word.stem, "c")) {
    return std::nullopt;
  }
  const int index = std::min(word.number.value_or(0), kLastConstantRegister);
  return index * kRegisterBytes + static_cast<int>(component % 4) * kComponentBytes;
}

void applyPackOffset(Checker& checker, const syntax::Binding& binding, InterfaceDraft& draft) {
  const Subject subject = draft.declared.subject;
  if (subject != Subject::BufferMember && (subject != Subject::Global || checker.openBlock.variable == nullptr)) {
    checker.report(diag::kHlslMisplacedBinding, binding.range, "'packoffset'", "members of constant buffers");
    return;
  }
  const std::optional<int> offset = readPackOffset(checker, binding);
  if (!offset) {
    checker.report(diag::kHlslInvalidPackOffset, binding.range);
    return;
  }
  if (subject == Subject::Global) {
    return;
  }
  const int start = *offset % kRegisterBytes;
  const Type& type = checker.types[draft.declared.type];
  if (start != 0 && (type.isStruct() || type.isArray())) {
    checker.report(diag::kHlslPackOffsetInsideRegister, binding.range, draft.declared.name.name);
  } else if (start != 0 &&
             start + packedSize(checker.program, draft.declared.type, draft.qualifiers) > kRegisterBytes) {
    checker.report(type.isMatrix() ? diag::kHlslPackOffsetInsideRegister : diag::kHlslPackOffsetStraddles,
                   binding.range, draft.declared.name.name);
  }
  draft.annotations.offset = offset;
}

void applySemantic(Checker& checker, const syntax::Binding& binding, InterfaceDraft& draft) {
  const Subject subject = draft.declared.subject;
  if (subject == Subject::Local || subject == Subject::Type) {
    checker.report(diag::kHlslMisplacedBinding, binding.range, "a semantic", "parameters, results, fields and globals");
    return;
  }
  const std::string& spelling = checker.names[binding.name.name];
  const NumberedWord word = splitTrailingNumber(spelling);
  if (equalsIgnoringCase(word.stem, "SV_Target") && word.number > kLastRenderTarget) {
    checker.report(diag::kHlslSemanticIndex, binding.range, spelling, kLastRenderTarget);
  }
  draft.annotations.semantic = binding.name.name;
}

}  // namespace

void applyBindings(Checker& checker, InterfaceDraft& draft) {
  for (const syntax::Binding& binding : checker.syntax()[draft.declared.bindings]) {
    if (!binding.name.name && draft.declared.subject != Subject::Field) {
      checker.report(diag::kHlslMisplacedBitField, binding.range);
    }
    if (!binding.name.name || &binding == draft.declared.widthBinding) {
      continue;
    }
    const std::string& word = checker.names[binding.name.name];
    if (!binding.hasArguments) {
      applySemantic(checker, binding, draft);
    } else if (equalsIgnoringCase(word, "register")) {
      applyRegister(checker, binding, draft);
    } else if (equalsIgnoringCase(word, "packoffset")) {
      applyPackOffset(checker, binding, draft);
    } else if (word == "read" || word == "write") {
      if (draft.declared.subject != Subject::Field) {
        checker.report(diag::kHlslMisplacedBinding, binding.range, "a payload's access qualifier", "fields");
      }
    } else {
      checker.report(diag::kHlslUnknownBinding, binding.range, word);
    }
  }
}

void checkBufferMembers(Checker& checker, TypeId block) {
  const std::vector<Field>& fields = checker.types[block].fields;
  for (const Overlap& overlap : findOverlaps(checker.program, fields)) {
    const Field& field = fields[overlap.later];
    checker.builder.report(diag::kHlslOverlappingMember, Site::nameOf(field.declaration), field.name,
                           fields[overlap.earlier].name);
  }
}

}  // namespace shaderd::hlsl
