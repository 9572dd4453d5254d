// A shader with a `$0` at the cursor, open in a server of its own.
#pragma once

#include <string>
#include <string_view>

#include "tests/end_to_end/client.h"

namespace shaderd::test {

class MarkedShader {
 public:
  MarkedShader(std::string_view name, std::string_view marked) : marked_(marked), buffer_(open(name)) {}

  Json ask(std::string_view method, Json params = Json::object()) const {
    params["position"] = buffer_.positionOf(marked_);
    return buffer_.ask(method, params);
  }

  Session session;

 private:
  Buffer open(std::string_view name) {
    session.capabilities["textDocument"]["completion"]["completionItem"]["snippetSupport"] = true;
    return session.open(name, std::string(marked_).erase(marked_.find("$0"), 2));
  }

  std::string marked_;
  Buffer buffer_;
};

}  // namespace shaderd::test
