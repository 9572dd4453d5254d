#include "server/ide/fixes/quick_fixes.h"

#include <algorithm>
#include <utility>

#include "frontend/builtins/rows/table.h"
#include "frontend/conditions/spellings.h"
#include "frontend/support/format.h"
#include "frontend/support/spelling.h"
#include "frontend/support/words.h"
#include "server/ide/fixes/layout_numbers.h"
#include "server/ide/format/raw_tokens.h"
#include "server/ide/hosted/quoted_edits.h"
#include "server/ide/inspection/inspection.h"
#include "server/ide/stages/varyings.h"
#include "server/project/analysis/file_reports.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"
#include "server/project/support/wording.h"

namespace shaderd::server {
namespace {

const char* lineEndOf(const SourceFile& file) {
  return file.text.slice(0, file.text.lineStart(1)).ends_with("\r\n") ? "\r\n" : "\n";
}

/// The fixes for one diagnostic.
class FixFinder {
 public:
  FixFinder(const Document& document, const Report& report, std::vector<QuickFix>& fixes,
            std::vector<QuickFixSearch::MissingName>& missingNames)
      : document_(document),
        program_(document.program()),
        file_(document.file()),
        report_(report),
        fixes_(fixes),
        missingNames_(missingNames) {}

  void run() {
    for (const Report::Remedy& remedy : report_.remedies) {
      addRemedy(remedy);
    }
    // A name that comes from a macro's body is not the text that is marked.
    if (isAmong(report_.code, "undeclared-name unknown-type") &&
        report_.message.find(inQuotes(textAt(report_.location))) != std::string::npos) {
      addNearestName();
      noteMissingName();
    } else if (report_.code == "missing-layout") {
      addNumber("location");
      addNumber("binding");
    }
  }

 private:
  std::string_view textAt(const Location& location) const {
    return location.file->text.slice(location.begin, location.end);
  }

  void add(std::string title, const Location& location, const std::string& text) {
    title.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(title.front())));
    if (const auto edit =
            location.file != program_.preamble.get() ? fitIntoHost(document_, {location, text}) : std::nullopt) {
      fixes_.push_back({std::move(title), detachedFrom(program_, report_), *edit});
    }
  }

  /// The start of the line after the last of some directives, or precision statements, that come before all other code.
  std::uint32_t offsetAfter(const SourceFile& file, std::string_view words) const {
    std::uint32_t offset = 0;
    int openConditionals = 0;
    bool isInStatement = false;
    bool isDue = false;
    for (const RawToken& token : readRawTokens(program_, file)) {
      const bool isListed = token.role != RawToken::Role::Comment && isAmong(token.text, words);
      if (token.role == RawToken::Role::Code) {
        if (!isInStatement && (!isListed || token.text != "precision")) {
          return std::min(offset, file.text.lineStart(file.text.lineOf(token.begin)));
        }
        isInStatement = !token.is(TokenKind::Semicolon);
        isDue = true;
      } else if (token.role == RawToken::Role::Directive) {
        openConditionals += static_cast<int>(token.text.starts_with("if")) - static_cast<int>(token.text == "endif");
        isDue |= isListed && openConditionals == 0;
      }
      if (openConditionals == 0 && !isInStatement && std::exchange(isDue, false)) {
        offset = file.text.lineStart(file.text.lineOf(token.end) + 1);
      }
    }
    return offset;
  }

  void addLine(const std::string& title, const SourceFile& file, std::string_view afterWords, const std::string& line) {
    const std::uint32_t offset = offsetAfter(file, afterWords);
    add(title, {&file, offset, offset}, line + lineEndOf(file));
  }

  void addRemedy(const Report::Remedy& remedy) {
    const std::string title = describeRemedy(remedy);
    switch (remedy.kind) {
      case Fix::Kind::Replace:
        add(title, remedy.location, remedy.text);
        return;
      case Fix::Kind::Wrap:
        add(title, remedy.location,
            std::string(remedy.text).replace(remedy.text.find("..."), 3, textAt(remedy.location)));
        return;
      case Fix::Kind::AddExtension:
        addLine(title, *program_.root, "version extension", "#extension " + remedy.text + " : require");
        return;
      case Fix::Kind::SetVersion:
        break;
    }
    for (const RawToken& token : readRawTokens(program_, *program_.root)) {
      if (token.role == RawToken::Role::Directive && token.text == "version") {
        const std::string_view line = textAt({program_.root.get(), token.begin, token.end});
        const auto length = static_cast<std::uint32_t>(trim(line.substr(0, line.find('/'))).size());
        add(title, {program_.root.get(), token.begin, token.begin + length},
            "#version " + remedy.text + (needsCompatibility(remedy.text) ? " compatibility" : ""));
        return;
      }
    }
    addLine(title, *program_.root, "", "#version " + remedy.text);
  }

  /// Whether a new version would otherwise lose what the core profile has removed.
  bool needsCompatibility(std::string_view version) const {
    const GlslVersion now = program_.version;
    const bool hasRemoved = now.number < 150 ? !now.isEs() && now.number < 140 : now.profile == Profile::Compatibility;
    return hasRemoved && parseGlslVersion(version).value_or(now).number >= 150;
  }

  void addNearestName() {
    NearestWord nearest(textAt(report_.location));
    const Item* holder = program_.positionAt(file_, report_.location.begin).item;
    for (std::size_t index = 0; holder != nullptr && index <= holder->index; ++index) {
      for (const auto& declaration : program_.items[index]->declarations) {
        if (declaration->kind != DeclKind::Field && (report_.code != "unknown-type" || declaration->isType())) {
          nearest.consider(program_.names[declaration->name]);
        }
      }
    }
    if (trim(file_.text.from(report_.location.end).substr(0, 8)).starts_with('(')) {
      for (const std::string_view name : builtins::Table::of(program_.options).names()) {
        nearest.consider(name);
      }
    }
    if (!nearest.best().empty() &&
        std::ranges::find(report_.remedies, nearest.best(), &Report::Remedy::text) == report_.remedies.end()) {
      add("write " + inQuotes(nearest.best()), report_.location, std::string(nearest.best()));
    }
  }

  /// Whether a host has `#include` at all is not known.
  void noteMissingName() {
    if (StoredFile::of(file_).isExcerpt()) {
      return;
    }
    const std::uint32_t offset = offsetAfter(file_, "version extension include precision");
    missingNames_.push_back(
        {std::string(textAt(report_.location)), detachedFrom(program_, report_), {&file_, offset, offset}});
  }

  void addNumber(std::string_view qualifier) {
    if (report_.message.find(qualifier) == std::string::npos) {
      return;
    }
    if (const auto numbered =
            numberDeclaration(program_, {&file_, report_.location.begin, report_.location.end}, qualifier)) {
      add("add " + inQuotes(numbered->setting), numbered->replaced, numbered->text);
    }
  }

  const Document& document_;
  const Program& program_;
  const SourceFile& file_;
  const Report& report_;
  std::vector<QuickFix>& fixes_;
  std::vector<QuickFixSearch::MissingName>& missingNames_;
};

}  // namespace

QuickFixSearch::QuickFixSearch(Document& document, const Location& range) : identity_(document.file().identity()) {
  std::vector<Report> reports = findReportsIn(document.analysis(), document.file());
  std::ranges::copy(document.state<Inspection>().hazardsOf(document), std::back_inserter(reports));
  for (const Report& report : reports) {
    if (report.location.begin <= range.end && range.begin <= report.location.end) {
      FixFinder(document, report, fixes_, missingNames_).run();
    }
  }
}

void QuickFixSearch::run(Index& index, const Monitor& monitor) {
  const auto isWanted = [this](const StoredFile& file, const IncludeScan::Entry& entry) {
    const auto isSpelledThere = [&file](const MissingName& missing) {
      return conditions::countWord(file.text.all(), missing.name) > 0;
    };
    return entry.isHeader && file.identity() != identity_ && std::ranges::any_of(missingNames_, isSpelledThere);
  };
  const std::vector<const FileSummary*> summaries = index.findSummaries(isWanted, monitor);
  for (MissingName& missing : missingNames_) {
    const auto declaresName = [&missing](const FileSummary::Declaration& it) {
      return it.isGlobal && it.name == missing.name;
    };
    for (const FileSummary* summary : summaries) {
      if (std::ranges::any_of(summary->declarations, declaresName)) {
        missing.headers.insert(summary->file->path);
      }
    }
  }
}

std::vector<QuickFix> QuickFixSearch::fixes() const {
  std::vector<QuickFix> fixes = fixes_;
  for (const MissingName& missing : missingNames_) {
    const SourceFile& file = *missing.includePlace.file;
    for (const std::string& header : missing.headers) {
      const std::string directive = "#include \"" + relativePath(header, folderOf(file.path)) + "\"";
      fixes.push_back(
          {"Add " + inQuotes(directive), missing.report, {missing.includePlace, directive + lineEndOf(file)}});
    }
  }
  return fixes;
}

}  // namespace shaderd::server
