#include "frontend/sema/glsl/qualifiers/layout.h"

#include <algorithm>
#include <bit>

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/core/expressions.h"
#include "frontend/sema/glsl/portability/glslang.h"
#include "frontend/sema/glsl/tables/features.h"

namespace shaderd::glsl {
namespace {

struct NumberedAnnotation {
  LayoutRole role;
  std::optional<int> Annotations::*member;
};

constexpr NumberedAnnotation kNumberedAnnotations[] = {
    {LayoutRole::Location, &Annotations::location},
    {LayoutRole::Component, &Annotations::component},
    {LayoutRole::Index, &Annotations::index},
    {LayoutRole::Set, &Annotations::set},
    {LayoutRole::Binding, &Annotations::binding},
    {LayoutRole::Offset, &Annotations::offset},
    {LayoutRole::Align, &Annotations::align},
    {LayoutRole::InputAttachmentIndex, &Annotations::inputAttachmentIndex},
    {LayoutRole::ConstantId, &Annotations::specializationId},
    {LayoutRole::Stream, &Annotations::stream},
    {LayoutRole::XfbBuffer, &Annotations::xfbBuffer},
    {LayoutRole::XfbOffset, &Annotations::xfbOffset},
    {LayoutRole::XfbStride, &Annotations::xfbStride},
    {LayoutRole::ReferenceAlignment, &Annotations::referenceAlignment},
};

/// The row that fits best, so that an error is about the least of what is wrong.
const LayoutQualifier& chooseRow(Checker& checker, std::span<const LayoutQualifier> rows,
                                 const WrittenQualifiers& written) {
  const auto fitness = [&](const LayoutQualifier& row) {
    const bool fitsStage = checker.has(only(row.availability.stages));
    return (row.interfaces.has(written.interface) ? 4 : 0) + (fitsStage ? 2 : 0) +
           (row.placements.has(written.placement) ? 1 : 0);
  };
  return *std::ranges::max_element(rows, {}, fitness);
}

std::string describeRange(const ValueRange& range) {
  if (range.isPowerOfTwo) {
    return "a power of two";
  }
  if (range.maximum == INT_MAX) {
    return "at least " + std::to_string(range.minimum);
  }
  return "between " + std::to_string(range.minimum) + " and " + std::to_string(range.maximum);
}

bool readValue(Checker& checker, LayoutEntry& entry, syntax::ExprId source) {
  entry.expression = checkExpression(checker, source);
  const Expr value = checker[entry.expression];
  if (value.isError() || entry.row->role == LayoutRole::HeapOffset) {
    return !value.isError();
  }
  if (checker.syntax()[source].kind != syntax::ExprKind::Number && value.constant &&
      !checker.options().targetsSpirv()) {
    checker.require(feature::kEnhancedLayouts, value.range, "an expression as a layout's value");
  }
  const std::string name = "'" + std::string(entry.row->name) + "'";
  const std::optional<std::int64_t> number = integerConstant(checker, entry.expression, name);
  if (!number) {
    return false;
  }
  const ValueRange& range = *entry.row->value;
  if (*number < range.minimum || *number > range.maximum ||
      (range.isPowerOfTwo && !std::has_single_bit(static_cast<std::uint64_t>(*number)))) {
    checker.report(diag::kGlslLayoutValue, value.range, entry.row->name, describeRange(range), *number);
    return false;
  }
  entry.value = static_cast<int>(*number);
  return true;
}

void applyEntry(Checker& checker, WrittenQualifiers& written, const LayoutEntry& entry) {
  const LayoutQualifier& row = *entry.row;
  Annotations& annotations = written.annotations;
  const auto numbered = std::ranges::find(kNumberedAnnotations, row.role, &NumberedAnnotation::role);
  if (numbered != std::end(kNumberedAnnotations)) {
    annotations.*numbered->member = entry.value;
    return;
  }
  switch (row.role) {
    case LayoutRole::Packing:
      annotations.packing = static_cast<Packing>(row.detail);
      break;
    case LayoutRole::MatrixOrder:
      written.flags.set(Qualifier::RowMajor, row.detail != 0);
      written.flags.set(Qualifier::ColumnMajor, row.detail == 0);
      break;
    case LayoutRole::Format:
      annotations.imageFormat = checker.names.intern(row.spirv);
      break;
    case LayoutRole::PushConstant:
      written.storage = Storage::PushConstant;
      break;
    case LayoutRole::ShaderRecord:
      written.storage = Storage::ShaderRecord;
      break;
    case LayoutRole::TileAttachment:
      written.storage = Storage::Other;
      annotations.spirv.push_back({SpirvAnnotation::Kind::StorageClass, checker.names.intern("TileAttachmentQCOM")});
      break;
    case LayoutRole::Decoration:
      annotations.spirv.push_back({.kind = SpirvAnnotation::Kind::Decoration,
                                   .name = checker.names.intern(row.spirv),
                                   .operands = operandsOf(checker, entry)});
      break;
    case LayoutRole::DescriptorHeap:
    case LayoutRole::DescriptorStride:
    case LayoutRole::DescriptorSize:
      annotations.attributes.push_back({checker.names.intern(row.name), operandsOf(checker, entry)});
      break;
    default:
      // The rest belongs to the declaration or to the shader, not to the variable.
      break;
  }
}

void readEntry(Checker& checker, WrittenQualifiers& written, const syntax::Argument& argument) {
  const syntax::Identifier& name = argument.name;
  if (!name.name) {
    if (argument.value && checker.syntax()[argument.value].kind != syntax::ExprKind::Error) {
      checker.report(diag::kGlslQualifierArguments, checker.syntax()[argument.value].range, "layout", "names");
    }
    return;
  }
  const std::span<const LayoutQualifier> rows = findLayoutQualifier(checker.names[name.name]);
  if (rows.empty()) {
    checker.report(diag::kGlslUnknownLayout, name.range, name.name);
    return;
  }
  LayoutEntry entry{&chooseRow(checker, rows, written), name.range};
  const LayoutQualifier& row = *entry.row;
  if (row.value.has_value() != static_cast<bool>(argument.value)) {
    checker.report(row.value ? diag::kGlslLayoutNeedsValue : diag::kGlslLayoutTakesNoValue, name.range, name.name);
    return;
  }
  if (argument.value && !readValue(checker, entry, argument.value)) {
    return;
  }
  if (!row.interfaces.has(written.interface) || !row.placements.has(written.placement)) {
    refuse(checker, &entry, describeSite(written.interface, written.placement));
    return;
  }
  // SPIR-V needs these numbers, so every version that it is made from has them.
  const bool isImplied =
      checker.options().targetsSpirv() && (row.role == LayoutRole::Location || row.role == LayoutRole::Binding);
  if (!isImplied && !checker.require(row.availability, name.range, name.name) &&
      !checker.has(onApis(row.availability.apis, only(row.availability.stages)))) {
    return;
  }
  warnOfGlslangLayout(checker, written, entry);
  applyEntry(checker, written, entry);
  written.layout.push_back(entry);
}

}  // namespace

void readLayout(Checker& checker, WrittenQualifiers& written, const syntax::Qualifier& layout) {
  if (!layout.hasArguments) {
    checker.report(diag::kGlslQualifierArguments, layout.keyword.range, "layout", "a list in parentheses");
  }
  for (const syntax::Argument& argument : checker.syntax()[layout.arguments]) {
    const std::size_t kept = written.layout.size();
    readEntry(checker, written, argument);
    written.hasRefusedLayout = written.hasRefusedLayout || written.layout.size() == kept;
  }
}

std::vector<ConstantId> operandsOf(Checker& checker, const LayoutEntry& entry) {
  if (!entry.row->value) {
    return {};
  }
  return {checker.constants.integer(entry.value, Scalar::Uint)};
}

}  // namespace shaderd::glsl
