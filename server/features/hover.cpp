// Hover: the declaration of a name, the overload of a call, and the type of any expression.
#include "protocol/lsp/hover.h"

#include <algorithm>

#include "frontend/builtins/signatures.h"
#include "frontend/model/describe.h"
#include "server/features/cursor.h"
#include "server/features/declaration_text.h"
#include "server/features/features.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

struct HoverInfo {
  /// In the shader's language.
  std::string code;
  /// Paragraphs of Markdown.
  std::vector<std::string> remarks;
};

HoverInfo hoverForDeclaration(const Program& program, const Decl& declaration) {
  HoverInfo info{.code = describeDeclaration(program, declaration)};
  if (declaration.kind == DeclKind::BlockMember && declaration.owner) {
    info.remarks.push_back("Member of `" + describeType(program, program[declaration.owner].type) + "`");
  } else if (declaration.parent && program[declaration.parent].name) {
    const std::string_view relation = declaration.kind == DeclKind::Field ? "Field of `" : "In `";
    info.remarks.push_back(std::string(relation) + program.names[program[declaration.parent].name] + "`");
  }
  if (declaration.isBuiltIn()) {
    info.remarks.emplace_back("Built in");
  }
  return info;
}

HoverInfo hoverForName(const Program& program, const Body* body, const Reference& name) {
  switch (name.kind) {
    case Reference::Kind::Local: {
      const bool isParameter = body->function && name.target < program[body->function].parameters.size();
      return {describeLocal(program, (*body)[LocalId(name.target)]), {isParameter ? "Parameter" : "Local variable"}};
    }
    case Reference::Kind::BuiltinType:
      return {describeType(program, TypeId(name.target)), {"Built-in type"}};
    case Reference::Kind::BuiltinFunction:
      return {describeOverload(program, *body->builtinCalls[name.target].overload), {"Built-in function"}};
    case Reference::Kind::Declaration:
      break;
  }
  return hoverForDeclaration(program, program[DeclId(name.target)]);
}

/// "mat4 * vec4", with the operands' types as they were written.
std::string describeOperation(const Program& program, const Body& body, const Expr& expression) {
  const auto typeOf = [&](ExprId operand) {
    while (body[operand].flags.has(ExprFlag::Implicit) && !body[operand].operands.empty()) {
      operand = body.operand(operand);
    }
    return describeType(program, body[operand].type);
  };
  const std::span<const ExprId> operands = body.operandsOf(expression);
  const bool isBinary = expression.kind == ExprKind::Binary || expression.kind == ExprKind::ShortCircuit;
  if (isBinary && operands.size() == 2) {
    return typeOf(operands[0]) + " " + std::string(spellingOf(expression.operation)) + " " + typeOf(operands[1]);
  }
  if (expression.kind == ExprKind::Unary && operands.size() == 1) {
    return std::string(spellingOf(expression.operation)) + typeOf(operands[0]);
  }
  return {};
}

HoverInfo hoverForExpression(const Program& program, const Body& body, const Expr& expression) {
  HoverInfo info{.code = describeType(program, expression.type)};
  if (const std::string operation = describeOperation(program, body, expression); !operation.empty()) {
    info.remarks.push_back("Result of `" + operation + "`");
  }
  if (expression.constant) {
    info.remarks.push_back("Value: `" + describeConstant(program, expression.constant) + "`");
  }
  return info;
}

std::optional<HoverInfo> findHover(const Program& program, const Cursor& cursor) {
  if (cursor.name) {
    return hoverForName(program, cursor.body, *cursor.name);
  }
  const Expr& expression = (*cursor.body)[cursor.expression];
  return expression.isError() ? std::nullopt : std::optional(hoverForExpression(program, *cursor.body, expression));
}

protocol::MarkupContent renderHover(const HoverInfo& info, Language language, bool usesMarkdown) {
  std::string text =
      usesMarkdown ? "```" + std::string(languageOption(language)) + "\n" + info.code + "\n```" : info.code;
  for (const std::string& remark : info.remarks) {
    text += "\n\n" + remark;
  }
  return {usesMarkdown ? "markdown" : "plaintext", text};
}

}  // namespace

void registerHover(Server& server) {
  const Json& formats = server.clientCapability("/textDocument/hover/contentFormat");
  const bool usesMarkdown = formats.empty() || std::find(formats.begin(), formats.end(), "markdown") != formats.end();
  const Workspace& workspace = server.workspace();
  server.capabilities()["hoverProvider"] = true;
  server.onDocumentRequest<protocol::TextDocumentPositionParams>(
      "textDocument/hover", [&workspace, usesMarkdown](const Document& document, const auto& params) {
        const Program& program = document.program();
        const auto cursor =
            findCursor(program, document.file(), workspace.offsetOf(document.file().text, params.position));
        const auto info = cursor ? findHover(program, *cursor) : std::nullopt;
        if (!info) {
          return Json();
        }
        return Json(protocol::Hover{renderHover(*info, program.options.language, usesMarkdown),
                                    workspace.rangeOf(cursor->item->locate(cursor->range))});
      });
}

}  // namespace shaderd::server
