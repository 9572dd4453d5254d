// Renaming across the workspace, unless the code would come to mean something else.
#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

#include "frontend/builtins/functions.h"
#include "frontend/lex/characters.h"
#include "frontend/preprocess/macro.h"
#include "frontend/support/format.h"
#include "protocol/error.h"
#include "protocol/lsp/navigation.h"
#include "server/features/features.h"
#include "server/features/navigation/occurrences.h"
#include "server/features/navigation/related_units.h"
#include "server/lsp/server.h"

namespace shaderd::server {
namespace {

[[noreturn]] void refuseRename(const std::string& reason) {
  throw protocol::Error(protocol::ErrorCode::RequestFailed, reason);
}

class NoIncludes : public FileSystem {
  IncludeResult findInclude(const SourceFile& /*includer*/, std::string_view /*spelling*/, bool /*isAngled*/) override {
    return {};
  }
};

/// Asks the checker itself, which knows the keywords, types and reserved words of every version.
bool isFreeName(const Program& program, const std::string& name) {
  if (name.empty() || !isLetter(name.front()) || !std::ranges::all_of(name, isWordCharacter)) {
    return false;
  }
  const std::string text = "void probe() { int " + name + " = 1; " + name + " = " + name + "; }";
  const Options options{.language = program.options.language,
                        .api = program.options.api,
                        .defaultVersion = program.version,
                        .hlsl = program.options.hlsl};
  NoIncludes files;
  Unit unit(std::make_shared<const SourceFile>(SourceFile{"probe", SourceText(text)}), options, files);
  unit.update();
  return !unit.hasErrors();
}

Occurrence renameTargetAt(const Workspace& workspace, const Document& document, protocol::Position position) {
  const Program& program = document.program();
  const auto name = occurrenceAt(program, document.file(), workspace.offsetOf(document.file().text, position));
  if (!name) {
    refuseRename("there is no name here to rename");
  }
  const Symbol symbol = symbolOf(program, name->body, name->reference);
  if (symbol.declaredAt.file == nullptr || symbol.name.starts_with("gl_")) {
    refuseRename(inQuotes(symbol.name) + " is built in, so it cannot be renamed");
  }
  return *name;
}

/// The renaming of one symbol in one unit.
class Renaming {
 public:
  Renaming(const Program& program, const Symbol& symbol, const std::string& newName)
      : program_(program),
        oldName_(program.names.intern(symbol.name)),
        newName_(program.names.intern(newName)),
        occurrences_(findOccurrences(program, symbol)) {}

  /// Throws if the new name is taken.
  std::vector<Location> places() {
    for (const Occurrence& occurrence : occurrences_) {
      checkForClash(occurrence);
      if (!occurrence.macro) {
        places_.push_back(occurrence.location);
      } else if (!addMacroBody(program_[occurrence.macro])) {
        refuseRename(inQuotes(program_.names[oldName_]) + " is put together by the macro " +
                     inQuotes(program_.names[program_[occurrence.macro].name]));
      }
    }
    // A macro's name also stands in the bodies of other macros, where nothing records it until they are used.
    const Decl* renamed = occurrences_.empty() ? nullptr : occurrences_.front().declaration(program_);
    if (renamed != nullptr && renamed->kind == DeclKind::Macro) {
      forEachDeclaration([this](const Decl& other) { return other.macro && addMacroBody(other); });
    }
    return places_;
  }

 private:
  template <typename Visit>
  void forEachDeclaration(const Visit& visit) const {
    for (const auto& item : program_.items) {
      for (const auto& declaration : item->declarations) {
        visit(*declaration);
      }
    }
  }

  /// Adds where a macro's body, or that of a macro that it uses, spells the name. Returns whether any does.
  bool addMacroBody(const Decl& macro) {
    const auto [entry, isNew] = macrosSpellingName_.try_emplace(macro.id, false);
    const std::vector<Name>& parameters = macro.macro->parameters;
    for (const Token& token : isNew ? std::span(macro.macro->body) : std::span<const Token>()) {
      if (!token.is(TokenKind::Identifier) || std::ranges::find(parameters, token.text) != parameters.end()) {
        continue;
      }
      if (token.text == oldName_) {
        places_.push_back(program_.itemOf(macro.id)->locate(token.range));
        entry->second = true;
      }
      forEachDeclaration([&, &isSpelled = entry->second](const Decl& inner) {
        isSpelled = (inner.macro && inner.name == token.text && addMacroBody(inner)) || isSpelled;
      });
    }
    return entry->second;
  }

  [[noreturn]] void refuseClash(std::string_view what) const {
    refuseRename(inQuotes(program_.names[newName_]) + " is already the name of " + std::string(what));
  }

  void checkForClash(const Occurrence& occurrence) const {
    const Decl* declaration = occurrence.declaration(program_);
    const bool isField = declaration != nullptr && declaration->kind == DeclKind::Field;
    if (occurrence.body != nullptr && !isField) {
      checkLocals(occurrence);
    }
    if (!occurrence.reference.isDeclaration) {
      return;
    }
    forEachDeclaration([&](const Decl& other) {
      if (other.name == newName_ && other.kind == DeclKind::Macro) {
        refuseClash("a macro");
      }
      const bool isAtSameLevel = declaration != nullptr && (other.parent == declaration->parent || declaration->macro);
      if (other.name == newName_ && isAtSameLevel) {
        refuseClash("another declaration in that scope");
      }
    });
    if (declaration != nullptr && !isField && !declaration->parent && BuiltinFunctions(program_).exists(newName_)) {
      refuseClash("a built-in function");
    }
  }

  /// A local of the new name must not hide this occurrence, nor must the renamed local hide anything.
  void checkLocals(const Occurrence& occurrence) const {
    const Body& body = *occurrence.body;
    const auto isInScope = [](const Local& local, SourceRange range) {
      return local.nameRange.begin <= range.begin && range.begin < local.scopeEnd;
    };
    for (const Local& local : body.locals) {
      if (local.name == newName_ && isInScope(local, occurrence.reference.range)) {
        refuseClash("a variable that is in scope where it is used");
      }
    }
    if (occurrence.reference.kind != Reference::Kind::Local || !occurrence.reference.isDeclaration) {
      return;
    }
    for (const Reference& other : body.references) {
      const bool isField =
          other.kind == Reference::Kind::Declaration && program_[DeclId(other.target)].kind == DeclKind::Field;
      if (!isField && isInScope(body[LocalId(occurrence.reference.target)], other.range) &&
          nameOf(program_, &body, other) == newName_) {
        refuseClash("something that is used in this variable's scope");
      }
    }
  }

  const Program& program_;
  Name oldName_;
  Name newName_;
  std::vector<Occurrence> occurrences_;
  std::vector<Location> places_;
  std::map<DeclId, bool> macrosSpellingName_;
};

Json renameSymbol(Workspace& workspace, const Document& document, const protocol::RenameParams& params) {
  const Occurrence target = renameTargetAt(workspace, document, params.position);
  const Symbol symbol = symbolOf(document.program(), target.body, target.reference);
  if (!isFreeName(document.program(), params.newName)) {
    refuseRename(inQuotes(params.newName) + " cannot be a name here");
  }
  std::map<std::string, std::set<protocol::Range>> rangesByUri;
  const SourceFile* sharedFile = target.reference.kind == Reference::Kind::Local ? nullptr : symbol.declaredAt.file;
  forEachUnitReading(workspace, document, sharedFile, [&](const Analysis& analysis) {
    for (const Location& place : symbol.name != params.newName
                                     ? Renaming(analysis.program(), symbol, params.newName).places()
                                     : std::vector<Location>()) {
      if (place.file == analysis.program().preamble.get()) {
        refuseRename(inQuotes(symbol.name) + " is used by a macro of the settings");
      }
      if (place.file->text.slice(place.begin, place.end) == symbol.name) {
        rangesByUri[workspace.uriOf(*place.file)].insert(workspace.rangeOf(place));
      }
    }
  });
  Json changes = Json::object();
  for (const auto& [uri, ranges] : rangesByUri) {
    for (const protocol::Range& range : ranges) {
      changes[uri].push_back(protocol::TextEdit{range, params.newName});
    }
  }
  return {{"changes", changes}};
}

}  // namespace

void registerRename(Server& server) {
  Workspace& workspace = server.workspace();
  const bool prepares = server.clientHas("/textDocument/rename/prepareSupport");
  server.capabilities()["renameProvider"] = prepares ? Json{{"prepareProvider", true}} : Json(true);
  server.onDocumentRequest<protocol::TextDocumentPositionParams>(
      "textDocument/prepareRename", [&workspace](const Document& document, const auto& params) {
        return workspace.rangeOf(renameTargetAt(workspace, document, params.position).location);
      });
  server.onDocumentRequest<protocol::RenameParams>("textDocument/rename",
                                                   std::bind_front(renameSymbol, std::ref(workspace)));
}

}  // namespace shaderd::server
