-- Refreshes what is shown about a shader whenever the server's answers may have changed.

local preview = require("shaderd.preview")
local server = require("shaderd.server")
local status = require("shaderd.status")

local M = {}

--- Buffers whose edits are being listened to.
---@type table<integer, true>
local watched = {}

---@param buffer integer
local function invalidate(buffer)
  status.refresh(buffer)
  local open = preview.find(buffer)
  if open then
    open:invalidate()
  end
end

---@param buffer integer
function M.on_attach(buffer)
  -- A server that died left its last requests unanswered.
  status.forget(buffer)
  local open = preview.find(buffer)
  if open then
    open:reset()
  end
  invalidate(buffer)

  if not watched[buffer] then
    watched[buffer] = true
    local function on_edit()
      invalidate(buffer)
    end
    vim.api.nvim_buf_attach(buffer, false, {
      on_lines = on_edit,
      on_reload = on_edit,
      on_detach = function()
        watched[buffer] = nil
        status.forget(buffer)
      end,
    })
  end
end

---@param uri string
function M.on_outdated(uri)
  local buffer = vim.uri_to_bufnr(uri)
  local client = server.client(buffer)
  if client then
    invalidate(buffer)
    -- Neovim 0.11 asks for diagnostics only after a buffer's own edits.
    if client:supports_method("textDocument/diagnostic") then
      client:request("textDocument/diagnostic", { textDocument = { uri = uri } }, nil, buffer)
    end
  end
end

return M
