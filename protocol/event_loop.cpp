#include "protocol/event_loop.h"

#include <atomic>
#include <utility>

// Boost 1.74's Asio needs <utility> first.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "protocol/error.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/eventloop.h>
#include <emscripten/proxying.h>
#include <emscripten/threading.h>
#endif

namespace shaderd::protocol {

#ifdef BOOST_ASIO_HAS_POSIX_STREAM_DESCRIPTOR
namespace {

using Descriptor = boost::asio::posix::stream_descriptor;

void readWhenReady(const std::shared_ptr<Descriptor>& input, const std::function<bool()>& read) {
  input->async_wait(Descriptor::wait_read, [input, &read](const boost::system::error_code& /*error*/) {
    if (read()) {
      readWhenReady(input, read);
    } else {
      input->release();
    }
  });
}

}  // namespace
#endif

struct EventLoop::State {
  boost::asio::io_context context;
  std::atomic<int> waiting = 0;
  std::function<bool()> read = [] { return false; };
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {}

EventLoop::~EventLoop() = default;

void EventLoop::post(Task task) {
  ++state_->waiting;
  boost::asio::post(state_->context, [this, task = std::move(task)] {
    --state_->waiting;
    state_->read();
    task();
  });
}

#ifdef __EMSCRIPTEN__
/// Asio's timers wait in `select`, which Emscripten cannot do. JavaScript's own thread keeps the time instead.
void EventLoop::postAfter(std::chrono::milliseconds delay, Task task) {
  static emscripten::ProxyingQueue queue;
  queue.proxyAsync(emscripten_main_runtime_thread_id(), [this, delay, task = std::move(task)] {
    const auto ring = [](void* alarm) { (*std::unique_ptr<Task>(static_cast<Task*>(alarm)))(); };
    emscripten_set_timeout(ring, delay.count(), new Task([this, task] { boost::asio::post(state_->context, task); }));
  });
}
#else
void EventLoop::postAfter(std::chrono::milliseconds delay, Task task) {
  auto timer = std::make_shared<boost::asio::steady_timer>(state_->context, delay);
  timer->async_wait([timer, task = std::move(task)](const boost::system::error_code& /*error*/) { task(); });
}
#endif

void EventLoop::postWhenIdle(Task task) {
  boost::asio::post(state_->context, [this, task = std::move(task)]() mutable {
    state_->read();
    if (state_->waiting == 0) {
      task();
    } else {
      postWhenIdle(std::move(task));
    }
  });
}

void EventLoop::watch([[maybe_unused]] int descriptor, std::function<bool()> read) {
  state_->read = std::move(read);
#ifdef BOOST_ASIO_HAS_POSIX_STREAM_DESCRIPTOR
  readWhenReady(std::make_shared<Descriptor>(state_->context, descriptor), state_->read);
#endif
}

void EventLoop::run() {
  const auto keepRunning = boost::asio::make_work_guard(state_->context);
  while (!state_->context.stopped()) {
    attemptOrLog("background work", [this] { state_->context.run(); });
  }
}

void EventLoop::stop() {
  state_->context.stop();
}

}  // namespace shaderd::protocol
