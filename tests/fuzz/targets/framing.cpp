// Any bytes give the same frames however they are cut up, and each request among them gets exactly one answer.
#include "protocol/framing.h"

#include <algorithm>

#include "protocol/endpoint.h"
#include "protocol/lsp/text_sync.h"
#include "protocol/uri.h"
#include "tests/fuzz/targets/target.h"

namespace shaderd::fuzz {
namespace {

using protocol::Frame;
using protocol::Json;

std::vector<Frame> readFrames(std::string_view bytes, std::size_t pieceSize) {
  protocol::FrameReader reader;
  std::vector<Frame> frames;
  for (std::size_t at = 0; at < bytes.size(); at += pieceSize) {
    reader.append(bytes.substr(at, pieceSize));
    while (std::optional<Frame> frame = reader.next()) {
      frames.push_back(std::move(*frame));
    }
  }
  return frames;
}

std::string findAnswerFault(const std::vector<Frame>& frames) {
  std::vector<std::string> answers;
  protocol::Endpoint endpoint([&answers](protocol::TextParts body) { answers.emplace_back(body.front()); });
  endpoint.onRequest<Json>("initialize", [](const Json& params) { return params; });
  endpoint.onRequest<protocol::DidChangeTextDocumentParams>(
      "change", [](const auto& params) { return protocol::pathFromUri(params.textDocument.uri).has_value(); });

  // Accepting runs ahead of dispatch, as it does on the reader's thread.
  std::vector<protocol::Incoming> queue;
  queue.reserve(frames.size());
  for (const Frame& frame : frames) {
    queue.push_back(endpoint.accept(frame));
  }
  for (const protocol::Incoming& incoming : queue) {
    answers.clear();
    endpoint.dispatch(incoming);
    if (answers.size() != (incoming.reply ? 1 : 0)) {
      return "a message got " + std::to_string(answers.size()) + " answers";
    }
    if (!answers.empty() && !Json::accept(answers.front())) {
      return "an answer is not JSON";
    }
  }
  return {};
}

std::string findFramingFault(std::string_view input) {
  std::vector<Frame> frames = readFrames(input, input.size());
  if (frames != readFrames(input, 1 + input.size() % 7)) {
    return "the frames depend on how the bytes arrive";
  }
  // Few changes to a body leave its header right, so each line also counts as a body.
  for (std::size_t at = 0; at < input.size();) {
    const std::size_t end = std::min(input.find('\n', at), input.size());
    frames.push_back({std::string(input.substr(at, end - at))});
    at = end + 1;
  }
  return findAnswerFault(frames);
}

std::vector<std::string> framingSeeds() {
  const std::string start = R"({"jsonrpc":"2.0","id":1,"method":"initialize","params":{"rootUri":null,"a":["é",1.5]}})";
  const std::string change =
      R"({"id":"two","method":"change","params":{"textDocument":{"uri":"file:///c%3A/a%20b.frag",)"
      R"("version":2},"contentChanges":[{"text":"\ud83d\ude00","range":{"start":{"line":0,)"
      R"("character":1},"end":{"line":2,"character":0}}}]}})";
  std::vector<std::string> seeds;
  for (const char* last : {R"({"method":"$/cancelRequest","params":{"id":"two"}})", R"({"id":3,"method":"shutdown"})",
                           R"({"id":1,"result":null})", R"({"method":"exit"})", "[[1],{}]"}) {
    seeds.push_back(protocol::frame(start).append(protocol::frame(change)).append(protocol::frame(last)));
    seeds.push_back(std::string(start).append("\n").append(change).append("\n").append(last));
  }
  seeds.emplace_back("content-length:2\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n{}");
  return seeds;
}

}  // namespace

const Target kFramingTarget = {"framing", findFramingFault, framingSeeds, &Mutator::mutateText};

}  // namespace shaderd::fuzz
