#include "frontend/sema/hlsl/interface/ray_payloads.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "frontend/diagnostics/codes/hlsl_interface.h"
#include "frontend/support/format.h"

namespace shaderd::hlsl {
namespace {

constexpr int kPayloadAccessModel = 66;

enum class PayloadStage : std::uint8_t { Caller, AnyHit, ClosestHit, Miss };
using PayloadStages = Flags<PayloadStage>;

struct PayloadStageRow {
  std::string_view name;
  PayloadStage stage;
  /// The stages whose writes it can read. The caller comes both first and last, and `anyhit` may run many times.
  PayloadStages sources;
};

constexpr auto kPayloadStages = std::to_array<PayloadStageRow>({
    {"caller",
     PayloadStage::Caller,
     {PayloadStage::Caller, PayloadStage::AnyHit, PayloadStage::ClosestHit, PayloadStage::Miss}},
    {"anyhit", PayloadStage::AnyHit, {PayloadStage::Caller, PayloadStage::AnyHit}},
    {"closesthit", PayloadStage::ClosestHit, {PayloadStage::Caller, PayloadStage::AnyHit}},
    {"miss", PayloadStage::Miss, {PayloadStage::Caller, PayloadStage::AnyHit}},
});

struct PayloadAccess {
  bool isStated = false;
  bool isSound = true;
  PayloadStages reads;
  PayloadStages writes;
};

PayloadAccess readPayloadAccess(Checker& checker, const syntax::Declarator& field) {
  const syntax::Tree& tree = checker.syntax();
  PayloadAccess access;
  for (const syntax::Binding& binding : tree[field.bindings]) {
    const std::string& word = checker.names[binding.name.name];
    if (!binding.hasArguments || (word != "read" && word != "write")) {
      continue;
    }
    access.isStated = true;
    for (const syntax::ExprId argument : tree[binding.arguments]) {
      const Name stage = tree[argument].kind == syntax::ExprKind::Name ? tree.simpleName(tree[argument].path) : Name();
      const auto row = std::ranges::find(kPayloadStages, checker.names[stage], &PayloadStageRow::name);
      if (row == kPayloadStages.end()) {
        checker.report(diag::kHlslInvalidPayloadAccess, tree[argument].range, word);
        access.isSound = false;
      } else {
        (word == "read" ? access.reads : access.writes).set(row->stage);
      }
    }
  }
  return access;
}

/// Empty if every read has a write before it, and every write a read after it.
std::string findUnpairedAccess(const PayloadAccess& access) {
  PayloadStages consumed;
  for (const PayloadStageRow& row : kPayloadStages) {
    if (!access.reads.has(row.stage)) {
      continue;
    }
    consumed |= row.sources;
    if (!access.writes.hasAny(row.sources)) {
      return "is read in " + inQuotes(row.name) + ", but no earlier stage writes it";
    }
  }
  for (const PayloadStageRow& row : kPayloadStages) {
    if (access.writes.has(row.stage) && !consumed.has(row.stage)) {
      return "is written in " + inQuotes(row.name) + ", but no later stage reads it";
    }
  }
  return {};
}

bool isRayPayload(const Checker& checker, const Decl& type) {
  return checker.program.findAttribute(type.qualifiers.annotations, "raypayload") != nullptr;
}

}  // namespace

void checkPayloadField(Checker& checker, const syntax::Declarator& field, TypeId type, const Decl& owner) {
  const PayloadAccess access = readPayloadAccess(checker, field);
  const Options& options = checker.options();
  if (!access.isSound || options.targetsSpirv() || options.hlsl.shaderModel < kPayloadAccessModel ||
      !isRayPayload(checker, owner) || type == kErrorType) {
    return;
  }
  const DeclId declared = checker.types[type].declaration;
  std::string problem;
  if (declared && isRayPayload(checker, checker.declaration(declared))) {
    problem = access.isStated ? "is a payload, whose own fields say who reads and writes them" : "";
  } else {
    problem =
        access.isStated ? findUnpairedAccess(access) : "belongs to a '[raypayload]', so it needs 'read' and 'write'";
  }
  if (!problem.empty()) {
    checker.report(diag::kHlslInvalidPayloadField, field.name.range, field.name.name, problem);
  }
}

}  // namespace shaderd::hlsl
