-- Recognises the shader files that Neovim does not.

local M = {}

local extensions = {
  glsl = { "glsli", "glslh", "glslinc", "glslv", "glslg", "glslf", "tcs", "tes", "vshader", "fshader" },
  hlsl = { "hlsl", "hlsli", "hlslh", "fx", "fxh", "psh", "usf", "ush", "cginc", "compute" },
  spvasm = { "spvasm" },
}

--- Other languages use these extensions too, so a line near the top must match one of the signs.
local shared_extensions = {
  glsl = {
    names = { "vs", "gs", "fs", "vsh", "gsh", "fsh", "csh", "task", "mesh" },
    signs = { "^%s*#%s*version%s+%d%d%d", "^%s*void%s+main%s*%(", "%f[%w_]gl_%u" },
  },
  hlsl = { names = { "shader" }, signs = { '%f[%w]Shader%s+"' } },
}

local lines_searched = 500

---@param buffer integer?
---@param signs string[]
---@return boolean
local function shows_sign(buffer, signs)
  if not buffer or not vim.api.nvim_buf_is_loaded(buffer) then
    return false
  end
  for _, line in ipairs(vim.api.nvim_buf_get_lines(buffer, 0, lines_searched, false)) do
    for _, sign in ipairs(signs) do
      if line:find(sign) then
        return true
      end
    end
  end
  return false
end

function M.register()
  local rules = { extension = {}, pattern = {}, filename = { ["shaderd.json"] = "jsonc" } }
  for filetype, names in pairs(extensions) do
    for _, name in ipairs(names) do
      rules.extension[name] = filetype
    end
  end
  -- A pattern that answers nil leaves the file to Neovim's own rule for the extension.
  for filetype, shared in pairs(shared_extensions) do
    for _, name in ipairs(shared.names) do
      rules.pattern[".*%." .. name] = function(_, buffer)
        return shows_sign(buffer, shared.signs) and filetype or nil
      end
    end
  end
  vim.filetype.add(rules)
end

return M
