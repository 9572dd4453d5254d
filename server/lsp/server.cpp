#include "server/lsp/server.h"

#include <algorithm>
#include <utility>

#include "server/lsp/progress.h"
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

/// One core is left to the thread that answers keystrokes. Each worker keeps a unit, so their number is bounded.
std::size_t workerCount() {
  return std::clamp<std::size_t>(ThreadPool::coreCount() - 1, 1, 8);
}

}  // namespace

Server::Server(protocol::Endpoint& endpoint, protocol::EventLoop& loop, std::vector<Feature> features)
    : endpoint_(endpoint),
      loop_(loop),
      features_(std::move(features)),
      workers_(workerCount()),
      workspace_(disk_, {.workers = workers_,
                         .postToOwner =
                             [this](std::function<void()> task) {
                               loop_.post([this, task = std::move(task)] {
                                 noteChange();
                                 task();
                               });
                             },
                         .showProgress =
                             [this](const std::string& title) {
                               return showProgress(*this, "shaderd/" + std::to_string(++progressCount_), title);
                             }}),
      converter_(workspace_) {
  endpoint_.onNotification<Json>("$/cancelRequest", [this](const Json& /*params*/) {
    workspace_.jobs().dropAbandoned();
    answerWaiting();
  });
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
  converter_.setClient({.encoding = usesUtf8 ? protocol::PositionEncoding::Utf8 : protocol::PositionEncoding::Utf16,
                        .takesVersionedEdits = clientHas("/workspace/workspaceEdit/documentChanges")});
  capabilities_ = {{"positionEncoding", usesUtf8 ? "utf-8" : "utf-16"}};
  handleTextSync();
  for (const Feature feature : features_) {
    feature(*this);
  }
  return {{"capabilities", capabilities_}, {"serverInfo", {{"name", "shaderd"}, {"version", version()}}}};
}

void Server::close(const std::string& uri) {
  Document* document = findAnyDocument(uri);
  if (document == nullptr) {
    return;
  }
  if (Workspace::isShader(*document)) {
    callEach(closingListeners_, *document);
  }
  workspace_.close(*document);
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
  answerWaiting();
  bool isSettled = false;
  protocol::attemptOrLog("checking a document", [&] {
    const std::optional<Workspace::Change> change = workspace_.takeNextChange();
    if (change) {
      callEach(changedListeners_, *change);
    }
    isSettled = !change && !announceUnpreparedChange();
  });
  if (isSettled) {
    callEach(idleListeners_);
  } else {
    noteChange();
  }
}

bool Server::announceUnpreparedChange() {
  if (!workspace_.jobs().isQuiet()) {
    return false;
  }
  std::erase_if(unprepared_, [this](const std::string& uri) { return findDocument(uri) == nullptr; });
  for (const std::string& uri : std::set(unprepared_)) {
    Document& document = *findDocument(uri);
    // It is taken out first, so that a check that throws is not tried again.
    unprepared_.erase(uri);
    if (workspace_.prepare(document)) {
      const Workspace::Change change{.document = document, .isFromOutside = false, .isPrepared = true};
      callEach(changedListeners_, change);
      return true;
    }
    unprepared_.insert(uri);
  }
  return false;
}

void Server::showMessage(MessageType type, const std::string& message) {
  endpoint_.notify("window/showMessage", {{"type", type}, {"message", message}});
}

}  // namespace shaderd::server
