// The diagnostics of open documents, pulled or pushed.
#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include "server/ide/hosted/whole_document.h"
#include "server/ide/inspection/inspection.h"
#include "server/ide/stages/stage_interface.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"
#include "server/project/analysis/file_reports.h"

namespace shaderd::server {
namespace {

std::vector<protocol::Diagnostic> diagnosticsForClient(Server& server, Document& document) {
  if (document.isForeign() && document.isRoot()) {
    return {};
  }
  const bool relatesNotes = server.clientHas("/textDocument/publishDiagnostics/relatedInformation") ||
                            server.clientHas("/textDocument/diagnostic");
  std::vector<Report> reports = findReportsIn(document.analysis(), document.file());
  std::ranges::move(findInterfaceWarnings(document), std::back_inserter(reports));
  std::ranges::copy(document.state<Inspection>().hazardsOf(document), std::back_inserter(reports));
  addReportsOfOtherShaders(document, reports);
  for (Report& other : document.findOtherReports()) {
    const auto isSame = [&other](const Report& it) {
      return it.location.begin == other.location.begin && it.code == other.code;
    };
    if (std::ranges::none_of(reports, isSame)) {
      reports.push_back(std::move(other));
    }
  }
  std::vector<protocol::Diagnostic> diagnostics;
  diagnostics.reserve(reports.size());
  for (const Report& report : reports) {
    diagnostics.push_back(server.converter().diagnosticOf(report, relatesNotes));
  }
  return diagnostics;
}

void pushDiagnostics(Server& server) {
  const auto publish = [&server](const Document& document, std::vector<protocol::Diagnostic> diagnostics) {
    server.endpoint().notify(
        "textDocument/publishDiagnostics",
        protocol::PublishDiagnosticsParams{document.uri(), document.version(), std::move(diagnostics)});
  };
  server.onChanged([&server, publish](const Workspace::Change& change) {
    if (change.isPrepared) {
      publish(change.document, diagnosticsForClient(server, change.document));
    } else {
      server.prepareWhenQuiet(change.document);
    }
  });
  server.onClosing([publish](const Document& document) { publish(document, {}); });
}

/// A client pulls after its own edits, and has to be told of all other changes.
void askForPulls(Server& server) {
  const auto isDue = std::make_shared<bool>(false);
  server.onChanged([isDue](const Workspace::Change& change) { *isDue |= change.isFromOutside; });
  server.onIdle([&server, isDue] {
    if (std::exchange(*isDue, false)) {
      server.endpoint().request("workspace/diagnostic/refresh", {});
    }
  });
}

}  // namespace

void registerDiagnostics(Server& server) {
  using protocol::FullDocumentDiagnosticReport;
  server.onDocumentRequest<protocol::TextDocumentParams>(
      "textDocument/diagnostic",
      [&server](Document& document, const auto& /*params*/) {
        server.noteWishForJobs();
        return FullDocumentDiagnosticReport{.items = diagnosticsForClient(server, document)};
      },
      FullDocumentDiagnosticReport());
  server.onIdle([&server] {
    if (server.workspace().jobs().isQuiet()) {
      server.workspace().searchOtherConfigurations();
    }
  });
  if (!server.clientHas("/textDocument/diagnostic")) {
    pushDiagnostics(server);
    return;
  }
  server.capabilities()["diagnosticProvider"] = {{"interFileDependencies", true}, {"workspaceDiagnostics", true}};
  if (server.clientHas("/workspace/diagnostics/refreshSupport")) {
    askForPulls(server);
  }
}

}  // namespace shaderd::server
