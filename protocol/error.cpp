#include "protocol/error.h"

#include <cstdio>

#include "protocol/json.h"

namespace shaderd::protocol {

std::optional<Error> errorFrom(const std::function<void()>& action) {
  try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const Json::exception& error) {
    return Error(ErrorCode::InvalidParams, error.what());
  } catch (const std::bad_alloc&) {
    return Error(ErrorCode::InternalError, "out of memory");
  } catch (const std::exception& error) {
    return Error(ErrorCode::InternalError, std::string("internal error: ") + error.what());
  } catch (...) {
    return Error(ErrorCode::InternalError, "internal error");
  }
}

void logError(std::string_view subject, const Error& error) {
  std::fprintf(stderr, "shaderd: %s: %s\n", std::string(subject).c_str(), error.what());
}

bool attemptOrLog(std::string_view subject, const std::function<void()>& action) {
  const std::optional<Error> error = errorFrom(action);
  if (error) {
    logError(subject, *error);
  }
  return !error;
}

}  // namespace shaderd::protocol
