-- Runs each test in a Neovim of its own: nvim --clean -l run.lua SERVER [NAME_PATTERN]

local here = vim.fs.dirname(vim.fs.abspath(arg[0]))
package.path = here .. "/?.lua;" .. package.path

local Editor = require("editor")
local server, pattern = vim.fs.abspath(arg[1]), arg[2] or ""
local passed, failed = 0, 0

local function test(name, body)
  if not name:find(pattern) then
    return
  end
  local editor = Editor.start(here, server)
  local ok, problem = xpcall(function()
    body(editor)
    local unexpected = editor:lua("return vim.v.errmsg")
    assert(unexpected == "", unexpected)
  end, debug.traceback)
  if ok then
    passed = passed + 1
    io.write("ok      ", name, "\n")
  else
    failed = failed + 1
    io.write("FAILED  ", name, "\n", problem, "\n", editor:describe(), "\n")
  end
  editor:stop()
end

for _, file in ipairs(vim.fn.glob(here .. "/*_test.lua", true, true)) do
  dofile(file)(test)
end
io.write(("%d passed, %d failed\n"):format(passed, failed))
os.exit(failed == 0 and passed > 0 and 0 or 1)
