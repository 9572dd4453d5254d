-- The plug-in's Lua interface.

local M = {}

--- Text for a status line, such as "frag · vulkan1.3". Empty outside shaders.
---@param buffer? integer the current buffer by default
---@return string
function M.statusline(buffer)
  return vim.b[buffer or 0].shaderd_status or ""
end

return M
