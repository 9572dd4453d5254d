-- The configuration of the Neovim under test: what a user writes, and a record of notifications.

vim.opt.runtimepath:append(vim.env.SHADERD_PLUGIN)
vim.lsp.config("shaderd", { cmd = { vim.env.SHADERD_SERVER } })
vim.lsp.enable("shaderd")

vim.o.columns = 160
vim.o.lines = 30
vim.o.swapfile = false

vim.g.notifications = ""
vim.notify = function(message)
  vim.g.notifications = vim.g.notifications .. message .. "\n"
end
