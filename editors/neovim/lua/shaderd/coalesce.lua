-- Keeps a burst of edits from piling up requests.

--- Wraps `task` so that calls made while it runs merge into one more run. `task` calls `done` when it has finished.
---@param task fun(done: fun())
---@return fun()
return function(task)
  local running = false
  local wanted = false

  local function run_if_wanted()
    running = wanted
    wanted = false
    if running then
      task(run_if_wanted)
    end
  end

  return function()
    wanted = true
    if not running then
      running = true
      vim.schedule(run_if_wanted)
    end
  end
end
