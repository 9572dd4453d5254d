// A value that a traced invocation had, and how it is shown.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/model/program.h"
#include "spirv/run/trace.h"

namespace shaderd::server {

struct Variable;

class Value {
 public:
  /// `isUnwritten` has a flag for each word, or none.
  Value(std::shared_ptr<const spirv::run::Trace> trace, const spirv::run::Region& region,
        std::span<const std::byte> bytes, std::vector<bool> isUnwritten = {});

  /// The value in the JSON form of a run's inputs. What was never written is null.
  spirv::run::Json toJson() const;
  /// As "(0.5, 1, ?)", where `?` was never written. Long values are cut short.
  std::string text() const;
  std::string typeName(const Program& program) const;
  /// Nothing unless it is a scalar, a vector or a matrix.
  std::optional<Type> numericType() const;
  bool isWritten() const;

  std::size_t partCount() const;
  /// Named as a member, a component or "[2]".
  Variable part(std::size_t index) const;

 private:
  struct Memory {
    std::vector<std::byte> bytes;
    std::vector<bool> isUnwritten;
  };

  spirv::Op shape() const { return trace_->module->opOf(region_.type); }
  void appendText(std::string& text) const;

  std::shared_ptr<const spirv::run::Trace> trace_;
  spirv::run::Region region_;
  std::shared_ptr<const Memory> memory_;
};

struct Variable {
  std::string name;
  Value value;
};

}  // namespace shaderd::server
