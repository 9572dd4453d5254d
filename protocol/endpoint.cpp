#include "protocol/endpoint.h"

#include <array>
#include <cassert>
#include <utility>
#include <vector>

namespace shaderd::protocol {
namespace {

/// Copying and comparing JSON values recurses, so their depth is bounded.
constexpr int kDeepestNesting = 256;
/// A value takes far more memory than its text.
constexpr int kMaxValues = 2'000'000;

/// Which limit the JSON in `text` passes, in words. Empty if none.
std::string findExcess(std::string_view text) {
  int depth = 0;
  int values = 0;
  bool isInString = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char character = text[at];
    if (isInString || character == '"') {
      isInString ^= character == '"';
      at += character == '\\' ? 1 : 0;
    } else if (character == ']' || character == '}') {
      --depth;
    } else if (character == '[' || character == '{' || character == ',') {
      if (character != ',' && ++depth > kDeepestNesting) {
        return "the nesting of this message exceeds the limit of " + std::to_string(kDeepestNesting);
      }
      if (++values > kMaxValues) {
        return "the number of values in this message exceeds the limit of " + std::to_string(kMaxValues);
      }
    }
  }
  return {};
}

/// The `id` of a message, found without keeping the rest.
Json parseIdOnly(const std::string& text) {
  bool isAtId = false;
  const auto keep = [&isAtId](int depth, Json::parse_event_t event, const Json& value) {
    if (depth == 1 && event == Json::parse_event_t::key) {
      isAtId = value == "id";
      return isAtId;
    }
    return depth == 0 || (depth == 1 && isAtId && event == Json::parse_event_t::value);
  };
  return valueAt(Json::parse(text, keep, false), "/id");
}

bool isRequestId(const Json& id) {
  return id.is_string() || id.is_number();
}

Error cancellationError() {
  return {ErrorCode::RequestCancelled, "the request was cancelled"};
}

Json call(std::string_view method, Json params) {
  Json message = {{"method", method}};
  if (!params.is_null()) {
    message["params"] = std::move(params);
  }
  return message;
}

}  // namespace

Reply::Reply(Endpoint& endpoint, Json id) : endpoint_(&endpoint), state_(std::make_shared<State>()) {
  state_->id = std::move(id);
}

void Reply::operator()(Json result) const {
  send("result", std::move(result));
}

void Reply::fail(const Error& error) const {
  if (error.code() == ErrorCode::InternalError) {
    logError(state_->method, error);
  }
  send("error", {{"code", error.code()}, {"message", error.what()}});
}

void Reply::attempt(const std::function<void()>& action) const {
  if (cancelled()) {
    fail(cancellationError());
  } else if (const auto error = errorFrom(action)) {
    fail(*error);
  }
}

void Reply::withString(const Json& result, std::string_view key, TextParts escapedParts) const {
  assert(result.is_object() && !result.empty());
  if (!claim()) {
    return;
  }
  std::string head = R"({"id":)" + serialize(state_->id) + R"(,"jsonrpc":"2.0","result":)" + serialize(result);
  head.back() = ',';
  head += serialize(key) + ":\"";
  std::vector<std::string_view> body = {head};
  body.insert(body.end(), escapedParts.begin(), escapedParts.end());
  body.emplace_back("\"}}");
  endpoint_->write(body);
}

bool Reply::claim() const {
  if (state_->answered.exchange(true)) {
    return false;
  }
  const std::lock_guard lock(endpoint_->unansweredMutex_);
  endpoint_->unanswered_.erase(state_->id);
  return true;
}

void Reply::send(std::string_view key, Json value) const {
  if (!claim()) {
    return;
  }
  Json message = Json::object();
  message["id"] = state_->id;
  message[key] = std::move(value);
  endpoint_->send(std::move(message));
}

Endpoint::Endpoint(std::function<void(TextParts)> output) : output_(std::move(output)) {}

void Endpoint::onDeferredRequest(const std::string& method, RequestHandler handler) {
  requestHandlers_[method] = std::move(handler);
}

void Endpoint::notify(std::string_view method, Json params) {
  send(call(method, std::move(params)));
}

void Endpoint::request(std::string_view method, Json params, ResponseHandler handler) {
  Json message = call(method, std::move(params));
  message["id"] = ++lastRequestId_;
  if (handler) {
    responseHandlers_[lastRequestId_] = std::move(handler);
  }
  send(std::move(message));
}

void Endpoint::send(Json message) {
  message["jsonrpc"] = "2.0";
  const std::string body = serialize(message);
  write(std::array{std::string_view(body)});
}

void Endpoint::write(TextParts body) {
  const std::lock_guard lock(outputMutex_);
  output_(body);
}

Incoming Endpoint::accept(const Frame& frame) {
  const auto faulty = [this](const Json& id, ErrorCode code, const std::string& reason) {
    return Incoming{.reply = Reply(*this, isRequestId(id) ? id : Json()), .fault = Error(code, reason)};
  };
  if (frame.malformed) {
    return faulty({}, ErrorCode::ParseError, frame.body);
  }
  if (const std::string excess = findExcess(frame.body); !excess.empty()) {
    return faulty(parseIdOnly(frame.body), ErrorCode::InvalidRequest, excess);
  }
  Incoming incoming{.message = Json::parse(frame.body, nullptr, false)};
  const Json& message = incoming.message;
  if (message.is_discarded()) {
    return faulty({}, ErrorCode::ParseError, "the message is not JSON");
  }
  if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
    return incoming;
  }
  const Json& id = valueAt(message, "/id");
  const Json& method = valueAt(message, "/method");
  if (!method.is_string() || (message.contains("id") && !isRequestId(id))) {
    return faulty(id, ErrorCode::InvalidRequest, "the message is no request, notification or response");
  }

  const std::lock_guard lock(unansweredMutex_);
  if (isRequestId(id)) {
    incoming.reply = Reply(*this, id);
    incoming.reply->state_->method = method.get<std::string>();
    unanswered_.insert_or_assign(id, *incoming.reply);
  } else if (method == "$/cancelRequest") {
    if (const auto found = unanswered_.find(valueAt(message, "/params/id")); found != unanswered_.end()) {
      found->second.state_->cancelled = true;
    }
  }
  return incoming;
}

void Endpoint::dispatch(const Incoming& incoming) {
  if (incoming.fault) {
    incoming.reply->fail(*incoming.fault);
    return;
  }
  if (!incoming.message.contains("method")) {
    attemptOrLog("response", [&] { dispatchResponse(incoming.message); });
    return;
  }
  const auto& method = incoming.message["method"].get_ref<const std::string&>();
  const Json& params = valueAt(incoming.message, "/params");
  if (!incoming.reply) {
    attemptOrLog(method, [&] { dispatchNotification(method, params); });
  } else if (const auto error = errorFrom([&] { dispatchRequest(method, params, *incoming.reply); })) {
    incoming.reply->fail(*error);
  }
}

void Endpoint::dispatchRequest(const std::string& method, const Json& params, const Reply& reply) {
  const bool initializes = method == "initialize";
  if (phase_ == Phase::Starting && !initializes) {
    throw Error(ErrorCode::ServerNotInitialized, "the first request must be 'initialize'");
  }
  if (phase_ == Phase::ShutDown) {
    throw Error(ErrorCode::InvalidRequest, "the server has been shut down");
  }
  if (phase_ == Phase::Running && initializes) {
    throw Error(ErrorCode::InvalidRequest, "the server is already initialized");
  }
  if (method == "shutdown") {
    phase_ = Phase::ShutDown;
    reply(nullptr);
    return;
  }
  const auto handler = requestHandlers_.find(method);
  if (handler == requestHandlers_.end()) {
    throw Error(ErrorCode::MethodNotFound, "unknown method '" + method + "'");
  }
  if (reply.cancelled()) {
    throw cancellationError();
  }
  handler->second(params, reply);
  phase_ = Phase::Running;
}

void Endpoint::dispatchNotification(const std::string& method, const Json& params) {
  if (method == "exit") {
    exitStatus_ = phase_ == Phase::ShutDown ? 0 : 1;
    return;
  }
  const auto handler = notificationHandlers_.find(method);
  if (phase_ == Phase::Running && handler != notificationHandlers_.end()) {
    handler->second(params);
  }
}

void Endpoint::dispatchResponse(const Json& message) {
  if (const auto handler = responseHandlers_.extract(valueAt(message, "/id"))) {
    handler.mapped()(valueAt(message, "/result"));
  }
}

}  // namespace shaderd::protocol
