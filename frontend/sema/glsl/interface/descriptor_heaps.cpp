#include "frontend/sema/glsl/interface/descriptor_heaps.h"

#include "frontend/diagnostics/codes/core.h"
#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/type_queries.h"

namespace shaderd::glsl {

bool isDescriptorInHeap(const WrittenQualifiers& written) {
  return written.find(LayoutRole::DescriptorHeap) != nullptr;
}

void checkHeapQualifiers(Checker& checker, const Entity& resource) {
  const WrittenQualifiers& written = resource.qualifiers;
  const LayoutEntry* heap = written.find(LayoutRole::DescriptorHeap);
  if (heap == nullptr) {
    for (const LayoutRole role : {LayoutRole::DescriptorStride, LayoutRole::HeapOffset}) {
      if (const LayoutEntry* entry = written.find(role); entry != nullptr && written.interface != Interface::Heap) {
        checker.report(diag::kGlslLayoutNeeds, entry->range, entry->row->name, "'descriptor_heap'");
      }
    }
    return;
  }
  for (const LayoutRole role : {LayoutRole::Set, LayoutRole::Binding, LayoutRole::PushConstant}) {
    refuse(checker, written.find(role), "a resource in a descriptor heap");
  }
  const Type& element = checker.types[checker.types.innermost(resource.type)];
  if (element.object == ObjectKind::CombinedSampler || !(element.isBlock() || isResource(element))) {
    refuse(checker, heap, "the type '" + checker.builder.word(resource.type) + "'");
  } else if (!checker.types[resource.type].isArray()) {
    refuse(checker, heap, "anything but an array");
  }
}

void checkHeapMember(Checker& checker, const Entity& heap, const Entity& member) {
  const auto isCombined = [](const Type& part) { return part.object == ObjectKind::CombinedSampler; };
  const auto isOtherDescriptor = [](const Type& part) {
    return part.isBlock() || (isResource(part) && part.object != ObjectKind::Sampler);
  };
  if (checker.types.contains(member.type, isCombined)) {
    checker.report(diag::kGlslInvalidContent, member.name.range, "a member of a heap", "a combined sampler");
  } else if (heap.qualifiers.isStoredAs("samplerheap") && checker.types.contains(member.type, isOtherDescriptor)) {
    checker.report(diag::kGlslInvalidContent, member.name.range, "a member of a sampler heap", "a buffer or an image");
  }
}

bool isInHeap(Checker& checker, const Qualifiers& variable) {
  return checker.program.findAttribute(variable.annotations, "descriptor_heap") != nullptr;
}

void attachHeapOffset(Checker& checker, const WrittenQualifiers& written, Decl& variable) {
  if (isDescriptorInHeap(written) && checker.types[variable.type].isUnsizedArray()) {
    recordFact(checker, fact::kRunTimeArray, variable.id, variable.nameRange);
  }
  const LayoutEntry* offset = written.find(LayoutRole::HeapOffset);
  if (offset == nullptr) {
    return;
  }
  const Expr value = checker[offset->expression];
  if (value.type != kIntType && value.type != kUintType) {
    checker.report(diag::kNotIntegerConstant, value.range, "'heap_offset'", value.type);
  } else {
    variable.body = &checker.body();
    variable.initializer = offset->expression;
  }
}

}  // namespace shaderd::glsl
