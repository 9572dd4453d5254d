-- Highlights the SPIR-V of the source under the cursor, and the source of the SPIR-V under the cursor.

local server = require("shaderd.server")
local view = require("shaderd.view")

local M = {}

local namespace = vim.api.nvim_create_namespace("shaderd.link")

--- The buffer that has the highlight.
---@type integer?
local highlighted

function M.clear()
  if highlighted and vim.api.nvim_buf_is_valid(highlighted) then
    vim.api.nvim_buf_clear_namespace(highlighted, namespace, 0, -1)
  end
  highlighted = nil
end

--- Puts the cursor on row `first` (from 0), and centres the rows up to `last` unless they are in sight.
---@param window integer
---@param first integer
---@param last integer
local function reveal_rows(window, first, last)
  vim.api.nvim_win_call(window, function()
    local in_sight = vim.fn.line("w0") <= first + 1 and last + 1 <= vim.fn.line("w$")
    vim.fn.cursor(first + 1, 1)
    if not in_sight then
      local margin = math.max(0, math.floor((vim.fn.winheight(0) - (last - first + 1)) / 2))
      vim.fn.winrestview({ topline = math.max(1, first + 1 - margin) })
    end
  end)
end

--- The last rows that lie close together: a statement's code comes after its names, decorations and variables.
---@param rows integer[]
---@return integer first
---@return integer last
local function last_cluster(rows)
  local largest_gap = 3
  local index = #rows
  while index > 1 and rows[index] - rows[index - 1] <= largest_gap do
    index = index - 1
  end
  return rows[index], rows[#rows]
end

---@param listing integer
---@param rows integer[]
---@param reveal boolean
local function show_rows(listing, rows, reveal)
  highlighted = listing
  for _, row in ipairs(rows) do
    local mark = { end_row = row + 1, hl_group = "ShaderdLink", hl_eol = true, strict = false }
    vim.api.nvim_buf_set_extmark(listing, namespace, row, 0, mark)
  end
  local window = view.window(listing)
  if reveal and window and #rows > 0 then
    reveal_rows(window, last_cluster(rows))
  end
end

--- A window for `buffer`, which may be an included file: if need be, the one that last showed a source.
---@param preview shaderd.Preview
---@param buffer integer
---@return integer?
local function bring_forward(preview, buffer)
  local window = view.window(buffer)
  if window then
    return window
  end
  window = preview.source_window
  local can_switch = vim.api.nvim_win_is_valid(window) and vim.api.nvim_win_get_buf(window) ~= preview.buffer
  if can_switch and vim.o.hidden and not vim.wo[window].winfixbuf then
    vim.api.nvim_win_set_buf(window, buffer)
    return window
  end
  return nil
end

---@param preview shaderd.Preview
---@param location lsp.Location
---@param encoding "utf-8"|"utf-16"|"utf-32"
---@param reveal boolean
local function show_location(preview, location, encoding, reveal)
  local buffer = vim.uri_to_bufnr(location.uri)
  local has_text = vim.api.nvim_buf_is_loaded(buffer) or vim.fn.filereadable(vim.uri_to_fname(location.uri)) == 1
  local window = reveal and has_text and bring_forward(preview, buffer)
  if not vim.api.nvim_buf_is_loaded(buffer) then
    return
  end
  local from = server.to_buffer_position(buffer, location.range.start, encoding)
  local to = server.to_buffer_position(buffer, location.range["end"], encoding)
  highlighted = buffer
  local mark = { end_row = to[1], end_col = to[2], hl_group = "ShaderdLink", strict = false }
  vim.api.nvim_buf_set_extmark(buffer, namespace, from[1], from[2], mark)
  if window then
    reveal_rows(window, from[1], to[1])
    vim.fn.win_execute(window, ("call cursor(%d, %d)"):format(from[1] + 1, from[2] + 1))
  end
end

--- Follows the cursor of the current window, if that shows a side of `preview`.
---@param preview shaderd.Preview
---@param reveal boolean whether to scroll the other side
---@param done fun()
function M.follow(preview, reveal, done)
  local current = vim.api.nvim_get_current_buf()
  local client = server.client(preview.source)
  if not client or (current ~= preview.source and current ~= preview.buffer) then
    return done()
  end

  local function ask(method, params, show)
    server.request(preview.source, method, vim.tbl_extend("error", params, preview.options), function(result)
      done()
      -- A late answer must not move the cursor of the window that the user has since entered.
      if vim.api.nvim_get_current_buf() == current and preview:is_open() then
        M.clear()
        if result then
          show(result)
        end
      end
    end)
  end

  local position = vim.lsp.util.make_position_params(0, client.offset_encoding).position
  if current == preview.source then
    ask("shaderd/spirvForSource", { position = position }, function(result)
      show_rows(preview.buffer, result.lines, reveal)
    end)
  else
    ask("shaderd/sourceForSpirv", { line = position.line }, function(location)
      show_location(preview, location, client.offset_encoding, reveal)
    end)
  end
end

return M
