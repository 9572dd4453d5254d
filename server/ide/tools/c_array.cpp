#include "server/ide/tools/c_array.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>

#include "frontend/support/format.h"
#include "frontend/support/words.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The keywords of C23 and C++23, but for the ones that start with an underscore.
constexpr std::string_view kCKeywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int "
    "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using "
    "virtual void volatile wchar_t while xor xor_eq";

/// By the patterns that the standard reserves for that header.
bool belongsToStdint(std::string_view name) {
  const auto startsWithAny = [name](std::string_view prefixes) {
    return std::ranges::any_of(split(prefixes, ' '), [name](std::string_view it) { return name.starts_with(it); });
  };
  const std::string_view ending = name.substr(name.rfind('_') + 1);
  return (startsWithAny("int uint") && ending == "t") ||
         (startsWithAny("INT UINT PTRDIFF_ SIG_ATOMIC_ SIZE_ WCHAR_ WINT_") && isAmong(ending, "MIN MAX WIDTH C"));
}

}  // namespace

std::string faultOfArrayName(std::string_view name) {
  const auto isNamePart = [](unsigned char character) { return std::isalnum(character) || character == '_'; };
  if (name.empty() || !std::ranges::all_of(name, isNamePart) || (name[0] >= '0' && name[0] <= '9')) {
    return inQuotes(name) + " is no C identifier";
  }
  // `_Bool` and `__asm` are keywords too, whereas `_sky` and `_2d` are harmless.
  const bool isCompilersOwn =
      name.size() > 1 && name[0] == '_' && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
  const bool isReserved = isAmong(name, kCKeywords) || name == "main" || isCompilersOwn || belongsToStdint(name);
  return isReserved ? inQuotes(name) + " is reserved in C or C++" : "";
}

std::string asCArray(const spirv::Binary& binary, const std::string& name) {
  constexpr std::size_t kWordsPerLine = 8;
  std::string text = "#include <stdint.h>\n\nstatic const uint32_t " + name + "[] = {";
  for (std::size_t index = 0; index < binary.words.size(); ++index) {
    std::array<char, 16> number{};
    std::snprintf(number.data(), number.size(), "0x%08x,", binary.words[index]);
    text.append(index % kWordsPerLine == 0 ? "\n    " : " ").append(number.data());
  }
  return text + "\n};\n";
}

}  // namespace shaderd::server
