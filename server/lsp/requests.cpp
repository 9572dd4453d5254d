// Requests that wait: for their document to be prepared, or for a search.
#include <utility>

#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

/// As `Reply::attempt`, and passes a refusal's reason on to the user.
void attemptOrRefuse(const protocol::Reply& reply, const std::function<void()>& action) {
  reply.attempt([&action] {
    try {
      action();
    } catch (const Refusal& refusal) {
      throw protocol::Error(protocol::ErrorCode::RequestFailed, refusal.what());
    }
  });
}

}  // namespace

void Server::answerAbout(const std::string& uri, const protocol::Reply& reply,
                         const std::function<Json(Document&)>& compute, Aim aim) {
  whenPrepared(
      uri, reply, [reply, compute](Document& document) { reply(compute(document)); }, aim);
}

void Server::whenPrepared(const std::string& uri, const protocol::Reply& reply, std::function<void(Document&)> action,
                          Aim aim) {
  const Document* document = findDocument(uri);
  if (document == nullptr) {
    throw protocol::Error(protocol::ErrorCode::RequestFailed, "'" + uri + "' is not open");
  }
  answerOrWait({uri, document->textStamp(), reply, std::move(action), aim});
}

void Server::runAside(std::function<void()> work) {
  sideThread_.post([work = std::move(work)] { protocol::attemptOrLog("working aside", work); });
}

void Server::runAside(const protocol::Reply& reply, std::function<void()> work, std::function<void()> resume) {
  runAside([this, reply, work = std::move(work), resume = std::move(resume)] {
    attemptOrRefuse(reply, [&] {
      work();
      loop_.post([reply, resume] { attemptOrRefuse(reply, resume); });
    });
  });
}

bool Server::hasText(const std::string& uri, Document::TextStamp stamp) {
  const Document* document = findDocument(uri);
  return document != nullptr && document->textStamp() == stamp;
}

void Server::answerOrWait(WaitingRequest request) {
  bool mustWait = false;
  attemptOrRefuse(request.reply, [&] {
    if (!hasText(request.uri, request.stamp)) {
      throw protocol::Error(protocol::ErrorCode::ContentModified,
                            "the document changed while the workspace was being searched");
    }
    Document& document = *findDocument(request.uri);
    Workspace::aim(document, request.aim ? std::optional(converter_.offsetOf(document, *request.aim)) : std::nullopt);
    mustWait = !workspace_.prepare(document);
    if (!mustWait) {
      request.action(document);
    }
  });
  if (mustWait) {
    waiting_.push_back(std::move(request));
  }
}

void Server::answerWaiting() {
  for (WaitingRequest& request : std::exchange(waiting_, {})) {
    answerOrWait(std::move(request));
  }
}

void Server::searchAbout(const std::string& uri, const protocol::Reply& reply,
                         const std::function<Query(Document&)>& makeQuery, Aim aim) {
  if (findDocument(uri) == nullptr) {
    reply(nullptr);
    return;
  }
  whenPrepared(
      uri, reply,
      [this, uri, reply, makeQuery, aim](Document& document) {
        if (!document.isAimedAtShader()) {
          reply(nullptr);
          return;
        }
        const Document::TextStamp stamp = document.textStamp();
        const auto searchAgain = [this, uri, reply, makeQuery, aim](Document& /*document*/) {
          searchAbout(uri, reply, makeQuery, aim);
        };
        runQuery(
            makeQuery(document), reply,
            [this, again = WaitingRequest{uri, stamp, reply, searchAgain, aim}] { answerOrWait(again); },
            [this, uri, stamp] { return !hasText(uri, stamp); });
      },
      aim);
}

void Server::answerBySearch(const protocol::Reply& reply, const std::function<Query()>& makeQuery) {
  attemptOrRefuse(reply, [&] {
    runQuery(
        makeQuery(), reply, [this, reply, makeQuery] { answerBySearch(reply, makeQuery); }, [] { return false; });
  });
}

void Server::runQuery(const Query& query, const protocol::Reply& reply, std::function<void()> retry,
                      std::function<bool()> isOutdated) {
  if (!query.search) {
    reply(query.answer());
    return;
  }
  const auto answer = [reply, render = query.answer](const std::exception_ptr& failure) {
    attemptOrRefuse(reply, [&] {
      if (failure) {
        std::rethrow_exception(failure);
      }
      reply(render());
    });
  };
  workspace_.search(
      {.search = query.search,
       .priority = query.priority,
       .title = query.title,
       .answer = answer,
       .retry = std::move(retry),
       .isAbandoned = [reply, isOutdated = std::move(isOutdated)] { return reply.cancelled() || isOutdated(); }});
}

}  // namespace shaderd::server
