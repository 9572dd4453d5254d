#include "protocol/uri.h"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace shaderd::protocol {
namespace {

constexpr std::string_view kFileScheme = "file:";

bool hasFileScheme(std::string_view uri) {
  const auto sameLetter = [](char wanted, unsigned char given) { return std::tolower(given) == wanted; };
  return uri.size() >= kFileScheme.size() &&
         std::equal(kFileScheme.begin(), kFileScheme.end(), uri.begin(), sameLetter);
}

bool startsWithDrive(std::string_view path) {
  return path.size() >= 2 && std::isalpha(static_cast<unsigned char>(path[0])) && path[1] == ':' &&
         (path.size() == 2 || path[2] == '/' || path[2] == '\\');
}

/// A `%` that no two hexadecimal digits follow stands for itself.
std::string percentDecode(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    if (text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

}  // namespace

std::optional<std::string> pathFromUri(std::string_view uri) {
  if (!hasFileScheme(uri)) {
    return std::nullopt;
  }
  uri.remove_prefix(kFileScheme.size());
  if (uri.starts_with("///")) {
    uri.remove_prefix(2);
  } else if (uri.starts_with("//localhost/")) {
    uri.remove_prefix(std::string_view("//localhost").size());
  }
  std::string path = percentDecode(uri);
  if (path.starts_with('/') && startsWithDrive(std::string_view(path).substr(1))) {
    path.erase(0, 1);
    path[0] = static_cast<char>(std::toupper(path[0]));
    std::replace(path.begin(), path.end(), '\\', '/');
  }
  return path;
}

std::string uriFromPath(std::string_view path) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  constexpr std::string_view kUnescaped = "/-._~";
  std::string uri(kFileScheme);
  if (startsWithDrive(path)) {
    uri.append("///").append(path.substr(0, 2));
    path.remove_prefix(2);
  } else if (!path.starts_with("//")) {
    uri += "//";
  }
  for (const char character : path) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::isalnum(byte) || kUnescaped.find(character) != std::string_view::npos) {
      uri += character;
    } else {
      uri += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    }
  }
  return uri;
}

}  // namespace shaderd::protocol
