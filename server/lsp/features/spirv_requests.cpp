// `shaderd/spirv`, and the two requests that link its lines with the source's.
#include <algorithm>
#include <utility>

#include "frontend/model/stage_names.h"
#include "protocol/base64.h"
#include "server/ide/preview/line_diff.h"
#include "server/ide/preview/preview.h"
#include "server/lsp/features/features.h"
#include "server/lsp/server.h"
#include "spirv/source_listing.h"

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
  std::optional<int> previousResultId;
  /// For `shaderd/spirvForSource`.
  std::optional<protocol::Position> position;
  std::optional<std::string> uri;
  std::optional<bool> nearest;
  /// For `shaderd/sourceForSpirv`.
  std::optional<std::uint32_t> line;
  SHADERD_JSON_FIELDS(textDocument, entryPoint, target, optimize, keepUncalled, binary, previousResultId, position, uri,
                      nearest, line)
};

/// Without its `text`, which may be megabytes long, or the `edits` in place of that.
struct ListingResult {
  int resultId = 0;
  int version = 0;
  std::string stage;
  std::string entryPoint;
  bool stale = false;
  std::optional<std::string> reason;
  std::optional<std::string> binary;
  SHADERD_JSON_FIELDS(resultId, version, stage, entryPoint, stale, reason, binary)
};

struct LastSentListing {
  int resultId = 0;
  spirv::Listing listing;
  /// If it was sent whole: its chunks as JSON has them. A client that takes no edits asks for nearly the same again.
  std::vector<std::string> escapedChunks;
};

void sendWhole(const Json& result, const spirv::Listing& listing, LastSentListing& sent, const protocol::Reply& reply) {
  const std::size_t count = listing.chunks.size();
  if (sent.escapedChunks.empty()) {
    sent.listing = {};
  }
  sent.listing.chunks.resize(count);
  sent.escapedChunks.resize(count);
  for (std::size_t index = 0; index < count; ++index) {
    if (sent.listing.chunks[index] != listing.chunks[index]) {
      sent.escapedChunks[index] = protocol::escape(listing.chunks[index]->text);
      sent.listing.chunks[index] = listing.chunks[index];
    }
  }
  reply.withString(result, "text", std::vector<std::string_view>(sent.escapedChunks.begin(), sent.escapedChunks.end()));
}

std::vector<LineEdit> diffListings(const spirv::Listing& before, const spirv::Listing& after) {
  if (before.chunks.size() != after.chunks.size()) {
    return diffLines(before.text(), after.text());
  }
  std::vector<LineEdit> edits;
  std::uint32_t firstLine = 0;
  for (std::size_t index = 0; index < before.chunks.size(); ++index) {
    const spirv::Chunk& old = *before.chunks[index];
    const spirv::Chunk& now = *after.chunks[index];
    if (&old != &now && old.text != now.text) {
      for (LineEdit& edit : diffLines(old.text, now.text)) {
        edit.line += firstLine;
        edits.push_back(std::move(edit));
      }
    }
    firstLine += static_cast<std::uint32_t>(old.lines.size());
  }
  return edits;
}

template <typename T>
const T& requiredField(const std::optional<T>& field, std::string_view name) {
  if (!field) {
    throw protocol::Error(protocol::ErrorCode::InvalidParams, "the field '" + std::string(name) + "' is missing");
  }
  return *field;
}

GenerationRequest requestOf(const Document& document, const ListingParams& params) {
  const std::string targetName = params.target.value_or("");
  const Target* target = findTarget(targetName);
  const Language language = document.program().options.language;
  if (!targetName.empty() && (target == nullptr || target->language.value_or(language) != language)) {
    throw protocol::Error(protocol::ErrorCode::InvalidParams, "'" + targetName + "' is no target of this language");
  }
  return {.entryPoint = params.entryPoint.value_or(""),
          .target = target,
          .keepsUncalled = params.keepUncalled.value_or(false)};
}

void answerSpirv(const Converter& /*converter*/, Document& document, const ListingParams& params,
                 const protocol::Reply& reply) {
  const auto& preview = document.state<Preview>();
  const spirv::Compilation& compilation = preview.compilation();
  auto& sent = document.state<LastSentListing>();
  ListingResult result{
      .resultId = sent.resultId + 1,
      .version = preview.version().value_or(document.version()),
      .stage = std::string(stageOption(preview.version() ? compilation.stage : document.program().options.stage)),
      .entryPoint = compilation.entryPoint,
      .stale = preview.isStale()};
  if (preview.isStale()) {
    result.reason = preview.problem();
  }
  if (!preview.isStale() && params.binary.value_or(false)) {
    result.binary = protocol::encodeBase64(preview.binary().bytes());
  }
  Json json = result;
  if (const int lastId = std::exchange(sent.resultId, result.resultId);
      lastId == 0 || params.previousResultId != lastId) {
    sendWhole(json, preview.listing(), sent, reply);
    return;
  }
  json["edits"] = Json::array();
  for (LineEdit& edit : diffListings(sent.listing, preview.listing())) {
    json["edits"].push_back({{"line", edit.line}, {"count", edit.count}, {"text", std::move(edit.text)}});
  }
  sent = {result.resultId, preview.listing()};
  reply(std::move(json));
}

/// Null unless the program reads that file.
const SourceFile* findFileOf(const Program& program, const std::string& uri) {
  const std::string path = pathOfUri(uri);
  for (const auto& item : program.items) {
    for (const Inclusion& inclusion : item->inclusions) {
      if (inclusion.file != nullptr && inclusion.file->path == path) {
        return inclusion.file;
      }
    }
  }
  return program.root->path == path ? program.root.get() : nullptr;
}

/// The line of `file` that is nearest to `wanted` among those that the listing has code for.
std::uint32_t findNearestListedLine(const Preview& preview, const SourceFile& file, std::uint32_t wanted) {
  const auto distance = [wanted](std::uint32_t line) { return std::max(line, wanted) - std::min(line, wanted); };
  std::optional<std::uint32_t> nearest;
  for (std::uint32_t number = 0; preview.listing().findLine(number) != nullptr; ++number) {
    const std::optional<Location> source = spirv::sourceOf(preview.program(), preview.listing(), number);
    if (source && source->file == &file) {
      const std::uint32_t line = file.text.lineOf(source->begin);
      nearest = nearest && distance(*nearest) < distance(line) ? nearest : line;
    }
  }
  return nearest.value_or(wanted);
}

void answerSpirvForSource(const Converter& converter, Document& document, const ListingParams& params,
                          const protocol::Reply& reply) {
  const protocol::Position position = requiredField(params.position, "position");
  const auto& preview = document.state<Preview>();
  const SourceFile* file = nullptr;
  if (!preview.isStale()) {
    file = params.uri && pathOfUri(*params.uri) != document.path() ? findFileOf(preview.program(), *params.uri)
                                                                   : &document.file();
  }
  if (file == nullptr) {
    reply({{"lines", Json::array()}});
    return;
  }
  // An escape may end a line of an excerpt in the middle of the file's.
  std::uint32_t line = &wholeOf(*file) == file
                           ? position.line
                           : file->text.lineOf(std::min(converter.offsetOf(*file, position), file->text.size()));
  if (params.nearest.value_or(false)) {
    line = findNearestListedLine(preview, *file, line);
  }
  reply({{"lines", spirv::linesFor(preview.program(), preview.listing(), *file, line)}});
}

void answerSourceForSpirv(const Converter& converter, Document& document, const ListingParams& params,
                          const protocol::Reply& reply) {
  const std::uint32_t line = requiredField(params.line, "line");
  const auto& preview = document.state<Preview>();
  const std::optional<Location> source =
      preview.isStale() ? std::nullopt : spirv::sourceOf(preview.program(), preview.listing(), line);
  reply(source ? converter.locationOf(*source) : std::nullopt);
}

/// Brings the preview up to date before a request is answered. The optimizer is slow, and runs aside.
class ListingRequests {
 public:
  using Answer = void (*)(const Converter&, Document&, const ListingParams&, const protocol::Reply&);

  explicit ListingRequests(Server& server) : server_(server) {}

  void serve(Answer answer, const ListingParams& params, const protocol::Reply& reply) {
    if (server_.findDocument(params.textDocument.uri) == nullptr) {
      reply(nullptr);
      return;
    }
    server_.whenPrepared(
        params.textDocument.uri, reply,
        [=, this](Document& document) {
          // The preview follows the cursor from shader to shader.
          if (params.position && (!params.uri || pathOfUri(*params.uri) == document.path()) &&
              Workspace::moveCursor(document, server_.converter().offsetOf(document, *params.position))) {
            server_.noteChange();
          }
          const auto job = document.state<Preview>().update(document, requestOf(document, params), server_.sideCores(),
                                                            params.optimize.value_or(false));
          if (job) {
            // If the document changes meanwhile, this starts over with its new text.
            optimize(job, reply, [=, this] { serve(answer, params, reply); });
          } else {
            answer(server_.converter(), document, params, reply);
          }
        },
        params.uri && params.uri != params.textDocument.uri ? std::nullopt : params.position);
  }

 private:
  void optimize(const std::weak_ptr<Preview::OptimizerJob>& wanted, const protocol::Reply& reply,
                const std::function<void()>& resume) {
    const auto done = std::make_shared<std::shared_ptr<Preview::OptimizerJob>>();
    const auto work = [wanted, reply, done] {
      const auto& job = *done = reply.cancelled() ? nullptr : wanted.lock();
      if (job && !job->isDone) {
        job->output = spirv::optimizeAndWrite(job->input, spirv::Optimization::Speed);
        job->isDone = true;
      }
    };
    server_.runAside(reply, work, [done, resume] {
      if (*done) {
        (*done)->isHandedBack = true;
      }
      resume();
    });
  }

  Server& server_;
};

}  // namespace

void registerSpirvPreview(Server& server) {
  const auto requests = std::make_shared<ListingRequests>(server);
  const auto handle = [&](const std::string& method, ListingRequests::Answer answer) {
    server.endpoint().onDeferredRequest(method, [requests, answer](const Json& params, const protocol::Reply& reply) {
      requests->serve(answer, params.get<ListingParams>(), reply);
    });
  };
  handle("shaderd/spirv", answerSpirv);
  handle("shaderd/spirvForSource", answerSpirvForSource);
  handle("shaderd/sourceForSpirv", answerSourceForSpirv);
}

}  // namespace shaderd::server
