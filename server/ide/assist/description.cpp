#include "server/ide/assist/description.h"

#include "frontend/model/describe.h"
#include "frontend/support/format.h"
#include "server/ide/assist/bindings.h"
#include "server/ide/assist/doc_comment.h"
#include "server/ide/assist/placement.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/ide/declaration_text.h"

namespace shaderd::server {
namespace {

std::string describeOwner(const Program& program, const Decl& declaration) {
  if (declaration.kind == DeclKind::BlockMember && declaration.owner) {
    return "Member of `" + describeType(program, program[declaration.owner].type) + "`";
  }
  if (declaration.parent && program[declaration.parent].name) {
    const std::string relation = declaration.kind == DeclKind::Field ? "Field of `" : "In `";
    return relation + program.names[program[declaration.parent].name] + "`";
  }
  return {};
}

std::string describePlacement(const FieldPlacement& placement) {
  std::string text = "Offset " + std::to_string(placement.offset);
  if (placement.size > 0) {
    text += ", size " + std::to_string(placement.size);
  }
  if (placement.stride > 0) {
    text += ", stride " + std::to_string(placement.stride);
  }
  if (placement.padding > 0) {
    text += ", then " + counted(placement.padding, "byte") + " of padding";
  }
  return text + " (" + std::string(packingName(placement.packing)) + ")";
}

std::string describeSlots(const Program& program, const Decl& declaration) {
  const bool isMember = declaration.kind == DeclKind::BlockMember && declaration.owner;
  const Decl& resource = isMember ? program[declaration.owner] : declaration;
  if (const std::optional<DescriptorBinding> binding = statedBinding(program, resource)) {
    return "At " + describeBinding(*binding);
  }
  if (const auto& slot = program.annotationsOf(resource.qualifiers).hlslRegister; slot && slot->registerClass != 0) {
    return "At register " + (slot->registerClass + std::to_string(slot->index)) + ", space " +
           std::to_string(slot->space);
  }
  const Annotations& annotations = program.annotationsOf(declaration.qualifiers);
  if (annotations.specializationId) {
    return "Specialization constant " + std::to_string(*annotations.specializationId);
  }
  if (!annotations.location) {
    return {};
  }
  const std::string location = "Location " + std::to_string(*annotations.location);
  return annotations.component ? location + ", component " + std::to_string(*annotations.component) : location;
}

}  // namespace

Description describeName(const Program& program, const Decl& declaration) {
  Description description{.code = describeDeclaration(program, declaration),
                          .comment = docCommentOf(program, declaration)};
  std::vector<std::string>& remarks = description.remarks;
  remarks.push_back(describeOwner(program, declaration));
  for (const FieldPlacement& placement : Placements(program).of(declaration)) {
    remarks.push_back(describePlacement(placement));
  }
  if (declaration.isBuiltIn()) {
    const std::vector<std::string> more =
        Vocabulary::of(program).remarksOnValue(program, program.names[declaration.name]);
    remarks.insert(remarks.end(), more.begin(), more.end());
  } else {
    remarks.push_back(describeSlots(program, declaration));
  }
  return description;
}

Description describeName(const Program& program, const Item& item, const Body& body, const Local& local) {
  const auto index = static_cast<std::size_t>(&local - &*body.locals.begin());
  const bool isParameter = body.function && index < program[body.function].parameters.size();
  if (isParameter) {
    return {describeLocal(program, local), {"Parameter"}};
  }
  return {describeLocal(program, local), {"Local variable"}, docCommentAt(item, local.nameRange, local.nameRange)};
}

}  // namespace shaderd::server
