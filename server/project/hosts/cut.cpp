#include "server/project/hosts/cut.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "frontend/diagnostics/codes/core.h"
#include "server/project/inference/names.h"

namespace shaderd::server {
namespace {

/// Each shader's text is as long as the file, so their sum is bounded.
constexpr std::size_t kMaxExcerptBytes = std::size_t{1} << 30;

HostReading readWithinLimits(const StoredFile& file, const HostSyntax& syntax) {
  HostReading reading = syntax ? syntax.read({file.path, file.text.all(), *syntax.table}) : HostReading();
  const std::size_t mostShaders = kMaxExcerptBytes / std::max<std::size_t>(file.text.size(), 1 << 20);
  if (reading.shaders.size() > mostShaders) {
    const std::uint32_t begin = reading.shaders[mostShaders].extent.begin;
    reading.diagnostics.push_back(
        {&diag::kLimitExceeded, {begin, begin}, {"the number of shaders in this file", std::to_string(mostShaders)}});
    reading.shaders.resize(mostShaders);
  }
  return reading;
}

void addIncludedExcerpts(const HostReading& reading, std::string_view text, std::vector<const Excerpt*>& excerpts) {
  const std::string start = {'<', kExcerptMark};
  for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
    const std::string_view rest = text.substr(at + start.size());
    if (const Excerpt* excerpt = reading.findExcerpt(rest.substr(0, rest.find('>')));
        excerpt != nullptr && std::ranges::count(excerpts, excerpt) == 0) {
      excerpts.push_back(excerpt);
    }
  }
}

}  // namespace

Cut::Cut(const StoredFile& whole, HostSyntax syntax)
    : whole_(whole), syntax_(std::move(syntax)), reading_(readWithinLimits(whole, syntax_)) {}

const HostedShader* Cut::findShader(std::string_view name) const {
  const auto found = std::ranges::find(reading_.shaders, name, &HostedShader::name);
  return found != reading_.shaders.end() ? &*found : nullptr;
}

const HostedShader* Cut::findHeader(std::string_view name) const {
  // A module is the same to each includer, whatever the two strings are called.
  if (const HostedShader* namesake = name.empty() || isModuleOfGlsl(whole_.path) ? nullptr : findShader(name)) {
    return namesake;
  }
  return reading_.header ? &*reading_.header : nullptr;
}

std::string Cut::textOf(std::string_view excerpt) const {
  const Excerpt* found = reading_.findExcerpt(excerpt);
  return found != nullptr ? renderExcerpt(whole_.text.all(), *found) : "";
}

std::shared_ptr<const StoredFile> Cut::fileOf(const std::string& excerpt) const {
  if (excerpt.empty()) {
    return whole_.shared_from_this();
  }
  const std::lock_guard lock(mutex_);
  std::shared_ptr<StoredFile> file = files_[excerpt].lock();
  if (!file) {
    file = std::make_shared<StoredFile>(whole_.shared_from_this(), *this, excerpt, textOf(excerpt));
    files_[excerpt] = file;
  }
  return file;
}

std::vector<std::shared_ptr<StoredFile>> Cut::liveFiles() {
  std::erase_if(files_, [](const auto& entry) { return entry.second.expired(); });
  std::vector<std::shared_ptr<StoredFile>> files;
  for (const auto& [name, file] : files_) {
    files.push_back(file.lock());
  }
  return files;
}

Cut::Change Cut::reread() {
  const HostReading before = std::exchange(reading_, readWithinLimits(whole_, syntax_));
  const HostedShader header = withoutPlaces(reading_.header.value_or(HostedShader()));
  const HostedShader earlierHeader = withoutPlaces(before.header.value_or(HostedShader()));
  const auto cutsOf = [](const HostReading& reading) {
    return std::ranges::count_if(reading.shaders, [](const HostedShader& it) { return !it.excerpt.empty(); }) > 0;
  };
  return {.changesShaders = header != earlierHeader ||
                            !std::ranges::equal(before.shaders, reading_.shaders, {}, withoutPlaces, withoutPlaces),
          .changesIncludes = header.excerpt != earlierHeader.excerpt || cutsOf(before) != cutsOf(reading_)};
}

std::vector<const Excerpt*> Cut::excerptsOf(const HostedShader& shader) const {
  std::vector<const Excerpt*> excerpts;
  if (const Excerpt* own = reading_.findExcerpt(shader.excerpt)) {
    excerpts.push_back(own);
  }
  addIncludedExcerpts(reading_, shader.preamble, excerpts);
  for (std::size_t next = 0; next < excerpts.size(); ++next) {
    for (const Rewrite& rewrite : excerpts[next]->rewrites) {
      addIncludedExcerpts(reading_, rewrite.text, excerpts);
    }
    addIncludedExcerpts(reading_, excerpts[next]->epilogue, excerpts);
  }
  return excerpts;
}

std::shared_ptr<const StoredFile> Cut::fileAt(const HostedShader& shader, std::optional<std::uint32_t> offset) const {
  const std::vector<const Excerpt*> excerpts = excerptsOf(shader);
  auto found = std::ranges::find_if(excerpts, [offset](const Excerpt* it) { return offset && covers(*it, *offset); });
  if (found == excerpts.end() && shader.excerpt.empty()) {
    return fileOf("");
  }
  if (found == excerpts.end()) {
    found = std::ranges::find_if(excerpts, [](const Excerpt* it) { return !it->pieces.empty(); });
  }
  return fileOf(found != excerpts.end() ? (*found)->name : shader.excerpt);
}

bool Cut::reaches(const HostedShader& shader, std::uint32_t offset) const {
  const auto isLinked = [&](const NameLink& link) {
    return link.range.begin <= offset && offset <= link.range.end &&
           (link.excerpt.empty() || link.excerpt == shader.excerpt);
  };
  return shader.excerpt.empty() || std::ranges::any_of(reading_.links, isLinked) ||
         std::ranges::any_of(excerptsOf(shader), [offset](const Excerpt* it) { return covers(*it, offset); });
}

const HostedShader* Cut::shaderAt(std::uint32_t offset, std::string_view preferred) const {
  const auto rankOf = [&](const HostedShader& shader) {
    const bool isWithin = shader.extent.begin <= offset && offset <= shader.extent.end;
    return std::tuple(isWithin ? shader.extent.length() : UINT32_MAX, shader.name != preferred);
  };
  const HostedShader* best = nullptr;
  for (const HostedShader& shader : reading_.shaders) {
    if (best != nullptr && rankOf(*best) <= rankOf(shader)) {
      continue;
    }
    if (reaches(shader, offset)) {
      best = &shader;
    }
  }
  return best;
}

HostedShader withoutPlaces(HostedShader shader) {
  shader.extent = shader.entryPointRange = {};
  return shader;
}

bool covers(const Excerpt& excerpt, std::uint32_t offset) {
  const auto piece = std::ranges::lower_bound(excerpt.pieces, offset, {}, &SourceRange::end);
  return piece != excerpt.pieces.end() && piece->begin <= offset;
}

}  // namespace shaderd::server
