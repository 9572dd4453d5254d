// Settings from the client, and the mistakes in settings.
#include <map>
#include <memory>
#include <utility>

#include "frontend/diagnostics/codes/tools.h"
#include "protocol/lsp/diagnostics.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kSettingsSection = "shaderd";

class ClientSettings {
 public:
  explicit ClientSettings(Server& server) : server_(server) {}

  /// Laid over `initializationOptions`, key by key, since some clients send settings by only one of the two routes.
  void setEditorSettings(const Json& settings) {
    Json merged = Json::object();
    for (const Json* layer : {&protocol::valueAt(server_.initializeParams(), "/initializationOptions"), &settings}) {
      if (layer->is_object()) {
        merged.update(*layer);
      }
    }
    if (std::exchange(editorSettings_, merged) == merged) {
      return;
    }
    const std::shared_ptr<const SettingsLayer> layer = parseSettings(protocol::serialize(merged));
    for (const SettingsProblem& problem : layer->problems) {
      server_.showMessage(Server::MessageType::Warning, "shaderd's settings: " + problem.message);
    }
    server_.workspace().setEditorSettings(layer);
    server_.noteChange();
  }

  void askForEditorSettings() {
    if (server_.clientHas("/workspace/configuration")) {
      const Json params = {{"items", Json::array({{{"section", kSettingsSection}}})}};
      server_.endpoint().request("workspace/configuration", params, [this](const Json& result) {
        if (result.is_array() && !result.empty() && result.front().is_object()) {
          setEditorSettings(result.front());
        }
      });
    }
  }

  /// The problems of settings are always pushed, as clients pull only for the shaders that they have open.
  void publishSettingsProblems() {
    Workspace& workspace = server_.workspace();
    std::map<std::string, std::vector<protocol::Diagnostic>> current;
    for (const auto& [uri, diagnostics] : published_) {
      current[uri];
    }
    for (const Project::SettingsFile& settings : workspace.project().settingsFilesInUse()) {
      for (const SettingsProblem& problem : settings.layer->problems) {
        current[server_.converter().uriOf(*settings.file)].push_back(
            {.range = server_.converter().rangeOf({settings.file.get(), problem.range.begin, problem.range.end}),
             .severity = protocol::DiagnosticSeverity::Warning,
             .code = std::string(diag::kInvalidSetting.code),
             .source = "shaderd",
             .message = problem.message});
      }
    }
    for (const auto& [uri, diagnostics] : current) {
      if (std::exchange(published_[uri], diagnostics) != diagnostics) {
        server_.endpoint().notify("textDocument/publishDiagnostics",
                                  protocol::PublishDiagnosticsParams{.uri = uri, .diagnostics = diagnostics});
      }
    }
  }

 private:
  Server& server_;
  Json editorSettings_ = Json::object();
  std::map<std::string, std::vector<protocol::Diagnostic>> published_;
};

}  // namespace

void registerConfiguration(Server& server) {
  const auto configuration = std::make_shared<ClientSettings>(server);
  configuration->setEditorSettings({});
  server.onInitialized([configuration] { configuration->askForEditorSettings(); });
  server.onIdle([configuration] { configuration->publishSettingsProblems(); });
  server.endpoint().onNotification<Json>("workspace/didChangeConfiguration", [configuration](const Json& params) {
    const Json& settings = protocol::valueAt(params, "/settings/" + std::string(kSettingsSection));
    settings.is_object() ? configuration->setEditorSettings(settings) : configuration->askForEditorSettings();
  });
}

}  // namespace shaderd::server
