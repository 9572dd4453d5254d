// What a feature plugs into: the conversation with the client, and the workspace.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "protocol/endpoint.h"
#include "protocol/event_loop.h"
#include "protocol/lsp/code_action.h"
#include "protocol/lsp/text_sync.h"
#include "server/lsp/converter.h"
#include "server/platform/file_io.h"
#include "server/platform/thread_pool.h"
#include "server/project/workspace/workspace.h"

namespace shaderd::server {

using protocol::Json;

/// Handlers and listeners all run on the event loop's one thread.
class Server {
 public:
  /// Called while `initialize` is being answered, so it can ask what the client supports.
  using Feature = void (*)(Server&);
  using CommandHandler = std::function<void(const Json& arguments, const protocol::Reply& reply)>;
  /// Decides which of a document's shaders answers. With nothing it is the chosen one.
  using Aim = std::optional<protocol::Position>;
  enum class MessageType { Error = 1, Warning, Info };

  /// How to answer a request that may range over files.
  struct Query {
    /// Null if there is nothing to look for.
    std::shared_ptr<Search> search;
    /// Called once the search is complete, with the workspace still as it was when the query was made.
    std::function<Json()> answer;
    /// Of its progress. Empty to show none.
    std::string title;
    Priority priority = Priority::Request;
  };

  Server(protocol::Endpoint& endpoint, protocol::EventLoop& loop, std::vector<Feature> features);

  protocol::Endpoint& endpoint() { return endpoint_; }
  protocol::EventLoop& loop() { return loop_; }
  Workspace& workspace() { return workspace_; }
  const Converter& converter() const { return converter_; }
  /// Null unless a shader is open under some spelling of `uri`.
  Document* findDocument(const std::string& uri);

  const Json& initializeParams() const { return initializeParams_; }
  /// By a path such as `/textDocument/hover/contentFormat`; null if absent.
  const Json& clientCapability(std::string_view path) const;
  /// Whether the capability is there and is not `false`.
  bool clientHas(std::string_view path) const;
  /// The server's capabilities, for features to add to.
  Json& capabilities() { return capabilities_; }

  /// Answers `method` with `handler(Document&, const Params&)`, once the document that `params.textDocument` names is
  /// prepared for the position that `params` have. For one that is not open, and at a position that lies in no shader,
  /// the answer is `ifNotOpen`.
  template <typename Params, typename Handler>
  void onDocumentRequest(const std::string& method, Handler handler, const Json& ifNotOpen = {}) {
    endpoint_.onDeferredRequest(
        method, [this, handler = std::move(handler), ifNotOpen](const Json& json, const protocol::Reply& reply) {
          const auto params = json.get<Params>();
          if (findDocument(params.textDocument.uri) == nullptr) {
            reply(ifNotOpen);
            return;
          }
          answerAbout(
              params.textDocument.uri, reply,
              [this, handler, params, ifNotOpen](Document& document) -> Json {
                return document.isAimedAtShader() ? Json(handler(lookingAt(document, params), params)) : ifNotOpen;
              },
              aimOf(params));
        });
  }

  /// The same for a `handler` that returns a `Query`. It is called again if the workspace changes during the search.
  template <typename Params, typename Handler>
  void onDocumentSearch(const std::string& method, Handler handler) {
    endpoint_.onDeferredRequest(method, [this, handler = std::move(handler)](const Json& json,
                                                                             const protocol::Reply& reply) {
      const auto params = json.get<Params>();
      searchAbout(
          params.textDocument.uri, reply,
          [this, handler, params](Document& document) -> Query { return handler(lookingAt(document, params), params); },
          aimOf(params));
    });
  }
  /// For a search that starts from no document.
  void answerBySearch(const protocol::Reply& reply, const std::function<Query()>& makeQuery);

  /// Replies with what `compute` returns or throws, once the document is prepared. That is at once, unless it has to
  /// wait for the index.
  void answerAbout(const std::string& uri, const protocol::Reply& reply, const std::function<Json(Document&)>& compute,
                   Aim aim = {});
  /// The same, for an `action` that replies by itself, perhaps later.
  void whenPrepared(const std::string& uri, const protocol::Reply& reply, std::function<void(Document&)> action,
                    Aim aim = {});

  /// Runs `work` on the side thread, after all earlier work there. It is for what may take long and reads no program.
  void runAside(std::function<void()> work);
  /// The same, and then runs `resume` on this thread, unless the request has been cancelled or has failed.
  void runAside(const protocol::Reply& reply, std::function<void()> work, std::function<void()> resume);
  /// For work that can be shared out.
  Executor& sideCores() { return sideCores_; }

  /// Handles and advertises a command of `workspace/executeCommand`.
  void onCommand(const std::string& name, CommandHandler handler);

  /// Called when the client has sent `initialized`.
  void onInitialized(std::function<void()> listener) { initializedListeners_.push_back(std::move(listener)); }
  /// Called while the document still exists.
  void onClosing(std::function<void(Document&)> listener) { closingListeners_.push_back(std::move(listener)); }
  /// Called when no message is waiting, for each document whose results may have changed.
  void onChanged(std::function<void(const Workspace::Change&)> listener) {
    changedListeners_.push_back(std::move(listener));
  }
  /// For a listener that needs the results of a change that is not prepared: repeats it, prepared, once typing pauses.
  void prepareWhenQuiet(const Document& document) { unprepared_.insert(document.uri()); }
  /// Called when `onChanged` has caught up.
  void onIdle(std::function<void()> listener) { idleListeners_.push_back(std::move(listener)); }
  void onExit(std::function<void()> listener) { exitListeners_.push_back(std::move(listener)); }

  /// To be called after anything that may change a document's results.
  void noteChange();
  /// Has `onIdle` called again, for a listener that starts jobs. While the user types, the next pause does that.
  void noteWishForJobs() {
    if (workspace_.jobs().isQuiet()) {
      noteChange();
    }
  }

  void showMessage(MessageType type, const std::string& message);

  /// To be called before the process ends, which destroys nothing.
  void exit();

 private:
  struct WaitingRequest {
    std::string uri;
    Document::TextStamp stamp;
    protocol::Reply reply;
    std::function<void(Document&)> action;
    Aim aim;
  };

  template <typename Params>
  static Aim aimOf(const Params& params) {
    if constexpr (requires { params.position; }) {
      return params.position;
    } else if constexpr (requires { params.positions; }) {
      return params.positions.empty() ? Aim() : params.positions.front();
    } else if constexpr (std::is_same_v<Params, protocol::CodeActionParams>) {
      return params.range.start;
    } else {
      return std::nullopt;
    }
  }

  template <typename Params>
  Document& lookingAt(Document& document, const Params& params) const {
    if constexpr (requires { params.position; }) {
      document.lookAt(converter_.offsetOf(document, params.position));
    }
    return document;
  }

  Json initialize(const Json& params);
  void catchUp();
  /// Returns false if there was none that can be prepared now.
  bool announceUnpreparedChange();

  // text_sync.cpp

  void handleTextSync();
  /// Files of settings too.
  Document* findAnyDocument(const std::string& uri);
  void open(protocol::TextDocumentItem item);
  void change(const protocol::DidChangeTextDocumentParams& params);
  void close(const std::string& uri);
  /// Holds background jobs back until the user has not typed for a moment.
  void noteTyping();
  void awaitQuiet();

  // requests.cpp

  void searchAbout(const std::string& uri, const protocol::Reply& reply,
                   const std::function<Query(Document&)>& makeQuery, Aim aim);
  void runQuery(const Query& query, const protocol::Reply& reply, std::function<void()> retry,
                std::function<bool()> isOutdated);
  bool hasText(const std::string& uri, Document::TextStamp stamp);
  void answerOrWait(WaitingRequest request);
  void answerWaiting();

  protocol::Endpoint& endpoint_;
  protocol::EventLoop& loop_;
  std::vector<Feature> features_;
  SystemDisk disk_;
  ThreadPool workers_;
  Workspace workspace_;
  Converter converter_;
  Json initializeParams_;
  Json capabilities_;

  std::map<std::string, CommandHandler> commands_;
  std::vector<std::function<void()>> initializedListeners_;
  std::vector<std::function<void(Document&)>> closingListeners_;
  std::vector<std::function<void(const Workspace::Change&)>> changedListeners_;
  std::vector<std::function<void()>> idleListeners_;
  std::vector<std::function<void()>> exitListeners_;

  std::vector<WaitingRequest> waiting_;
  /// By URI.
  std::set<std::string> unprepared_;
  bool isCatchUpPosted_ = false;
  std::chrono::steady_clock::time_point lastTyping_;
  int progressCount_ = 0;

  ThreadPool sideCores_{ThreadPool::coreCount()};
  ThreadPool sideThread_{1};
};

}  // namespace shaderd::server
