#include "server/lsp/server.h"

#include <algorithm>
#include <utility>

#include "server/version.h"

namespace shaderd::server {
namespace {

using protocol::Error;
using protocol::ErrorCode;

/// One that fails does not keep the others from being called.
template <typename Listeners, typename... Arguments>
void callEach(const Listeners& listeners, Arguments&... arguments) {
  for (const auto& listener : listeners) {
    protocol::attemptOrLog("a listener", [&] { listener(arguments...); });
  }
}

}  // namespace

Server::Server(protocol::Endpoint& endpoint, protocol::EventLoop& loop, std::vector<Feature> features)
    : endpoint_(endpoint), loop_(loop), features_(std::move(features)) {
  endpoint_.onRequest<Json>("initialize", [this](const Json& params) { return initialize(params); });
  endpoint_.onNotification<Json>("initialized", [this](const Json& /*params*/) { callEach(initializedListeners_); });
  endpoint_.onDeferredRequest("workspace/executeCommand", [this](const Json& params, const protocol::Reply& reply) {
    const auto name = params.at("command").get<std::string>();
    const auto command = commands_.find(name);
    if (command == commands_.end()) {
      throw Error(ErrorCode::InvalidParams, "unknown command '" + name + "'");
    }
    command->second(protocol::valueAt(params, "/arguments"), reply);
  });
}

Json Server::initialize(const Json& params) {
  initializeParams_ = params;
  const Json& encodings = clientCapability("/general/positionEncodings");
  const bool usesUtf8 = std::find(encodings.begin(), encodings.end(), "utf-8") != encodings.end();
  workspace_.setEncoding(usesUtf8 ? protocol::PositionEncoding::Utf8 : protocol::PositionEncoding::Utf16);
  capabilities_ = {{"positionEncoding", usesUtf8 ? "utf-8" : "utf-16"}};
  handleTextSync();
  for (const Feature feature : features_) {
    feature(*this);
  }
  return {{"capabilities", capabilities_}, {"serverInfo", {{"name", "shaderd"}, {"version", version()}}}};
}

void Server::handleTextSync() {
  using namespace protocol;
  capabilities_["textDocumentSync"] = {{"openClose", true}, {"change", TextDocumentSyncKind::Incremental}};
  endpoint_.onNotification<DidOpenTextDocumentParams>("textDocument/didOpen", [this](DidOpenTextDocumentParams params) {
    callEach(openedListeners_, workspace_.open(std::move(params.textDocument)));
    noteChange();
  });
  endpoint_.onNotification<DidChangeTextDocumentParams>("textDocument/didChange", [this](const auto& params) {
    workspace_.change(params);
    noteChange();
  });
  endpoint_.onNotification<TextDocumentParams>("textDocument/didClose", [this](const auto& params) {
    close(params.textDocument.uri);
    noteChange();
  });
}

void Server::close(const std::string& uri) {
  if (Document* document = workspace_.find(uri)) {
    callEach(closingListeners_, *document);
  }
  workspace_.close(uri);
}

void Server::exit() {
  callEach(exitListeners_);
}

const Json& Server::clientCapability(std::string_view path) const {
  return protocol::valueAt(protocol::valueAt(initializeParams_, "/capabilities"), path);
}

bool Server::clientHas(std::string_view path) const {
  const Json& capability = clientCapability(path);
  return !capability.is_null() && capability != false;
}

void Server::answerAbout(const std::string& uri, const protocol::Reply& reply,
                         const std::function<Json(Document&)>& compute) {
  whenPrepared(uri, reply, [reply, compute](Document& document) { reply(compute(document)); });
}

void Server::whenPrepared(const std::string& uri, const protocol::Reply& reply, std::function<void(Document&)> action) {
  const Document* document = workspace_.find(uri);
  if (document == nullptr) {
    throw Error(ErrorCode::RequestFailed, "'" + uri + "' is not open");
  }
  WaitingRequest request{uri, document->version(), reply, std::move(action)};
  if (!tryToAnswer(request)) {
    waiting_.push_back(std::move(request));
  }
}

bool Server::tryToAnswer(const WaitingRequest& request) {
  Document* document = workspace_.find(request.uri);
  if (document == nullptr || document->version() != request.version) {
    request.reply.fail({ErrorCode::ContentModified, "the document changed while the workspace was being indexed"});
    return true;
  }
  bool mustWait = false;
  request.reply.attempt([&] {
    mustWait = !workspace_.prepare(*document);
    if (!mustWait) {
      request.action(*document);
    }
  });
  return !mustWait;
}

void Server::onCommand(const std::string& name, CommandHandler handler) {
  commands_[name] = std::move(handler);
  capabilities_["executeCommandProvider"]["commands"].push_back(name);
}

void Server::noteChange() {
  if (!std::exchange(isCatchUpPosted_, true)) {
    loop_.postWhenIdle([this] { catchUp(); });
  }
}

/// Takes one document at a time, so that a message that comes meanwhile waits for no more than that.
void Server::catchUp() {
  isCatchUpPosted_ = false;
  std::erase_if(waiting_, [this](const WaitingRequest& request) { return tryToAnswer(request); });
  bool isSettled = false;
  protocol::attemptOrLog("checking a document", [&] {
    const std::optional<Workspace::Change> change = workspace_.takeNextChange();
    isSettled = !change;
    if (change) {
      callEach(changedListeners_, *change);
    }
  });
  if (isSettled) {
    callEach(settledListeners_);
  } else {
    noteChange();
  }
}

void Server::showMessage(MessageType type, const std::string& message) {
  endpoint_.notify("window/showMessage", {{"type", type}, {"message", message}});
}

}  // namespace shaderd::server
