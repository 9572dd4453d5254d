// Signature help: the overloads of the call that is being typed, with the parameter that the cursor is at.
#include "protocol/lsp/signature_help.h"

#include <algorithm>

#include "server/ide/assist/signatures.h"
#include "server/ide/markdown.h"
#include "server/lsp/features/features.h"
#include "server/lsp/markup.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

struct SignatureStyle {
  bool usesMarkdown = false;
  bool usesOffsets = false;
};

/// Signatures are ASCII, so their offsets are the same in every encoding.
protocol::SignatureInformation renderSignature(const Signature& signature, SignatureStyle style) {
  protocol::SignatureInformation result{.label = signature.head + "("};
  for (const std::string& parameter : signature.parameters) {
    result.label += result.parameters.empty() ? "" : ", ";
    const std::size_t start = result.label.size();
    result.label += parameter;
    result.parameters.push_back({style.usesOffsets ? Json::array({start, result.label.size()}) : Json(parameter)});
  }
  result.label += ")";
  if (!signature.documentation.empty() || !signature.comment.empty()) {
    const std::string comment = style.usesMarkdown ? markdownText(signature.comment) : signature.comment;
    result.documentation = {style.usesMarkdown ? "markdown" : "plaintext", comment + signature.documentation};
  }
  return result;
}

protocol::SignatureHelp renderCall(const CallInProgress& call, SignatureStyle style) {
  protocol::SignatureHelp help{.activeSignature = call.activeSignature, .activeParameter = call.activeArgument};
  for (const Signature& signature : call.signatures) {
    help.signatures.push_back(renderSignature(signature, style));
  }
  if (const Signature& active = call.signatures[call.activeSignature]; active.isVariadic) {
    help.activeParameter = std::min(help.activeParameter, active.parameters.size() - 1);
  }
  return help;
}

}  // namespace

void registerSignatureHelp(Server& server) {
  const std::string support = "/textDocument/signatureHelp/signatureInformation";
  const SignatureStyle style{takesMarkdown(server, support + "/documentationFormat"),
                             server.clientHas(support + "/parameterInformation/labelOffsetSupport")};
  const Converter& converter = server.converter();
  server.capabilities()["signatureHelpProvider"] = {{"triggerCharacters", Json::array({"(", ","})},
                                                    {"retriggerCharacters", Json::array({")"})}};
  server.onDocumentRequest<protocol::TextDocumentPositionParams>(
      "textDocument/signatureHelp", [&converter, style](const Document& document, const auto& params) {
        const std::uint32_t offset = converter.offsetOf(document, params.position);
        const auto place = findCursorContext(document.program(), document.file(), offset);
        const auto call = place ? findCallInProgress(*place) : std::nullopt;
        return call ? Json(renderCall(*call, style)) : Json();
      });
}

}  // namespace shaderd::server
