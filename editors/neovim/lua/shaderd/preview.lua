-- The listing of a shader, kept in step with its edits and with the cursor.

local coalesce = require("shaderd.coalesce")
local links = require("shaderd.links")
local server = require("shaderd.server")
local view = require("shaderd.view")

local M = {}

---@class shaderd.Preview
---@field source integer the shader's buffer
---@field source_window integer
---@field buffer integer the listing's buffer
---@field options shaderd.ListingOptions
---@field listed shaderd.ListingOptions the options that the listing was asked for with
---@field private listing shaderd.Listing
---@field private outdated boolean
---@field private should_reveal boolean set by a cursor move; a new listing alone never scrolls
---@field update fun()
local Preview = {}
Preview.__index = Preview

--- Each preview, under both of its buffers.
---@type table<integer, shaderd.Preview>
local previews = {}

---@return boolean
function Preview:is_open()
  return previews[self.buffer] == self
end

--- Changes an option, such as "entryPoint". Nil returns the choice to the server.
---@param name string
---@param value string|boolean|nil
function Preview:choose(name, value)
  self.options[name] = value
  self.should_reveal = true
  self:invalidate()
end

function Preview:invalidate()
  self.outdated = true
  self.update()
end

--- Highlights the counterpart of the cursor and scrolls to it.
function Preview:follow_cursor()
  self.should_reveal = true
  self.update()
end

---@param done fun()
function Preview:catch_up(done)
  if not self:is_open() then
    return done()
  end
  if not self.outdated then
    local reveal = self.should_reveal
    self.should_reveal = false
    return links.follow(self, reveal, done)
  end
  self.outdated = false
  if vim.deep_equal(self.listed, self.options) then
    return self:fetch(nil, done)
  end
  links.find_statement(self, function(statement)
    self:fetch(statement, done)
  end)
end

---@private
---@param statement lsp.Location? the one that the listing is to stay on
---@param done fun()
function Preview:fetch(statement, done)
  if not self:is_open() then
    return done()
  end
  self.listed = vim.deepcopy(self.options)
  local params = vim.tbl_extend("error", self.listed, { previousResultId = self.listing.resultId })
  server.request(self.source, "shaderd/spirv", params, function(listing, problem)
    if not self:is_open() then
      return done()
    end
    self:render(listing or { stale = true, reason = problem })
    self.update()
    if statement then
      links.return_to(self, statement, done)
    else
      done()
    end
  end)
end

---@private
---@param listing shaderd.Listing
function Preview:render(listing)
  if listing.text then
    view.set_text(self.buffer, listing.text)
  elseif listing.edits then
    view.apply_edits(self.buffer, listing.edits)
  end
  self.listing = listing

  local parts = { "SPIR-V" }
  parts[#parts + 1] = listing.entryPoint
  parts[#parts + 1] = listing.stage
  parts[#parts + 1] = self.options.target
  parts[#parts + 1] = self.options.optimize and (listing.stale or not listing.reason) and "optimized" or nil
  parts[#parts + 1] = self.options.keepUncalled and "uncalled" or nil
  view.set_bar(self.buffer, parts, (listing.stale and "stale: " or "") .. (listing.reason or ""))
end

---@param preview shaderd.Preview
local function listen(preview)
  local group = vim.api.nvim_create_augroup("shaderd.preview." .. preview.buffer, {})
  local function on(events, buffer, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = callback })
  end

  -- Any buffer may hold a file that the source includes.
  on({ "CursorMoved", "CursorMovedI" }, nil, function()
    preview:follow_cursor()
  end)
  on("BufLeave", nil, function()
    links.clear(preview)
  end)
  on("BufWipeout", preview.buffer, function()
    previews[preview.source] = nil
    previews[preview.buffer] = nil
    links.clear(preview)
    vim.api.nvim_del_augroup_by_id(group)
  end)
  -- `:edit` unloads the source too, but loads it again at once.
  on("BufUnload", preview.source, vim.schedule_wrap(function()
    if preview:is_open() and not vim.api.nvim_buf_is_loaded(preview.source) then
      vim.api.nvim_buf_delete(preview.buffer, { force = true })
    end
  end))
end

--- The preview that `buffer` is a side of.
---@param buffer integer
---@return shaderd.Preview?
function M.find(buffer)
  return previews[buffer]
end

--- Shows the preview of `source` beside the current window.
---@param source integer
---@return shaderd.Preview
function M.open(source)
  local preview = previews[source]
  if not preview then
    local name = vim.fs.basename(vim.api.nvim_buf_get_name(source))
    preview = setmetatable({
      source = source,
      source_window = vim.api.nvim_get_current_win(),
      buffer = view.create(("shaderd://%d/%s.spvasm"):format(source, name), "spvasm"),
      options = {},
      listed = {},
      listing = { stale = false },
    }, Preview)
    previews[source] = preview
    previews[preview.buffer] = preview
    preview.update = coalesce(function(done)
      preview:catch_up(done)
    end)
    listen(preview)
  end
  view.show(preview.buffer)
  preview:invalidate()
  preview:follow_cursor()
  return preview
end

return M
