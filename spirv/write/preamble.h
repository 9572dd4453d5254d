// What a module says about itself before its names: requirements, imports, the memory model, entry points and modes.
#pragma once

#include <span>

#include "spirv/ir/shader.h"
#include "spirv/module/requirements.h"
#include "spirv/write/symbol_order.h"

namespace shaderd::spirv {

/// The needs of the shader, of its entry points and functions, and of all that it reaches, which is added to `symbols`.
Needs gatherNeeds(const Module& module, const Shader& shader, SymbolOrder& symbols);

Forms chooseForms(const Shader& shader, const Needs& needs);

/// Adds what the forms themselves need.
void addNeedsOfForms(const Module& module, const Shader& shader, std::span<const SymbolOrder::Row> symbols,
                     const Forms& forms, Needs& needs);

Requirements requirementsOf(const Needs& needs, Version version);

void writePreamble(const Module& module, const Shader& shader, const Needs& needs,
                   std::span<const SymbolOrder::Row> symbols, ResultIds& ids, Code& code);

}  // namespace shaderd::spirv
