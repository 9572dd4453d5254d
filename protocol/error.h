// The errors that a request can be answered with, and what becomes of exceptions.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace shaderd::protocol {

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// Thrown by a handler to answer its request with an error.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// Runs `action`, and returns what it throws. An exception that was not meant for the client is an `InternalError`.
std::optional<Error> errorFrom(const std::function<void()>& action);

/// Writes a line to standard error, which clients keep as the server's log.
void logError(std::string_view subject, const Error& error);

/// For work that nobody waits for: logs what `action` throws. Returns whether it ran to its end.
bool attemptOrLog(std::string_view subject, const std::function<void()>& action);

}  // namespace shaderd::protocol
