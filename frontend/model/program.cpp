#include "frontend/model/program.h"

#include <algorithm>
#include <tuple>

#include "frontend/diagnostics/codes/syntax.h"

namespace shaderd {
namespace {

/// A macro's body is not written where it is used, and an expression in it may span several arguments.
bool wouldDamageMacroUse(const Item& item, const Fix& fix) {
  if (fix.kind != Fix::Kind::Wrap) {
    return fix.kind == Fix::Kind::Replace && item.macroBehind(fix.range) != nullptr;
  }
  return std::ranges::any_of(item.macroUses, [&fix](const MacroUse& use) {
    const bool overlaps = use.range.begin < fix.range.end && fix.range.begin < use.range.end;
    return overlaps && (use.range == fix.range || !fix.range.contains(use.range));
  });
}

}  // namespace

const Annotations& Tables::annotationsOf(AnnotationsId id) const {
  static const Annotations kNone;
  return id ? annotations[id] : kNone;
}

const Attribute* Tables::findAttribute(AnnotationsId id, std::string_view name) const {
  for (const Attribute& attribute : annotationsOf(id).attributes) {
    if (names[attribute.name] == name) {
      return &attribute;
    }
  }
  return nullptr;
}

const Decl& Program::definitionOf(DeclId id) const {
  const auto found = linkage.definitions.find((*this)[id].canonical());
  return (*this)[found != linkage.definitions.end() ? found->second : id];
}

std::uint32_t Program::implicitLength(DeclId variableOrField) const {
  if (!variableOrField) {
    return 0;
  }
  const auto found = linkage.implicitLengths.find((*this)[variableOrField].canonical());
  return found != linkage.implicitLengths.end() ? found->second : 0;
}

const Item* Program::sourceOf(const Decl& declaration) const {
  const Decl* source = &declaration;
  while (source->origin && source->origin != source->id && declarations[source->origin].declaration != nullptr) {
    source = &(*this)[source->origin];
  }
  return itemOf(source->id);
}

Location Program::locateName(DeclId id) const {
  const Item* item = sourceOf((*this)[id]);
  return item != nullptr ? item->locate((*this)[id].nameRange) : Location();
}

std::pair<const Item*, SourceRange> Program::resolve(const Item& holder, const Site& site) const {
  if (!site.anchor) {
    return {&holder, site.range.value_or(SourceRange())};
  }
  const Decl* anchor = declarations[site.anchor].declaration;
  if (anchor == nullptr) {
    return {};
  }
  return {sourceOf(*anchor), site.range.value_or(anchor->nameRange)};
}

Location Program::locate(const Item& holder, const Site& site) const {
  const auto [item, range] = resolve(holder, site);
  return item != nullptr ? item->locate(range) : Location();
}

Report Program::report(const Item& holder, const Diagnostic& diagnostic) const {
  const Message& message = diagnostic.message;
  auto [item, range] = resolve(holder, message.site);
  if (item == nullptr) {
    item = &holder;
    range = {};
  }
  Report result{message.kind->code, message.kind->severity, message.text(), item->locate(range)};

  for (const DirectiveFrame* frame = item->segmentAt(range.begin).frames.get(); frame != nullptr;
       frame = frame->parent.get()) {
    if (frame->kind == DirectiveFrame::Kind::Include) {
      Location directive = frame->span.location();
      const std::string_view text = directive.file->text.slice(directive.begin, directive.end);
      directive.end = directive.begin + static_cast<std::uint32_t>(text.find_last_not_of(" \t\r\n") + 1);
      result.includedFrom.push_back(directive);
    }
  }
  const auto addNote = [&](const Message& note) {
    const Location location = locate(holder, note.site);
    const bool isInUserFile = location.file != nullptr && location.file != preamble.get();
    result.notes.push_back({isInUserFile ? location : result.location, note.text()});
  };
  if (const MacroUse* use = item->macroBehind(range); use != nullptr && locateName(use->macro).file != preamble.get()) {
    addNote({&diag::kInMacro, Site::nameOf(use->macro), {names[(*this)[use->macro].name]}});
  }
  std::ranges::for_each(diagnostic.notes, addNote);
  for (const Fix& fix : diagnostic.fixes) {
    if (!wouldDamageMacroUse(*item, fix)) {
      result.remedies.push_back({fix.kind, fix.text, item->locate(fix.range)});
    }
  }
  return result;
}

Program::Position Program::positionAt(const SourceFile& file, std::uint32_t offset) const {
  // An item's span may reach past its own text, into what it only looked at; of neighbours, the later one owns it.
  std::vector<const Item*> readers = spans.readersAt(file, offset);
  std::ranges::sort(readers, {}, &Item::index);
  const Item* best = nullptr;
  for (const Item* reader : readers) {
    if (best == nullptr || best->index == 0 || reader->index == best->index + 1) {
      best = reader;
    }
  }
  return best != nullptr ? Position{best, best->offsetOf(file, offset).value_or(0)} : Position();
}

}  // namespace shaderd
