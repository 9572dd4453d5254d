#include "frontend/sema/glsl/interface/feedback.h"

#include <algorithm>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/glsl/facts.h"
#include "frontend/sema/glsl/interface/stage_layout.h"
#include "frontend/sema/glsl/qualifiers/defaults.h"
#include "frontend/sema/glsl/tables/limits.h"
#include "frontend/sema/glsl/type_queries.h"
#include "frontend/support/round_up.h"

namespace shaderd::glsl {
namespace {

constexpr std::int64_t kMaxCapturedBytes = 4 * limit::kFeedbackComponents;

/// What a captured value aligns to: its widest scalar.
std::int64_t captureAlignment(const TypeTable& types, TypeId type) {
  for (const unsigned width : {64U, 32U, 16U}) {
    if (holdsScalar(types, type, [width](Scalar scalar) { return widthOf(scalar) == width; })) {
      return width / 8;
    }
  }
  return 1;
}

/// Saturates far beyond any buffer's size.
std::int64_t captureSize(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  std::int64_t size = 0;
  if (type.isArray()) {
    size = type.count * captureSize(types, type.element);
  } else if (type.isNumeric()) {
    size = std::int64_t{type.componentCount} * widthOf(type.scalar) / 8;
  }
  for (const Field& field : type.fields) {
    size = roundUp(size, captureAlignment(types, field.type)) + captureSize(types, field.type);
  }
  return std::min<std::int64_t>(roundUp(size, captureAlignment(types, id)), INT16_MAX);
}

int currentBuffer(Checker& checker, const WrittenQualifiers& written) {
  return written.annotations.xfbBuffer.value_or(
      static_cast<int>(fileDefault(checker, "default xfb buffer").value_or(0)));
}

void declareStride(Checker& checker, const WrittenQualifiers& written, int buffer) {
  const LayoutEntry* stride = written.find(LayoutRole::XfbStride);
  if (stride == nullptr) {
    return;
  }
  const auto value = static_cast<std::uint64_t>(stride->value);
  if (checker.builder.state("xfb stride", buffer).value_or(value) != value) {
    checker.report(diag::kGlslLayoutConflict, stride->range, "xfb_stride", "this buffer's stride");
    return;
  }
  checker.builder.setState(value, "xfb stride", buffer);
  recordFact(checker, fact::kFeedbackStride, {}, stride->range,
             std::int64_t{buffer} << 32 | static_cast<std::uint32_t>(value));
}

void claimBytes(Checker& checker, const Entity& output, int buffer, int offset) {
  const SourceRange range = output.name.range;
  const std::int64_t alignment = captureAlignment(checker.types, output.type);
  if (offset % alignment != 0) {
    checker.report(diag::kGlslLayoutValue, range, "xfb_offset", "a multiple of " + std::to_string(alignment), offset);
  }
  if (holdsUnsizedArray(checker.types, output.type)) {
    checker.report(diag::kGlslUnsizedUse, range, "captured");
  }
  const std::optional<int> stride = output.qualifiers.annotations.xfbStride;
  if (stride && offset + captureSize(checker.types, output.type) > *stride) {
    checker.report(diag::kGlslLayoutNeeds, range, "xfb_offset", "room for the output within the buffer's stride");
  }
  const std::int64_t end = std::min(offset + captureSize(checker.types, output.type), offset + kMaxCapturedBytes);
  for (std::int64_t at = offset; at < end; at += 2) {
    if (checker.builder.state("xfb offset", buffer, at / 2)) {
      checker.report(diag::kGlslOverlap, range, "the transform feedback offset", at);
      return;
    }
    checker.builder.setState(1, "xfb offset", buffer, at / 2);
  }
}

void capture(Checker& checker, Entity& output, int buffer) {
  Annotations& annotations = output.qualifiers.annotations;
  annotations.xfbBuffer = buffer;
  if (const std::optional<std::uint64_t> stride = checker.builder.state("xfb stride", buffer)) {
    annotations.xfbStride = static_cast<int>(*stride);
  }
}

bool mentionsFeedback(const Entity& output) {
  const Annotations& annotations = output.qualifiers.annotations;
  return annotations.xfbBuffer || annotations.xfbOffset || annotations.xfbStride;
}

void resolveStream(Checker& checker, Entity& output, std::span<Entity> members) {
  std::optional<int>& stream = output.qualifiers.annotations.stream;
  if (const std::optional<std::uint64_t> inherited = checker.builder.state("default stream"); inherited && !stream) {
    stream = static_cast<int>(*inherited);
  }
  for (Entity& member : members) {
    const LayoutEntry* own = member.qualifiers.find(LayoutRole::Stream);
    if (own != nullptr && own->value != stream.value_or(0)) {
      checker.report(diag::kGlslLayoutConflict, own->range, "stream", "the block's stream");
    }
    member.qualifiers.annotations.stream = stream;
  }
}

}  // namespace

void resolveFeedback(Checker& checker, Entity& output, std::span<Entity> members) {
  if (output.qualifiers.interface != Interface::Output) {
    return;
  }
  if (checker.stage() == Stage::Geometry) {
    resolveStream(checker, output, members);
  }
  if (!mentionsFeedback(output) && std::ranges::none_of(members, mentionsFeedback)) {
    return;
  }
  declareMode(checker, "Xfb");
  const int buffer = currentBuffer(checker, output.qualifiers);
  declareStride(checker, output.qualifiers, buffer);
  for (const Entity& member : members) {
    const LayoutEntry* own = member.qualifiers.find(LayoutRole::XfbBuffer);
    if (own != nullptr && own->value != buffer) {
      checker.report(diag::kGlslLayoutConflict, own->range, "xfb_buffer", "the block's buffer");
    }
    declareStride(checker, member.qualifiers, buffer);
  }
  capture(checker, output, buffer);
  std::optional<int>& start = output.qualifiers.annotations.xfbOffset;
  if (members.empty()) {
    if (start) {
      claimBytes(checker, output, buffer, *start);
    }
    return;
  }
  std::int64_t next = start.value_or(0);
  for (Entity& member : members) {
    std::optional<int>& offset = member.qualifiers.annotations.xfbOffset;
    if (start && !offset) {
      const bool isFirst = &member == &members.front();
      offset = static_cast<int>(std::min<std::int64_t>(
          isFirst ? next : roundUp(next, captureAlignment(checker.types, member.type)), INT32_MAX));
    }
    if (offset) {
      capture(checker, member, buffer);
      claimBytes(checker, member, buffer, *offset);
      next = *offset + captureSize(checker.types, member.type);
    }
  }
  start.reset();
}

void setFeedbackDefaults(Checker& checker, const WrittenQualifiers& written) {
  const Annotations& annotations = written.annotations;
  if (annotations.stream) {
    checker.builder.setState(*annotations.stream, "default stream");
  }
  if (annotations.xfbBuffer || annotations.xfbStride) {
    declareMode(checker, "Xfb");
    declareStride(checker, written, currentBuffer(checker, written));
  }
  if (annotations.xfbBuffer) {
    setFileDefault(checker, *annotations.xfbBuffer, "default xfb buffer");
  }
}

}  // namespace shaderd::glsl
