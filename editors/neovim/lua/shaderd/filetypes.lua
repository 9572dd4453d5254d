-- Recognises the shader files that Neovim does not.

local M = {}

local extensions = {
  glsl = { "glsli", "glslh", "glslv", "glslf", "tcs", "tes" },
  hlsl = { "hlsl", "hlsli", "hlslinc", "fx", "fxh", "psh", "usf", "ush", "cginc", "compute" },
  spvasm = { "spvasm" },
}

--- Other languages use these too, so the content decides.
local shared_extensions = { "vs", "gs", "fs", "vsh", "gsh", "fsh", "csh", "task", "mesh" }

local signs_of_glsl = { "^%s*#%s*version%s+%d%d%d", "^%s*void%s+main%s*%(", "%f[%w_]gl_%u" }
local lines_searched = 500

---@param buffer integer?
---@return string?
local function detect_glsl(_, buffer)
  if not buffer or not vim.api.nvim_buf_is_loaded(buffer) then
    return nil
  end
  for _, line in ipairs(vim.api.nvim_buf_get_lines(buffer, 0, lines_searched, false)) do
    for _, sign in ipairs(signs_of_glsl) do
      if line:find(sign) then
        return "glsl"
      end
    end
  end
  return nil
end

function M.register()
  local rules = { extension = {}, pattern = {}, filename = { ["shaderd.json"] = "jsonc" } }
  for filetype, names in pairs(extensions) do
    for _, name in ipairs(names) do
      rules.extension[name] = filetype
    end
  end
  -- A pattern that answers nil leaves the file to Neovim's own rule for the extension.
  for _, name in ipairs(shared_extensions) do
    rules.pattern[".*%." .. name] = detect_glsl
  end
  vim.filetype.add(rules)
end

return M
