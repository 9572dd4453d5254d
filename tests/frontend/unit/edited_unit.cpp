#include "tests/frontend/unit/edited_unit.h"

#include <gtest/gtest.h>

#include <sstream>

#include "frontend/model/describe.h"
#include "spirv/compile.h"
#include "spirv/source_listing.h"

namespace shaderd::test {
namespace {

std::string placeText(const Location& location) {
  const std::uint32_t line = location.file->text.lineOf(location.begin);
  const std::uint32_t start = location.file->text.lineStart(line);
  std::ostringstream text;
  text << location.file->path << ':' << line + 1 << ':' << location.begin - start + 1 << '-'
       << location.end - start + 1;
  return text.str();
}

}  // namespace

EditedUnit::EditedUnit(Language language, const Texts& texts)
    : EditedUnit(
          {.language = language, .stage = Stage::Fragment, .entryPoint = language == Language::Hlsl ? "main" : ""},
          texts) {}

EditedUnit::EditedUnit(const Options& options, const Texts& texts, std::string_view root) {
  for (const auto& [name, text] : texts) {
    files_[name] = std::make_shared<SourceFile>(SourceFile{name, SourceText(text)});
  }
  unit_ = std::make_unique<Unit>(files_.find(root)->second, options, static_cast<FileSystem&>(*this));
  unit_->update();
}

void EditedUnit::edit(std::string_view file, std::size_t begin, std::size_t end, std::string_view text) {
  SourceFile& edited = *files_.find(file)->second;
  unit_->noteEdit(edited, edited.text.replace(begin, end, text));
}

WorkCounters EditedUnit::replace(std::string_view before, std::string_view after, std::string_view file) {
  const std::size_t at = files_.find(file)->second->text.all().find(before);
  EXPECT_NE(at, std::string_view::npos) << before;
  edit(file, at, at + before.size(), after);
  unit_->update();
  return unit_->work();
}

WorkCounters EditedUnit::retarget(std::string_view root, const Options& options) {
  unit_->retarget(files_.find(root)->second, options);
  unit_->update();
  return unit_->work();
}

void EditedUnit::revise(const std::string& name, const std::string& text) {
  files_[name] = std::make_shared<SourceFile>(SourceFile{name, SourceText(text)});
}

void EditedUnit::addFile(const std::string& name, const std::string& text) {
  revise(name, text);
  unit_->noteFileSystemChanged();
  unit_->update();
}

Texts EditedUnit::texts() const {
  Texts texts;
  for (const auto& [name, file] : files_) {
    texts[name] = file->text.all();
  }
  return texts;
}

std::vector<std::string> EditedUnit::diagnostics() const {
  std::vector<std::string> lines;
  for (const Report& report : unit_->diagnostics()) {
    if (report.severity == Severity::Error) {
      lines.push_back(placeText(report.location).append(" ").append(report.code));
    }
  }
  return lines;
}

std::string EditedUnit::everything() const {
  std::ostringstream text;
  for (const Report& report : unit_->diagnostics()) {
    text << placeText(report.location) << ' ' << report.message << '\n';
    for (const Report::Note& note : report.notes) {
      text << "  " << placeText(note.location) << ' ' << note.message << '\n';
    }
    for (const Location& directive : report.includedFrom) {
      text << "  from " << placeText(directive) << '\n';
    }
  }
  if (!unit_->hasErrors()) {
    const spirv::Compilation compilation = spirv::compile(unit_->program());
    text << (compilation.binary ? spirv::listWithSource(unit_->program(), *compilation.binary).text() : "no module");
  }
  return text.str();
}

std::string EditedUnit::typedTree() const {
  const Program& program = unit_->program();
  std::ostringstream text;
  for (const std::unique_ptr<Item>& item : program.items) {
    text << "item " << placeText(item->segments.front().span.location()) << ' ' << item->inactiveRanges.size() << '\n';
    for (const std::unique_ptr<Decl>& declaration : item->declarations) {
      text << ' ' << program.names[declaration->name] << ": " << describeType(program, declaration->type) << '\n';
    }
    for (const MacroUse& use : item->macroUses) {
      text << " macro " << placeText(program.locateName(use.macro)) << '\n';
    }
    for (const std::unique_ptr<Body>& body : item->bodies) {
      for (const Expr& expression : body->expressions) {
        text << ' ' << static_cast<int>(expression.kind) << '@' << expression.range.begin << ' '
             << describeType(program, expression.type) << static_cast<int>(expression.precision);
      }
      for (const Reference& reference : body->references) {
        const bool isGlobal = reference.kind == Reference::Kind::Declaration;
        if (const Location place = isGlobal ? program.locateName(DeclId(reference.target)) : Location(); place.file) {
          text << " -> " << placeText(place);
        }
      }
    }
  }
  return text.str();
}

IncludeResult EditedUnit::findInclude(const IncludeRequest& request) {
  const auto found = files_.find(request.spelling);
  return {found != files_.end() ? found->second : nullptr};
}

}  // namespace shaderd::test
