-- Refreshes what is shown about a shader whenever the server's answers may have changed.

local pictures = require("shaderd.run.picture")
local preview = require("shaderd.preview")
local probe = require("shaderd.run.probe")
local selections = require("shaderd.selections")
local server = require("shaderd.server")
local status = require("shaderd.status")

local M = {}

--- Buffers whose edits are being listened to.
---@type table<integer, true>
local watched = {}

---@param buffer integer
local function invalidate(buffer)
  if server.is_shader(buffer) then
    status.refresh(buffer)
  else
    status.hide(buffer)
  end
  local open = preview.find(buffer)
  if open then
    open:invalidate()
  end
  pictures.on_change(buffer)
  probe.on_change(buffer)
end

--- Neovim 0.11 stops sending a buffer's edits for good once it was edited with no server attached, as after a crash.
---@type fun(buffer: integer, tick: integer)
local send_if_missed = vim.schedule_wrap(function(buffer, tick)
  local versions = vim.lsp.util.buf_versions
  if not vim.api.nvim_buf_is_loaded(buffer) or versions[buffer] >= tick then
    return
  end
  versions[buffer] = vim.b[buffer].changedtick
  local params = {
    textDocument = { uri = vim.uri_from_bufnr(buffer), version = versions[buffer] },
    contentChanges = { { text = table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n") .. "\n" } },
  }
  for _, client in ipairs(vim.lsp.get_clients({ name = "shaderd", bufnr = buffer })) do
    client:notify("textDocument/didChange", params)
  end
  invalidate(buffer)
end)

---@param buffer integer
function M.on_attach(buffer)
  -- A server that died left its last requests unanswered.
  status.forget(buffer)
  selections.restore(buffer)
  invalidate(buffer)

  if not watched[buffer] then
    watched[buffer] = true
    local function on_edit()
      invalidate(buffer)
    end
    local on_filetype = vim.api.nvim_create_autocmd("FileType", { buffer = buffer, callback = on_edit })
    vim.api.nvim_buf_attach(buffer, false, {
      on_lines = function(_, _, tick)
        send_if_missed(buffer, tick)
        on_edit()
      end,
      on_reload = on_edit,
      on_detach = function()
        pcall(vim.api.nvim_del_autocmd, on_filetype)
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
    if client:supports_method("textDocument/diagnostic", buffer) then
      client:request("textDocument/diagnostic", { textDocument = { uri = uri } }, nil, buffer)
    end
  end
end

return M
