// Runs scenes, and keeps what one frame leaves for the next: optimized code, image files and the buffers' pictures.
#pragma once

#include <array>
#include <atomic>
#include <map>
#include <memory>
#include <string>

#include "frontend/support/executor.h"
#include "server/ide/run/scene.h"
#include "server/project/files/disk.h"
#include "spirv/run/run.h"

namespace shaderd::server {

/// What changes from frame to frame.
struct Moment {
  std::array<spirv::Word, 2> size = spirv::run::Inputs().size;
  double time = 0;
  std::array<double, 4> mouse{};
};

/// It belongs to one thread at a time, and touches no program.
class Player {
 public:
  Player(const Disk& disk, Executor& cores) : disk_(disk), cores_(cores) {}

  /// Ends the runs that follow soon after it is set.
  void watch(const std::atomic<bool>* isCancelled) { isCancelled_ = isCancelled; }

  /// The buffers go on by one frame whenever the time or their shaders or inputs have changed. They start afresh at
  /// another size, and when the time goes back. Returns false after an error, and if it was cancelled.
  bool advance(const Scene& scene, const Moment& moment, std::vector<spirv::Finding>& findings);

  // These advance first.
  spirv::run::Outcome<spirv::run::Picture> draw(const Scene& scene, const Moment& moment,
                                                spirv::run::DrawOptions options);
  spirv::run::Outcome<spirv::run::Trace> trace(const Scene& scene, const Moment& moment,
                                               const std::array<spirv::Word, 3>& invocation);
  spirv::run::Outcome<RunJson> dispatch(const Scene& scene, const Moment& moment);

  std::vector<std::string> pathsRead() const;

 private:
  using ImageRef = std::shared_ptr<const spirv::run::Image>;
  /// By path.
  using Images = std::map<std::string, ImageRef>;

  struct Optimized {
    std::shared_ptr<const spirv::Intermediate> source;
    spirv::Intermediate shader;
  };

  struct ImageFile {
    FileStatus status;
    bool startsAtBottom = false;
    ImageRef image;
  };

  /// What the buffers' pictures were made from, and are.
  struct Frame {
    Moment moment;
    std::vector<Scene::Pass> buffers;
    std::uint64_t number = 0;
    Images images;
    /// The images that the main shader sees. If it is a buffer too, they are the ones from before its turn.
    Images seenByMain;
  };

  template <typename Result, typename Run>
  spirv::run::Outcome<Result> runMain(const Scene& scene, const Moment& moment, Run run);
  spirv::run::Inputs inputsOf(const Scene::Pass& pass, const Moment& moment, const Images& buffers);
  const spirv::Intermediate& optimized(const Scene::Pass& pass);
  ImageRef readImage(const std::string& path, bool startsAtBottom, std::string& problem);
  spirv::run::Parallel parallel() const;

  const Disk& disk_;
  Executor& cores_;
  const std::atomic<bool>* isCancelled_ = nullptr;
  std::map<std::string, Optimized> optimized_;
  std::map<std::string, ImageFile> files_;
  Frame frame_;
};

}  // namespace shaderd::server
