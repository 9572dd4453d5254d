-- The configuration that `vim.lsp.enable("shaderd")` loads.

---@type vim.lsp.Config
return {
  cmd = { "shaderd", "--stdio" },
  filetypes = { "glsl", "hlsl" },
  root_markers = { "shaderd.json", ".git" },
  capabilities = { experimental = { shaderd = true } },
  handlers = {
    ["shaderd/outdated"] = function(_, params)
      require("shaderd.events").on_outdated(params.textDocument.uri)
    end,
  },
  commands = {
    -- Code lenses run this. The live preview replaces the file that the server would write.
    ["shaderd.showSpirv"] = function(command)
      local argument = command.arguments[1] --[[@as { uri: string, entryPoint: string? }]]
      require("shaderd.preview").open(vim.uri_to_bufnr(argument.uri)):choose("entryPoint", argument.entryPoint)
    end,
  },
  -- Settings sent later would come after the first diagnostics.
  before_init = function(params, config)
    params.initializationOptions = params.initializationOptions or vim.tbl_get(config, "settings", "shaderd")
  end,
  on_exit = function(code, signal)
    require("shaderd.server").on_exit(code, signal)
  end,
}
