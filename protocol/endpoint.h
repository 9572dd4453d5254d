// The server's end of a JSON-RPC conversation: dispatch, replies, cancellation and the LSP lifecycle.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/error.h"
#include "protocol/framing.h"
#include "protocol/json.h"

namespace shaderd::protocol {

class Endpoint;

/// A text as the parts that follow each other in it.
using TextParts = std::span<const std::string_view>;

/// The duty to answer one request. Copies share it, and only the first answer is sent. Usable from any thread.
class Reply {
 public:
  void operator()(Json result) const;
  /// Answers with the object `result` and one more member: a long string, whose parts have been through `escape`.
  void withString(const Json& result, std::string_view key, TextParts escapedParts) const;
  /// An `InternalError` is logged as well.
  void fail(const Error& error) const;

  /// Runs `action` unless the client has cancelled the request, and answers with the error if there is one.
  void attempt(const std::function<void()>& action) const;

  bool cancelled() const { return state_->cancelled; }
  /// The same, for work that polls it. It lives as long as the reply.
  const std::atomic<bool>& cancellation() const { return state_->cancelled; }

 private:
  friend class Endpoint;

  struct State {
    Json id;
    std::string method;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> answered = false;
  };

  Reply(Endpoint& endpoint, Json id);
  /// Whether this is the first answer.
  bool claim() const;
  void send(std::string_view key, Json value) const;

  Endpoint* endpoint_;
  std::shared_ptr<State> state_;
};

/// A frame that has been parsed and awaits dispatch.
struct Incoming {
  Json message;
  std::optional<Reply> reply;  ///< For a request, and for anything malformed.
  std::optional<Error> fault;
};

/// `accept` may run ahead, on any thread, so that a cancellation overtakes the queue; handlers run in `dispatch`.
class Endpoint {
 public:
  using RequestHandler = std::function<void(const Json& params, const Reply& reply)>;
  using NotificationHandler = std::function<void(const Json& params)>;
  using ResponseHandler = std::function<void(const Json& result)>;

  /// `output` receives the body of each outgoing message, one call at a time.
  explicit Endpoint(std::function<void(TextParts)> output);

  /// For a handler that may answer later.
  void onDeferredRequest(const std::string& method, RequestHandler handler);

  template <typename Params, typename Handler>
  void onRequest(const std::string& method, Handler handler) {
    onDeferredRequest(method,
                      [handler](const Json& params, const Reply& reply) { reply(handler(params.get<Params>())); });
  }

  template <typename Params, typename Handler>
  void onNotification(const std::string& method, Handler handler) {
    notificationHandlers_[method] = [handler = std::move(handler)](const Json& params) {
      handler(params.get<Params>());
    };
  }

  /// Null `params` are left out.
  void notify(std::string_view method, Json params);

  /// `handler` gets null if the client answers with an error.
  void request(std::string_view method, Json params, ResponseHandler handler = {});

  Incoming accept(const Frame& frame);
  void dispatch(const Incoming& incoming);

  /// Set once the client has sent `exit`.
  std::optional<int> exitStatus() const { return exitStatus_; }

 private:
  friend class Reply;
  enum class Phase { Starting, Running, ShutDown };

  void dispatchRequest(const std::string& method, const Json& params, const Reply& reply);
  void dispatchNotification(const std::string& method, const Json& params);
  void dispatchResponse(const Json& message);
  void send(Json message);
  void write(TextParts body);

  std::function<void(TextParts)> output_;
  std::mutex outputMutex_;
  std::map<Json, Reply> unanswered_;
  std::mutex unansweredMutex_;

  std::map<std::string, RequestHandler> requestHandlers_;
  std::map<std::string, NotificationHandler> notificationHandlers_;
  std::map<Json, ResponseHandler> responseHandlers_;
  int lastRequestId_ = 0;
  Phase phase_ = Phase::Starting;
  std::optional<int> exitStatus_;
};

}  // namespace shaderd::protocol
