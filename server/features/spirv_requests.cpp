// `shaderd/spirv`, and the two requests that link its lines with the source's.
#include "server/features/features.h"
#include "server/features/preview.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

struct ListingParams {
  protocol::TextDocumentIdentifier textDocument;
  std::optional<std::string> entryPoint;
  std::optional<std::string> target;
  std::optional<bool> optimize;
  std::optional<bool> keepUncalled;
  /// For `shaderd/spirv`.
  std::optional<bool> binary;
  /// For `shaderd/spirvForSource`.
  std::optional<protocol::Position> position;
  /// For `shaderd/sourceForSpirv`.
  std::optional<std::uint32_t> line;
  SHADERD_JSON_FIELDS(textDocument, entryPoint, target, optimize, keepUncalled, binary, position, line)
};

struct ListingResult {
  std::string text;
  int version = 0;
  std::string stage;
  std::string entryPoint;
  bool stale = false;
  std::optional<std::string> reason;
  std::optional<std::string> binary;
  SHADERD_JSON_FIELDS(text, version, stage, entryPoint, stale, reason, binary)
};

std::string encodeBase64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t index = 0; index < group.size(); ++index) {
      bits |= static_cast<unsigned char>(group[index]) << (16 - 8 * index);
    }
    for (std::size_t index = 0; index < 4; ++index) {
      text += index <= group.size() ? kDigits[(bits >> (18 - 6 * index)) & 63] : '=';
    }
  }
  return text;
}

template <typename T>
const T& requiredField(const std::optional<T>& field, std::string_view name) {
  if (!field) {
    throw protocol::Error(protocol::ErrorCode::InvalidParams, "the field '" + std::string(name) + "' is missing");
  }
  return *field;
}

const Preview& previewFor(Document& document, const ListingParams& params) {
  const std::string targetName = params.target.value_or("");
  const Target* target = findTarget(targetName);
  const Language language = document.program().options.language;
  if (!targetName.empty() && (target == nullptr || target->language.value_or(language) != language)) {
    throw protocol::Error(protocol::ErrorCode::InvalidParams, "'" + targetName + "' is no target of this language");
  }
  if (params.optimize.value_or(false)) {
    throw protocol::Error(protocol::ErrorCode::RequestFailed, "optimized listings are not supported");
  }
  auto& preview = document.state<Preview>();
  preview.update(document, {.entryPoint = params.entryPoint.value_or(""),
                            .target = target,
                            .keepsUncalled = params.keepUncalled.value_or(false)});
  return preview;
}

Json answerSpirv(Document& document, const ListingParams& params) {
  const Preview& preview = previewFor(document, params);
  const spirv::Compilation& compilation = preview.compilation();
  ListingResult result{
      .version = preview.version().value_or(document.version()),
      .stage = std::string(stageOption(preview.version() ? compilation.stage : document.program().options.stage)),
      .entryPoint = compilation.entryPoint,
      .stale = preview.isStale()};
  if (preview.isStale()) {
    result.reason = preview.problem();
  } else if (params.binary.value_or(false)) {
    result.binary = encodeBase64(compilation.binary->bytes());
  }
  Json json = result;
  json["text"] = preview.text();  // It may be megabytes long, and is moved this way.
  return json;
}

Json answerSpirvForSource(Document& document, const ListingParams& params) {
  const std::uint32_t line = requiredField(params.position, "position").line;
  const Preview& preview = previewFor(document, params);
  return {
      {"lines", preview.isStale() ? std::vector<std::uint32_t>() : preview.listing().linesFor(document.file(), line)}};
}

}  // namespace

void registerSpirvPreview(Server& server) {
  server.onDocumentRequest<ListingParams>("shaderd/spirv", answerSpirv);
  server.onDocumentRequest<ListingParams>("shaderd/spirvForSource", answerSpirvForSource);
  server.onDocumentRequest<ListingParams>("shaderd/sourceForSpirv", [&server](Document& document, const auto& params) {
    const std::uint32_t line = requiredField(params.line, "line");
    const Preview& preview = previewFor(document, params);
    const std::optional<Location> source = preview.isStale() ? std::nullopt : preview.listing().sourceOf(line);
    return source ? server.workspace().locationOf(*source) : std::nullopt;
  });
}

}  // namespace shaderd::server
