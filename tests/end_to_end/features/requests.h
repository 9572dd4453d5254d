// Short forms of requests and their answers, for tests of editor features.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/end_to_end/client.h"

namespace shaderd::test {

/// Asks `textDocument/FEATURE` at the `$0` of `marked`.
Json askAt(const Buffer& buffer, std::string_view feature, std::string_view marked, Json params = Json::object());

/// "FILE:LINE:COLUMN" of an LSP location, counting from one; without the file for a bare range.
std::string placeOf(const Json& location);
std::vector<std::string> placesOf(const Json& locations);

/// `text`, which is ASCII, after the LSP edits.
std::string edited(std::string text, const Json& edits);

}  // namespace shaderd::test
