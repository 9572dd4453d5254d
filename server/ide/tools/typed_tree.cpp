#include "server/ide/tools/typed_tree.h"

#include <algorithm>
#include <array>

#include "frontend/builtins/functions.h"
#include "frontend/model/describe.h"
#include "frontend/model/stage_names.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

constexpr auto kExpressionKinds = std::to_array<std::string_view>(
    {"Error",       "Literal",     "Local",    "Global",     "This",           "Member",      "Index",
     "Swizzle",     "Dereference", "Length",   "Unary",      "Increment",      "Binary",      "ShortCircuit",
     "Conditional", "Select",      "Comma",    "Assign",     "CompoundAssign", "Placeholder", "Convert",
     "Construct",   "Flatten",     "Diagonal", "NonUniform", "Call",           "BuiltinCall", "DefaultArgument"});
static_assert(kExpressionKinds.size() == static_cast<std::size_t>(ExprKind::DefaultArgument) + 1);

constexpr auto kStatementKinds = std::to_array<std::string_view>(
    {"Block", "Expression", "Declare", "If", "Loop", "DoWhile", "Switch", "Case", "Break", "Continue", "Return",
     "Discard", "Demote", "TerminateInvocation", "IgnoreIntersection", "TerminateRay"});
static_assert(kStatementKinds.size() == static_cast<std::size_t>(StmtKind::TerminateRay) + 1);

constexpr auto kDeclarationKinds =
    std::to_array<std::string_view>({"Variable", "BlockMember", "Field", "Function", "Type", "Alias", "Enumerator",
                                     "Namespace", "FunctionTemplate", "TypeTemplate", "Macro"});
static_assert(kDeclarationKinds.size() == static_cast<std::size_t>(DeclKind::Macro) + 1);

/// Deeper nodes are indented no further, which keeps the text of a long chain linear in size.
constexpr std::size_t kDeepestIndent = 100;

class TreeWriter {
 public:
  TreeWriter(const Program& program, const SourceFile* file) : program_(program), file_(file) {}

  std::string write() && {
    std::vector<const Decl*> interface;
    for (const auto& item : program_.items) {
      for (const auto& declaration : item->declarations) {
        const SourceFile* file = program_.locateName(declaration->id).file;
        const Storage storage = declaration->qualifiers.storage;
        if (declaration->kind == DeclKind::Variable && storage != Storage::None && storage != Storage::Private) {
          interface.push_back(declaration.get());
        }
        if (file_ != nullptr ? file == file_ : file != nullptr && file != program_.preamble.get()) {
          writeDeclaration(*declaration);
        }
      }
    }
    text_ += "Interface\n";
    for (const EntryPoint& entryPoint : program_.linkage.entryPoints) {
      text_ += "  EntryPoint " + describeSignature(program_, program_[entryPoint.function]) +
               " stage=" + std::string(stageOption(entryPoint.stage)) + "\n";
    }
    for (const Decl* variable : interface) {
      text_ += "  Variable " + describeObject(variable->qualifiers, variable->type, variable->name) + "\n";
    }
    return std::move(text_);
  }

 private:
  void writeLine(std::size_t depth, std::string_view kind, const std::string& detail, SourceRange range) {
    text_.append(2 * std::min(depth, kDeepestIndent), ' ')
        .append(kind)
        .append(detail.empty() ? "" : " ")
        .append(detail);
    if (const Location location = item_->locate(range); location.file != nullptr) {
      const std::uint32_t line = location.file->text.lineOf(location.begin);
      const bool isMainFile = location.file == (file_ != nullptr ? file_ : program_.root.get());
      text_ += " <" + (isMainFile ? "" : std::string(fileNameOf(location.file->path)) + ":") +
               std::to_string(line + 1) + ":" +
               std::to_string(location.begin - location.file->text.lineStart(line) + 1) + ">";
    }
    text_ += '\n';
  }

  std::string describeObject(const Qualifiers& qualifiers, TypeId type, Name name) const {
    std::string text = describeQualifiers(program_, qualifiers) + describeTyped(program_, type, program_.names[name]);
    const Annotations& annotations = program_.annotationsOf(qualifiers);
    for (const auto& [label, value] :
         {std::pair(" location=", annotations.location), std::pair(" set=", annotations.set),
          std::pair(" binding=", annotations.binding)}) {
      text += value ? label + std::to_string(*value) : "";
    }
    return text + (annotations.semantic ? " : " + program_.names[annotations.semantic] : "");
  }

  void writeDeclaration(const Decl& declaration) {
    item_ = program_.sourceOf(declaration);
    body_ = declaration.body;
    std::string detail = program_.names[declaration.name];
    if (declaration.kind == DeclKind::Function) {
      detail = describeSignature(program_, declaration);
    } else if (declaration.kind != DeclKind::Type && declaration.type != kErrorType) {
      detail = describeObject(declaration.qualifiers, declaration.type, declaration.name);
    }
    writeLine(declaration.kind == DeclKind::Field ? 1 : 0,
              kDeclarationKinds[static_cast<std::size_t>(declaration.kind)], detail, declaration.nameRange);
    if (body_ != nullptr) {
      declaration.kind == DeclKind::Function ? writeStatement(1, body_->root)
                                             : writeExpression(1, declaration.initializer);
    }
  }

  void writeStatement(std::size_t depth, StmtId id) {
    if (!id) {
      return;
    }
    const Stmt& statement = (*body_)[id];
    const Local* local = statement.kind == StmtKind::Declare ? &(*body_)[statement.local] : nullptr;
    writeLine(depth, kStatementKinds[static_cast<std::size_t>(statement.kind)],
              local ? describeObject(local->qualifiers, local->type, local->name) : "", statement.range);
    writeExpression(depth + 1, local != nullptr ? local->initializer : statement.expression);
    writeStatement(depth + 1, statement.body);
    writeStatement(depth + 1, statement.otherwise);
    writeExpression(depth + 1, statement.step);
    for (const StmtId child : body_->childrenOf(statement)) {
      writeStatement(depth + 1, child);
    }
  }

  std::string subjectOf(ExprId id) const {
    const Expr& expression = (*body_)[id];
    std::string components;
    switch (expression.kind) {
      case ExprKind::Local:
        return program_.names[(*body_)[expression.local()].name];
      case ExprKind::Global:
      case ExprKind::Call:
        return program_.names[program_[expression.declaration()].name];
      case ExprKind::BuiltinCall:
        return std::string(body_->builtinCalls[expression.detail].overload->name);
      case ExprKind::Member:
        return program_.names[program_.types[(*body_)[body_->operand(id)].type].fields[expression.detail].name];
      case ExprKind::Swizzle:
        for (std::uint32_t position = 0; position < expression.swizzle().size(); ++position) {
          const std::uint32_t component = expression.swizzle()[position];
          components += component < 4 ? std::string(1, "xyzw"[component]) : "(" + std::to_string(component) + ")";
        }
        return components;
      default:
        return expression.operation == Operator::None ? "" : std::string(spellingOf(expression.operation));
    }
  }

  void writeExpression(std::size_t depth, ExprId id) {
    if (!id) {
      return;
    }
    const Expr& expression = (*body_)[id];
    const std::string subject = subjectOf(id);
    std::string detail = (subject.empty() ? "" : "'" + subject + "' ") + describeType(program_, expression.type);
    detail += expression.constant ? " = " + describeConstant(program_, expression.constant) : "";
    detail += expression.flags.has(ExprFlag::Implicit) ? " (implicit)" : "";
    writeLine(depth, kExpressionKinds[static_cast<std::size_t>(expression.kind)], detail, expression.range);
    for (const ExprId operand : body_->operandsOf(expression)) {
      writeExpression(depth + 1, operand);
    }
  }

  const Program& program_;
  const SourceFile* file_;
  const Item* item_ = nullptr;
  const Body* body_ = nullptr;
  std::string text_;
};

}  // namespace

std::string describeTypedTree(const Program& program, const SourceFile* file) {
  return TreeWriter(program, file).write();
}

}  // namespace shaderd::server
