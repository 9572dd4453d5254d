#include "server/project/hosts/strings/three_js.h"

#include <algorithm>
#include <array>

#include "frontend/lex/characters.h"
#include "frontend/support/words.h"
#include "server/project/hosts/formats/formats.h"
#include "server/project/hosts/lines.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// The index of the `{` of the object that the token at `at` lies in, or one past the tokens.
std::size_t findEnclosingObject(const ProgramTokens& program, std::size_t at) {
  for (int depth = 0; program[--at].kind != ProgramToken::Kind::End;) {
    depth += program[at].text == "}" ? 1 : (program[at].text == "{" ? -1 : 0);
    if (depth < 0) {
      return at;
    }
  }
  return program.tokens.size();
}

std::string_view unquoted(const ProgramToken& token) {
  return token.kind == ProgramToken::Kind::String ? token.text.substr(1, token.text.size() - 2) : token.text;
}

/// Calls `visit` with the index of each key of the object that opens at `open`.
template <typename Visit>
void forEachProperty(const ProgramTokens& program, std::size_t open, const Visit& visit) {
  int depth = 0;
  for (std::size_t at = open + 1; depth >= 0 && program[at].kind != ProgramToken::Kind::End; ++at) {
    if (depth == 0 && isAmong(program[at - 1].text, "{ ,") && program[at + 1].text == ":") {
      visit(at);
    }
    depth += isAmong(program[at].text, "{ ( [") ? 1 : (isAmong(program[at].text, "} ) ]") ? -1 : 0);
  }
}

/// Whether a vertex is placed by the attribute `position`, which nothing declares.
bool usesUndeclaredPosition(std::string_view text) {
  const std::string_view rest = text.substr(std::min(text.find("gl_Position"), text.size()));
  const auto declares = [text](const char* declaration) { return text.find(declaration) != std::string_view::npos; };
  return mentions(rest.substr(0, rest.find(';')), "position") && !mentions(text, "attribute") &&
         !declares("#version") &&
         std::ranges::none_of(std::array{"vec2 position", "vec3 position", "vec4 position"}, declares);
}

}  // namespace

void unrollLoops(std::string_view text, Excerpt& excerpt) {
  constexpr std::string_view kStart = "#pragma unroll_loop_start";
  constexpr std::string_view kEnd = "#pragma unroll_loop_end";
  for (const SourceRange piece : excerpt.pieces) {
    std::string_view rest = textAt(text, piece);
    for (std::size_t start = rest.find(kStart); start != std::string_view::npos; start = rest.find(kStart)) {
      rest.remove_prefix(start);
      const std::size_t open = rest.find('(');
      const std::size_t step = rest.find(';', rest.find(';') + 1);
      const std::size_t close = rest.find(')', step);
      const std::size_t end = rest.find(kEnd);
      if (end == std::string_view::npos || open >= step || close >= end ||
          trim(rest.substr(kStart.size(), open - kStart.size())) != "for") {
        rest.remove_prefix(kStart.size());
        continue;
      }
      excerpt.rewrites.push_back({rangeIn(text, rest.substr(0, open + 1)), "{const"});
      excerpt.rewrites.push_back({rangeIn(text, rest.substr(step + 1, close - step))});
      excerpt.rewrites.push_back({rangeIn(text, rest.substr(end, kEnd.size())), "}"});
      rest.remove_prefix(end);
    }
  }
  std::ranges::sort(excerpt.rewrites, {}, &Rewrite::range);
}

bool isThreeJsProgram(std::string_view text) {
  const bool usesMatrices =
      mentions(text, "modelViewMatrix") && text.find("mat4 modelViewMatrix") == std::string_view::npos;
  return usesMatrices || usesUndeclaredPosition(text) || mentions(text, "ShaderMaterial") || mentions(text, "THREE") ||
         mentions(text, "onBeforeCompile") || text.find("'three'") != std::string_view::npos ||
         text.find("\"three\"") != std::string_view::npos || text.find("@react-three/") != std::string_view::npos;
}

std::vector<Define> findDefinesBeside(const StringValue& value, const ProgramTokens& program) {
  std::vector<Define> defines;
  const auto addDefine = [&](std::size_t key) {
    const std::string_view name = unquoted(program[key]);
    const ProgramToken& given = program[key + 2];
    const bool isLiteral =
        isAmong(program[key + 3].text, ", }") && !given.text.empty() &&
        (given.kind == ProgramToken::Kind::String ? given.text.find_first_of("\\$") == std::string_view::npos
                                                  : isDigit(given.text.front()) || isAmong(given.text, "true false"));
    if (!name.empty() && isLetter(name.front()) && std::ranges::all_of(name, isWordCharacter) &&
        given.text != "false") {
      defines.push_back({std::string(name), std::string(isLiteral ? unquoted(given) : kHoleName)});
    }
  };
  if (program[value.token - 1].text == ":") {
    forEachProperty(program, findEnclosingObject(program, value.token), [&](std::size_t key) {
      if (unquoted(program[key]) == "defines" && program[key + 2].text == "{") {
        forEachProperty(program, key + 2, addDefine);
      }
    });
  }
  return defines;
}

HostReading readThreeJs(const ReaderInput& input) {
  Excerpt whole{.pieces = {wholeRangeOf(input.text)}};
  unrollLoops(input.text, whole);
  HostReading reading;
  addWholeFile(reading, input.text, std::move(whole.rewrites));
  return reading;
}

}  // namespace shaderd::server
