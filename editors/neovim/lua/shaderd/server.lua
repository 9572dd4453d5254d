-- The server process: talking to it, restarting it, and telling the user when it fails.

local guests = require("shaderd.guests")

local M = {}

local sigterm = 15

--- The id of the client that each callback waits for. Neovim never calls those of a server that has ended.
---@type table<fun(failure: lsp.ResponseError?, result: any), integer>
local waiting = {}

---@param message string
---@param level? integer an error by default
function M.notify(message, level)
  vim.notify("shaderd: " .. message, level or vim.log.levels.ERROR)
end

--- Whether it is a shader, or a program with shaders in its strings.
---@param buffer integer
---@return boolean
function M.is_shader(buffer)
  return guests.has_shader_type(buffer) or vim.b[buffer].shaderd_program_type == vim.bo[buffer].filetype
end

--- The client that serves `buffer` as a shader.
---@param buffer integer
---@return vim.lsp.Client?
function M.client(buffer)
  return vim.iter(vim.lsp.get_clients({ name = "shaderd", bufnr = buffer })):find(function(client)
    return guests.role_of(client, buffer) ~= "included"
  end)
end

---@return boolean
function M.is_enabled()
  -- Neovim cannot tell before 0.11.2.
  return vim.lsp.is_enabled == nil or vim.lsp.is_enabled("shaderd")
end

--- The configured program, unless `cmd` is a function.
---@return string?
function M.program()
  local command = vim.lsp.config.shaderd.cmd
  return type(command) == "table" and command[1] or nil
end

M.install_advice = "Put shaderd on PATH, or set its path: vim.lsp.config('shaderd', { cmd = { '/path/to/shaderd' } })"

function M.warn_if_missing()
  local program = M.program()
  if M.is_enabled() and program and vim.fn.executable(program) == 0 then
    vim.notify_once(("shaderd: '%s' was not found. %s"):format(program, M.install_advice), vim.log.levels.ERROR)
  end
end

--- Sends a request about `buffer`. `callback` runs exactly once, with the result or with the reason for none.
---@param buffer integer
---@param method string
---@param params table
---@param callback fun(result: any, problem: string?)
---@return fun()? cancel after which `callback` may not run
function M.request(buffer, method, params, callback)
  local function on_reply(failure, result)
    waiting[on_reply] = nil
    callback(result ~= vim.NIL and result or nil, failure and failure.message)
  end
  local client = M.client(buffer)
  local document = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
  local id
  if client then
    ---@diagnostic disable-next-line: param-type-mismatch (Neovim's type lists only the standard methods)
    id = select(2, client:request(method, vim.tbl_extend("error", document, params), on_reply, buffer))
  end
  if not (client and id) then
    callback(nil, "the server is not attached to this buffer. See :checkhealth shaderd")
    return nil
  end
  waiting[on_reply] = client.id
  return function()
    waiting[on_reply] = nil
    if client.requests[id] then
      client:cancel_request(id)
    end
  end
end

--- As `request`, for what the user asked for: a failure is shown, and `callback` runs only on success.
---@param buffer integer
---@param method string
---@param params table
---@param callback? fun(result: any)
function M.ask(buffer, method, params, callback)
  M.request(buffer, method, params, function(result, problem)
    if problem then
      M.notify(problem)
    elseif callback then
      callback(result)
    end
  end)
end

--- The row and byte column of a position that the server sent.
---@param buffer integer
---@param position lsp.Position
---@param encoding "utf-8"|"utf-16"|"utf-32"
---@return [integer, integer]
function M.to_buffer_position(buffer, position, encoding)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ""
  return { position.line, vim.str_byteindex(line, encoding, position.character, false) }
end

---@param code integer
---@param signal integer
---@param client_id integer
function M.on_exit(code, signal, client_id)
  vim.schedule(function()
    for _, on_reply in ipairs(vim.tbl_keys(waiting)) do
      if waiting[on_reply] == client_id then
        on_reply({ code = vim.lsp.protocol.ErrorCodes.InternalError, message = "the server ended before it answered" })
      end
    end
    if signal ~= sigterm and (code ~= 0 or signal ~= 0) then
      local log = vim.fn.fnamemodify(vim.lsp.log.get_filename(), ":~")
      M.notify(("the server crashed. Run :Shaderd restart, and report the shader with %s"):format(log))
    end
  end)
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = "shaderd" })) do
    for buffer in pairs(client.attached_buffers) do
      vim.lsp.buf_detach_client(buffer, client.id)
    end
    client:stop(true)
  end
  -- This runs what `vim.lsp.enable` does when a file opens.
  vim.lsp.enable("shaderd")
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if M.is_shader(buffer) then
      vim.api.nvim_buf_call(buffer, function()
        vim.cmd.doautocmd((guests.has_shader_type(buffer) and "nvim.lsp.enable" or "shaderd") .. " FileType")
      end)
    end
  end
  M.warn_if_missing()
end

return M
