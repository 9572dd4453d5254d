// A recursive-descent parser for both languages. It always yields a tree.
#pragma once

#include <optional>
#include <vector>

#include "frontend/syntax/token_stream.h"

namespace shaderd::syntax {

class Parser : public TokenStream {
 public:
  using TokenStream::TokenStream;

  /// Fills `tree` with the next top-level declaration. At the end of the file, returns none and leaves that one token.
  DeclId parseTopLevel(Tree& tree);

 private:
  enum class Place : std::uint8_t { Global, Member, Local, Parameter };

  /// Collects a list while lists inside its elements are collected too.
  template <typename T>
  class ListBuilder {
   public:
    explicit ListBuilder(Parser& parser)
        : scratch_(parser.scratch_.all<T>()), target_(parser.tree_->all<T>()), start_(scratch_.size()) {}
    ListBuilder(const ListBuilder&) = delete;
    ListBuilder& operator=(const ListBuilder&) = delete;
    ~ListBuilder() {
      while (scratch_.size() > start_) {
        scratch_.pop_back();
      }
    }

    void add(const T& element) { scratch_.push_back(element); }
    std::size_t size() const { return scratch_.size() - start_; }
    std::span<const T> elements() const { return {scratch_.data() + start_, size()}; }

    List<T> finish() {
      const List<T> list{static_cast<std::uint32_t>(target_.size()), static_cast<std::uint32_t>(size())};
      for (const T& element : elements()) {
        target_.push_back(element);
      }
      return list;
    }

   private:
    std::vector<T>& scratch_;
    std::vector<T>& target_;
    std::size_t start_;
  };

  template <typename IdType, typename Node>
  IdType store(const Node& node) {
    const IdType id(tree_->all<Node>().size());
    tree_->all<Node>().push_back(node);
    return id;
  }

  template <typename T>
  List<T> listOf(const T& element) {
    return {store<Id<T>>(element).index(), 1};
  }

  template <typename T>
  List<T> concatenate(List<T> first, List<T> second) {
    if (first.empty() || second.empty()) {
      return first.empty() ? second : first;
    }
    ListBuilder<T> list(*this);
    for (const List<T> part : {first, second}) {
      for (const T& element : (*tree_)[part]) {
        list.add(element);
      }
    }
    return list.finish();
  }

  // parse_name.cpp

  /// Forgets, at the end of the C++ scope, the names that were noted in it.
  class NameScope {
   public:
    explicit NameScope(Parser& parser) : parser_(parser), size_(parser.notedNames_.size()) {}
    NameScope(const NameScope&) = delete;
    NameScope& operator=(const NameScope&) = delete;
    ~NameScope() { parser_.forgetNames(size_); }

   private:
    Parser& parser_;
    std::size_t size_;
  };

  struct ScannedPath {
    /// The distance to the token after it.
    std::size_t end;
    NameKind kind;
  };

  void noteName(Name name, NameKind kind);
  void forgetNames(std::size_t kept);
  NameKind classify(std::span<const Name> path);
  bool startsPath(std::size_t ahead = 0);
  bool isTypeNameAt(std::size_t ahead);
  /// Looks over a path without taking it.
  ScannedPath scanPath(std::size_t ahead);
  std::optional<std::size_t> scanTemplateArguments(std::size_t ahead);
  bool mayOpenArguments(std::size_t ahead);
  void noteMemberTemplate(Name name);
  bool startsMemberTemplateCall(Name name);
  bool isMemberTemplateBelow(Name name);
  bool looksLikeTemplateCall(std::size_t ahead);
  enum class PathUse : std::uint8_t { Expression, Member, Type, Declarator };
  /// Whether the next token is a name that is a whole path, as nearly all are.
  bool isAtSimplePath() {
    return at(TokenKind::Identifier) && keywordAt() == Keyword::None && !at(TokenKind::Less, 1) &&
           !at(TokenKind::ColonColon, 1);
  }
  Path parseSimplePath() {
    const Identifier name = takeIdentifier();
    return {.segments = listOf(Segment{name}), .range = name.range};
  }
  Path parsePath(PathUse use) { return isAtSimplePath() ? parseSimplePath() : parseAnyPath(use); }
  Path parseAnyPath(PathUse use);
  bool takesTemplateArguments(std::span<const Name> path, PathUse use, bool isDependent);
  Identifier parseOperatorName();
  List<ExprId> parseTemplateArguments();
  ExprId parseTemplateArgument();

  // parse_expression.cpp

  ExprId addExpression(const Expr& expression, std::size_t start);
  ExprId addLeaf(ExprKind kind, Identifier token);
  ExprId parseExpression();
  ExprId parseAssignment();
  ExprId parseConditional();
  /// From the `?` on.
  ExprId parseBranches(ExprId condition, std::size_t start);
  ExprId parseBinary(int lowestPrecedence);
  ExprId parseUnary();
  /// An operand that is neither a number nor a simple name.
  ExprId parseOtherUnary();
  bool isAtCast();
  ExprId parseSizeOf();
  /// Applies the postfix operators that follow `operand`, which starts at `start`.
  ExprId parsePostfix(ExprId operand, std::size_t start);
  ExprId parsePrimary();
  ExprId parseString();
  ExprId parseNameOrArrayType();
  ExprId parseTypeExpression();
  /// From the `(` on.
  List<ExprId> parseArguments();
  ExprId parseInitializerList();

  // parse_type.cpp

  bool isQualifierAt(std::size_t ahead);
  bool isAtAttribute();
  List<Attribute> parseAttributes() { return at(TokenKind::LeftBracket) ? parseAttributeGroups() : List<Attribute>(); }
  List<Attribute> parseAttributeGroups();
  Attribute parseAttribute(bool hasDoubleBrackets);
  Qualifier parseQualifier();
  Argument parseQualifierArgument();
  /// Adds any attributes among the qualifiers to `attributes`.
  List<Qualifier> parseQualifiers(List<Attribute>& attributes);
  /// GLSL's `spirv_type(...)` is written as a qualifier, and no type's name follows it.
  bool holdsInlineType(List<Qualifier> qualifiers);
  TypeId parseType();
  TypeId parseTypeAfter(List<Qualifier> qualifiers, std::size_t start);
  List<Dimension> parseDimensions() { return at(TokenKind::LeftBracket) ? parseBrackets() : List<Dimension>(); }
  List<Dimension> parseBrackets();

  // parse_statement.cpp

  StmtId parseStatement();
  StmtId parseSubstatement();
  StmtId parseBlock();
  bool isAtDeclaration();
  void parseKeywordStatement(Keyword keyword, Stmt& statement);
  void parseSimpleStatement(Stmt& statement);
  void parseCondition(Stmt& statement);
  void parseParenthesizedCondition(Stmt& statement);
  void parseForHeader(Stmt& statement);

  // parse_declaration.cpp

  DeclId parseDeclaration(Place place, List<Attribute> attributes);
  void parseVariablesOrFunction(Decl& declaration, Place place);
  bool isAtDeclarator(const Type& type);
  Declarator parseDeclaratorName();
  void finishDeclarator(Declarator& declarator, Place place, std::size_t start);
  void parseDeclarators(Decl& declaration, Declarator first, Place place, std::size_t start);
  void parseFunction(Decl& declaration, Declarator declarator, Place place);
  /// Also a template's value parameter, and a declaration in a condition.
  DeclId parseParameter();
  /// The name of a struct or enum, if it has one.
  void parseTypeName(Decl& declaration);
  DeclId parseStruct();
  /// From the `{` to the `}`.
  List<DeclId> parseMembers();
  void parseGlslBlock(Decl& declaration, List<Qualifier> qualifiers, std::size_t start);

  // parse_hlsl_declaration.cpp

  /// Returns false if the next tokens start none of HLSL's own forms.
  bool parseHlslDeclaration(Decl& declaration, Place place);
  void parseTemplateHead(Decl& declaration);
  DeclId parseTemplateParameter();
  void parseBuffer(Decl& declaration);
  void parseNamespace(Decl& declaration, Place place);
  void parseUsing(Decl& declaration);
  void parseConversionFunction(Decl& declaration, Place place);
  DeclId parseEnum();
  List<TypeId> parseBases();
  List<Binding> parseBindings();
  /// Skips annotations and state blocks.
  SourceRange skipEffectSyntax();

  // parse_effect.cpp

  void parseTechnique(Decl& declaration);
  DeclId parsePass();
  /// None if the variable has neither annotations nor states.
  DeclId parseVariableEffect();
  void parseAnnotationsAndStates(Decl& effect);
  void parseAnnotations(ListBuilder<DeclId>& annotations);
  /// `name = value;`
  Declarator parseSetting();
  /// `function<x, y, z>`, as a `Name` whose `arguments` are the sizes.
  ExprId parseKernel();

  // parse_material.cpp

  /// Returns false if the next tokens start none of the dialect's own forms.
  bool parseMaterialDeclaration(Decl& declaration, Place place);
  /// A `NamespaceOpen` with `members`, whose `keyword` is the stage, if it names one.
  void parseMaterialScope(Decl& declaration);
  void parseMode(Decl& declaration);
  List<Binding> parseHints();

  bool has(LanguageFeature feature) const { return builder().program().options.features.has(feature); }

  struct NotedName {
    Name name;
    NameKind kind;
  };

  Tree* tree_ = nullptr;
  Tree scratch_;
  /// What the declaration so far declares, which the checker has not seen yet.
  std::vector<NotedName> notedNames_;
  std::size_t notedNonValueCount_ = 0;
  /// Whether a `>` ends the expression, as in template arguments.
  bool isInAngles_ = false;
  /// Whether the members are those of a `cbuffer` or `tbuffer`, which may hold namespaces.
  bool isInBuffer_ = false;
  /// How many lists of members are open.
  int memberDepth_ = 0;
  /// Whether the struct or function that is next to be named is a template.
  bool isAfterTemplateHead_ = false;
  /// Syntax errors inside statements and members, which do not make what holds them malformed.
  std::size_t nestedErrorCount_ = 0;

  /// Tells whether a construct has syntax errors of its own, and keeps them from counting for what holds it.
  class ErrorWatch {
   public:
    explicit ErrorWatch(Parser& parser) : parser_(parser), before_(parser.errorCount() - parser.nestedErrorCount_) {}

    bool finish() {
      const std::size_t own = parser_.errorCount() - parser_.nestedErrorCount_ - before_;
      parser_.nestedErrorCount_ += own;
      return own > 0;
    }

   private:
    Parser& parser_;
    std::size_t before_;
  };
};

}  // namespace shaderd::syntax
