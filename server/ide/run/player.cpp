#include "server/ide/run/player.h"

#include <algorithm>
#include <utility>

#include "frontend/diagnostics/codes/run.h"
#include "frontend/support/format.h"
#include "server/ide/run/image_files.h"

namespace shaderd::server {

namespace run = spirv::run;

spirv::run::Parallel Player::parallel() const {
  return [this](const std::function<void()>& work) {
    forEachInParallel(cores_, cores_.concurrency(), [&](std::size_t /*lane*/, std::size_t /*index*/) { work(); });
  };
}

Player::ImageRef Player::readImage(const std::string& path, bool startsAtBottom, std::string& problem) {
  ImageFile& file = files_[path];
  const FileStatus status = disk_.statusOf(path);
  if (!file.image || file.status != status || file.startsAtBottom != startsAtBottom) {
    const std::optional<std::string> bytes = disk_.readBytes(path, problem, kGeneratedFileBytes);
    file = {status, startsAtBottom, bytes ? decodeImage(*bytes, startsAtBottom, problem) : nullptr};
    problem = "cannot read '" + path + "': " + problem;
  }
  return file.image;
}

std::vector<std::string> Player::pathsRead() const {
  std::vector<std::string> paths;
  for (const auto& [path, file] : files_) {
    paths.push_back(path);
  }
  return paths;
}

run::Inputs Player::inputsOf(const Scene::Pass& pass, const Moment& moment, const Images& buffers) {
  run::Inputs inputs = pass.inputs;
  inputs.size = moment.size;
  inputs.time = moment.time;
  inputs.mouse = moment.mouse;
  inputs.isCancelled = isCancelled_;
  inputs.findImage = [this, &pass, &buffers](const std::string& path, std::string& problem) {
    const auto buffer = buffers.find(path);
    return buffer != buffers.end() ? buffer->second : readImage(path, run::hasOriginAtBottom(*pass.shader), problem);
  };
  return inputs;
}

const spirv::Intermediate& Player::optimized(const Scene::Pass& pass) {
  auto found = optimized_.find(pass.path);
  if (found == optimized_.end() || found->second.source != pass.shader) {
    found = optimized_.insert_or_assign(pass.path, Optimized{pass.shader, run::optimizeForDrawing(*pass.shader)}).first;
  }
  return found->second.shader;
}

bool Player::advance(const Scene& scene, const Moment& moment, std::vector<spirv::Finding>& findings) {
  const auto isSame = [](const Scene::Pass& left, const Scene::Pass& right) {
    return left.shader == right.shader && left.inputs.values == right.inputs.values;
  };
  const bool goesOn = !frame_.images.empty() && moment.size == frame_.moment.size && moment.time >= frame_.moment.time;
  if (goesOn && moment.time == frame_.moment.time && std::ranges::equal(scene.buffers, frame_.buffers, isSame)) {
    return true;
  }
  Frame next{moment, scene.buffers, goesOn ? frame_.number + 1 : 0};
  const auto black = std::make_shared<const run::Image>(run::Image{{{.texels = {run::Texel{}}}}});
  for (const Scene::Pass& buffer : scene.buffers) {
    next.images[buffer.path] = goesOn && frame_.images.contains(buffer.path) ? frame_.images[buffer.path] : black;
  }
  for (const Scene::Pass& buffer : scene.buffers) {
    next.seenByMain = buffer.shader == scene.main.shader ? next.images : next.seenByMain;
    run::Inputs inputs = inputsOf(buffer, moment, next.images);
    inputs.frame = next.number;
    run::Outcome<run::Picture> drawn =
        run::draw(optimized(buffer), inputs, {.parallel = parallel(), .keepsColours = true});
    if (!drawn.result) {
      for (const auto& [message, notes] : drawn.findings) {
        findings.push_back(
            {{&diag::kRunFailedBuffer, {}, {buffer.path, substitute(message.kind->message, message.arguments)}}});
      }
      return false;
    }
    auto image = std::make_shared<run::Image>();
    image->levels.push_back(std::move(drawn.result->colours));
    next.images[buffer.path] = std::move(image);
  }
  next.seenByMain = next.seenByMain.empty() ? next.images : next.seenByMain;
  frame_ = std::move(next);
  return true;
}

template <typename Result, typename Run>
run::Outcome<Result> Player::runMain(const Scene& scene, const Moment& moment, Run run) {
  run::Outcome<Result> failed;
  if (!advance(scene, moment, failed.findings)) {
    return failed;
  }
  run::Inputs inputs = inputsOf(scene.main, moment, frame_.seenByMain);
  inputs.frame = scene.buffers.empty() ? std::nullopt : std::optional(frame_.number);
  return run(inputs);
}

run::Outcome<run::Picture> Player::draw(const Scene& scene, const Moment& moment, run::DrawOptions options) {
  options.parallel = parallel();
  return runMain<run::Picture>(scene, moment, [&](const run::Inputs& inputs) {
    return run::draw(options.shown ? *scene.main.shader : optimized(scene.main), inputs, options);
  });
}

run::Outcome<run::Trace> Player::trace(const Scene& scene, const Moment& moment,
                                       const std::array<spirv::Word, 3>& invocation) {
  return runMain<run::Trace>(
      scene, moment, [&](const run::Inputs& inputs) { return run::trace(*scene.main.shader, inputs, invocation); });
}

run::Outcome<RunJson> Player::dispatch(const Scene& scene, const Moment& moment) {
  return runMain<RunJson>(scene, moment,
                          [&](const run::Inputs& inputs) { return run::dispatch(*scene.main.shader, inputs); });
}

}  // namespace shaderd::server
