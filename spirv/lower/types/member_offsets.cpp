#include "spirv/lower/types/member_offsets.h"

#include <algorithm>
#include <climits>

namespace shaderd::spirv {
namespace {

/// What a value takes up. Only a column-major matrix includes the padding at its end.
struct Footprint {
  std::uint64_t size = 0;
  std::uint32_t scalarBytes = 1;
};

Footprint footprintOf(Context& context, TypeId id, Layout layout) {
  constexpr std::uint64_t kTooLarge = std::uint64_t{UINT32_MAX} + 1;
  Layouts& layouts = context.types.layouts();
  const Type& type = context[id];
  Footprint whole;
  if (type.isStruct()) {
    const StructLayout& slots = layouts.structOf(id, layout);
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      const Field& field = type.fields[index];
      const Footprint part = footprintOf(context, field.type, layout.within(field.qualifiers));
      whole = {std::max(whole.size, slots.fields[index].offset + part.size),
               std::max(whole.scalarBytes, part.scalarBytes)};
    }
    return whole;
  }
  const Extent extent = layouts.extentOf(id, layout);
  if (type.isArray()) {
    whole = footprintOf(context, type.element, layout);
    whole.size = std::min(std::uint64_t{std::max(type.count, 1U) - 1} * extent.stride + whole.size, kTooLarge);
    return whole;
  }
  if (!type.isNumeric()) {
    return {extent.size};
  }
  const std::uint32_t bytes = std::max<std::uint32_t>(widthOf(type.scalar) / CHAR_BIT, 1);
  if (isTrueMatrix(context.program.types, type) && !layout.isRowMajor) {
    return {std::uint64_t{type.count} * extent.stride, bytes};
  }
  const std::uint32_t vectors = extent.stride != 0 ? (extent.size + extent.stride - 1) / extent.stride : 1;
  return {(vectors - 1) * extent.stride + type.componentCount / vectors * bytes, bytes};
}

}  // namespace

void checkMemberOffsets(Context& context, TypeId structure, Layout layout) {
  const std::vector<Field>& fields = context[structure].fields;
  const std::vector<FieldSlot>& slots = context.types.layouts().structOf(structure, layout).fields;
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (slots[index].member != FieldSlot::kNoMember && slots[index].firstBit == 0) {
      order.push_back(index);
    }
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return slots[index].offset; });
  std::uint64_t end = 0;
  for (const std::size_t index : order) {
    const Field& field = fields[index];
    const Footprint footprint = footprintOf(context, field.type, layout.within(field.qualifiers));
    const std::uint64_t offset = slots[index].offset;
    std::string_view fault;
    if (offset + footprint.size > UINT32_MAX) {
      fault = "ends more than 4 GiB into its buffer";
    } else if (offset < end) {
      fault = "overlaps another member, or the padding of a matrix";
    } else if (offset % footprint.scalarBytes != 0) {
      fault = "has an offset that is no multiple of the size of its scalars";
    }
    if (!fault.empty()) {
      const OriginScope origin(
          context, field.declaration ? context.originOf(context.program[field.declaration]) : context.module.origin());
      context.unsupported(std::string("'").append(context.text(field.name)).append("', which ").append(fault));
      return;
    }
    end = offset + footprint.size;
  }
}

}  // namespace shaderd::spirv
